//! The likelihood that is searched: that of the same trials, in a form that no label, column order or unit can change.

use arm_std::{Composition, Range, Result, Subject};

use crate::search::Objective;
use crate::{Settings, Surface};

/// A model's [`Surface`] on such trials. A position means what it does on the subject's own.
pub(crate) struct StandIn<'a> {
    surface: Surface<'a>,
    /// The subject's own ranges in the order of this surface's, and the place of each among its own.
    free: Vec<Range>,
    places: Vec<usize>,
}

impl<'a> StandIn<'a> {
    /// The trials to stand in for those of `own`, as far as the model allows.
    pub fn trials(model: &Composition<'_>, own: &Surface<'_>, settings: &Settings) -> Subject {
        let is_given = |it: &Range| it.in_stimulus_units && settings.names().any(|name| it.name.answers_to(name));
        let (learner, subject) = (model.learner.profile(), own.model().subject());
        let unit_free = learner.unit_free && !own.ranges().iter().any(is_given);
        let subject = if unit_free { subject.standardised() } else { subject.clone() };
        if learner.symmetric && model.rule.profile().symmetric { subject.in_own_order() } else { subject }
    }

    pub fn new(
        model: &'a Composition<'a>,
        trials: &'a Subject,
        own: &Surface<'_>,
        settings: &Settings,
    ) -> Result<Self> {
        // Which response's threshold is held would otherwise follow the order of the categories.
        let held = own.model().held().map(|range| (range.name(), range.limits().0));
        let settings = Settings { fixed: settings.fixed.iter().chain(held).collect(), ..settings.clone() };
        let surface = Surface::new(model, trials, &settings)?;
        let place = |range: &Range| own.free().iter().position(|it| it.name == range.name);
        let places = Vec::from_iter(surface.free().iter().filter_map(place));
        let is_whole = places.len() == own.free().len() && places.len() == surface.free().len();
        arm_core::Error::require(is_whole, "a symmetric model's parameters", "the same in any order of categories")?;
        Ok(Self { free: places.iter().map(|&place| own.free()[place].clone()).collect(), places, surface })
    }

    /// Something for each of the subject's own free parameters, in the order of these.
    pub fn taken(&self, own: &[f64]) -> Vec<f64> {
        self.places.iter().map(|&place| own[place]).collect()
    }

    /// The other way round.
    pub fn returned<T: Copy>(&self, these: &[T]) -> Vec<T> {
        let mut own = these.to_vec();
        self.places.iter().zip(these).for_each(|(&place, &item)| own[place] = item);
        own
    }
}

impl Objective for StandIn<'_> {
    fn free(&self) -> &[Range] {
        &self.free
    }

    fn evaluate(&mut self, positions: &[f64]) -> f64 {
        self.surface.evaluate(positions)
    }

    fn terms(&self) -> &[f64] {
        self.surface.terms()
    }

    fn admits(&self, positions: &[f64]) -> bool {
        self.surface.admits(positions)
    }
}
