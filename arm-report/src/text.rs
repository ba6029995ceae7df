//! Text and numbers as a page shows them.

use std::fmt::Display;

use arm_std::text::significant;

/// `text` with nothing that HTML or XML would take for markup.
pub fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// `text` without the characters that XML forbids, or that would command a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ")
}

/// A generous estimate of the width of `text` in pixels, since the reader's font is not known.
pub fn width(text: &str, font_size: f64) -> f64 {
    let ems = |letter: char| match letter {
        ' ' | '.' | ',' | ':' | 'i' | 'j' | 'l' | 'I' => 0.33,
        'f' | 'r' | 't' | '-' | '(' | ')' => 0.42,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '\u{1100}'.. => 1.0,
        _ if letter.is_uppercase() => 0.74,
        _ => 0.64,
    };
    text.chars().map(ems).sum::<f64>() * font_size
}

/// `text`, without as much of its middle as it takes to fit in `room` pixels. Names tend to differ at their ends.
pub fn shortened(text: &str, font_size: f64, room: f64) -> String {
    if width(text, font_size) <= room {
        return text.to_owned();
    }
    let letters: Vec<char> = text.chars().collect();
    let ends = |kept: usize| letters[..kept].iter().chain(&['…']).chain(&letters[letters.len() - kept..]).collect();
    let fitting = (1..letters.len() / 2).map(ends).take_while(|short: &String| width(short, font_size) <= room);
    fitting.last().unwrap_or_else(|| "…".into())
}

pub fn element(tag: &str, text: impl Display) -> String {
    format!("<{tag}>{}</{tag}>", escaped(&text.to_string()))
}

pub fn elements(tag: &str, texts: impl IntoIterator<Item = impl Display>) -> String {
    texts.into_iter().map(|text| element(tag, text)).collect()
}

/// A share as a whole percentage; empty for `None`.
pub fn percent(share: impl Into<Option<f64>>) -> String {
    share.into().map(|share| format!("{}%", significant((100.0 * share).round(), 1))).unwrap_or_default()
}

/// A value to so many significant digits; empty for `None`.
pub fn rounded(value: Option<f64>, digits: usize) -> String {
    value.map(|value| significant(value, digits)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_becomes_text() {
        assert_eq!(escaped("<a b=\"&\">\0"), "&lt;a b=&quot;&amp;&quot;&gt; ");
    }

    #[test]
    fn long_names_keep_both_ends() {
        assert_eq!(shortened("participant-number-0017", 10.0, 60.0), "part…0017");
        assert_eq!(shortened("s17", 10.0, 60.0), "s17");
    }

    #[test]
    fn numbers_are_rounded() {
        let shown = [0.012345, -12345.6, 2.0, -0.0, 1.5e-9].map(|value| significant(value, 3));
        assert_eq!(shown, ["0.0123", "-12346", "2.00", "0", "1.50e-9"]);
    }
}
