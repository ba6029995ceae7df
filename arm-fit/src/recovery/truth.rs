//! Generating values that differ as people's do.

use arm_std::model::Constraints;
use arm_std::{Model, Range, Result, Subject, Values};
use rand::{Rng, RngExt};

/// Values about a model's [typical](arm_std::Composition::typical_values) ones, each multiplied by a factor that is
/// uniform in its logarithm, up to its [variation](Range::variation). A parameter that a fit would hold stays there.
pub fn human_like(model: &dyn Model, trials: &Subject, rng: &mut impl Rng) -> Result<Values> {
    let (model, constraints) = (model.composition(), Constraints::default());
    let unanswered = model.on(trials, &constraints)?;
    let typical = unanswered.typical_values();
    // Which parameters a fit frees depends on the kind of responses.
    let answered = unanswered.simulate(&typical, rng)?;
    let fitted = model.on(&answered, &constraints)?;
    let mut varied = |range: &Range| {
        let value = typical.of(&range.name)?;
        range.is_free().then(|| (range.name().to_owned(), range.varied(value, rng.random_range(-1.0..1.0))))
    };
    Ok(typical.updated_by(&fitted.ranges().iter().filter_map(&mut varied).collect()))
}
