//! What a column can hold, and its usual names.

use super::options::Columns;

/// What a column can hold. Its usual names are a stem and perhaps an ending, in any case and with any punctuation.
pub struct Role {
    pub flag: &'static str,
    stems: &'static [&'static str],
    endings: &'static [&'static str],
}

const NUMBERED: &[&str] = &["id", "n", "no", "nr", "num", "number", "code", "name"];
const LABELLED: &[&str] = &["label", "key"];
pub const SUBJECT: Role = Role {
    flag: "subject",
    stems: &["subject", "participant", "subj", "sub", "observer", "pid", "ppt", "pp"],
    endings: NUMBERED,
};
pub const STIMULUS: Role = Role { flag: "stimulus", stems: &["stimulus", "stim"], endings: &["value"] };
pub const CATEGORY: Role = Role { flag: "category", stems: &["category", "cat", "truecategory"], endings: LABELLED };
pub const RESPONSE: Role = Role { flag: "response", stems: &["response", "resp", "choice"], endings: LABELLED };
pub const RT: Role = Role {
    flag: "rt",
    stems: &["rt", "responsetime", "reactiontime", "resptime", "latency"],
    endings: &["s", "sec", "seconds", "ms", "msec", "milliseconds"],
};
pub const FEEDBACK_SHOWN: Role =
    Role { flag: "feedback-shown", stems: &["feedbackshown", "feedbackgiven"], endings: &[] };
pub const FEEDBACK_CORRECT: Role = Role { flag: "feedback-correct", stems: &["feedbackcorrect"], endings: &[] };
pub const TRIAL: Role =
    Role { flag: "trial", stems: &["trial"], endings: &["n", "no", "nr", "num", "number", "index"] };
pub const SESSION: Role = Role { flag: "trial", stems: &["session", "sess", "day"], endings: NUMBERED };
pub const BLOCK: Role = Role { flag: "trial", stems: &["block", "run"], endings: NUMBERED };

impl Role {
    pub fn is_named(&self, key: &str) -> bool {
        let mut endings = self.stems.iter().filter_map(|stem| key.strip_prefix(stem));
        endings.any(|ending| ending.is_empty() || self.endings.contains(&ending))
    }
}

/// A name without its case and punctuation.
pub fn key(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The words of a name, such as `key_resp.rt`.
pub fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether a key, such as that of `respAcc` or `feedback_text`, is one for this trial's accuracy.
pub fn suggests_accuracy(key: &str) -> bool {
    let stem = ["text", "msg", "message"].iter().find_map(|ending| key.strip_suffix(ending)).unwrap_or(key);
    let endings = ["acc", "accuracy", "corr", "correct", "feedback", "fb", "outcome"];
    endings.iter().any(|it| stem.ends_with(it)) && !["prev", "last", "incorr"].iter().any(|it| key.starts_with(it))
}

/// Whether a key in a table of stimuli is one for the answer, which must not become a dimension.
pub fn suggests_answer(key: &str) -> bool {
    let is_role = CATEGORY.is_named(key) || RESPONSE.is_named(key);
    is_role || ["label", "class", "answer", "corrans"].contains(&key) || key.starts_with("correct")
}

/// The number in a name such as `stimulus_2`.
pub fn dimension(key: &str) -> Option<usize> {
    STIMULUS.stems.iter().find_map(|stem| key.strip_prefix(stem)?.parse().ok())
}

/// How many roles and given columns these cells name, were they the header.
pub fn roles_named<'a>(cells: impl Iterator<Item = &'a str>, given: &Columns) -> usize {
    let keys: Vec<_> = cells.filter(|cell| cell.contains(char::is_alphabetic)).map(key).collect();
    if keys.is_empty() {
        return 0;
    }
    let has = |role: &Role, given: &[String]| {
        let usual = |name: &String| role.is_named(name) || role.flag == STIMULUS.flag && dimension(name).is_some();
        keys.iter().any(usual) || given.iter().any(|name| keys.contains(&key(name)))
    };
    let roles = [
        has(&SUBJECT, given.subject.as_slice()),
        has(&STIMULUS, if given.features.is_some() { given.features.as_slice() } else { &given.stimulus }),
        has(&CATEGORY, given.category.as_slice()),
        has(&RESPONSE, given.response.as_slice()),
        has(&RT, given.rt.as_slice()),
        has(&TRIAL, &given.trial),
    ];
    roles.into_iter().filter(|&named| named).count()
}
