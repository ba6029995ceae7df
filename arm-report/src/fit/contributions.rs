//! What the learner and the decision rule each contribute.

use arm_fit::compare::Exchange;

use crate::{Document, Grid};

pub fn add(document: &mut Document, winner: &str, exchanges: &[Exchange]) {
    if exchanges.is_empty() {
        return;
    }
    document.heading("The learner and the decision rule");
    for own in exchanges.chunk_by(|a, b| a.part == b.part) {
        let Exchange { part, replacement, bic_difference, .. } = &own[0];
        document.say(format!("If {winner} changes its {part} alone, the best other is {replacement}, which adds {bic_difference:.1} to the BIC."));
    }
    let row = |it: &Exchange| [it.part.into(), it.replacement.clone(), format!("{:+.1}", it.bic_difference)];
    document.show(Grid::new(["part", "changed to", "change in BIC"], exchanges.iter().map(row)));
}
