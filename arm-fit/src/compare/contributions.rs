//! What the winner's learner and its decision rule each contribute.

use arm_std::Composition;

use super::Comparison;

/// The winner with one of its two parts exchanged.
#[derive(Clone, Debug, PartialEq)]
pub struct Exchange {
    /// `learner` or `rule`.
    pub part: &'static str,
    /// What takes that part's place.
    pub replacement: String,
    /// The name of the model that this gives.
    pub model: String,
    /// Its BIC, less the winner's.
    pub bic_difference: f64,
}

impl Comparison {
    /// Each of `models`, which are those compared, that differs from the winner in one part alone, the best first.
    /// One to which effects or extensions add more or fewer parameters differs in that too.
    /// There are none unless they have several rules, since the ranking then says it all.
    pub fn exchanges(&self, models: &[Composition<'_>]) -> Vec<Exchange> {
        let parts =
            Vec::from_iter(models.iter().map(|model| [model.learner.profile().name, model.rule.profile().name]));
        let (best, mut exchanges) = (self.best(), vec![]);
        if parts.iter().all(|[_, rule]| *rule == parts[best][1]) {
            return exchanges;
        }
        for (place, part) in ["learner", "rule"].into_iter().enumerate() {
            let differs =
                |&at: &usize| parts[at][place] != parts[best][place] && parts[at][1 - place] == parts[best][1 - place];
            let is_fair = |&at: &usize| self.fits.iter().all(|own| own[at].added() == own[best].added());
            exchanges.extend((0..parts.len()).filter(differs).filter(is_fair).map(|at| Exchange {
                part,
                replacement: parts[at][place].clone(),
                model: self.groups[at].model.clone(),
                bic_difference: self.groups[at].bic - self.groups[best].bic,
            }));
        }
        exchanges.sort_by(|a, b| a.part.cmp(b.part).then(a.bic_difference.total_cmp(&b.bic_difference)));
        exchanges
    }
}
