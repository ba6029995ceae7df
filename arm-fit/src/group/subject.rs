//! A model's likelihood for one subject of a group.

use arm_std::group::{GroupModel, Placing};
use arm_std::{Subject, VectorLevel};
use nalgebra::DVector;

use super::Likelihood;
use crate::{Result, Settings, Surface};

/// A [`Surface`] on the coordinates of a hierarchy.
pub struct OnCoordinates<'a> {
    pub surface: Surface<'a>,
    placing: Placing,
    level: VectorLevel,
}

impl<'a> OnCoordinates<'a> {
    pub fn new(group: &'a GroupModel<'a>, subject: &'a Subject, settings: &Settings) -> Result<Self> {
        let surface = Surface::new(&group.model, subject, settings)?;
        Ok(Self { placing: group.placing(surface.model()), surface, level: settings.level })
    }

    /// A value for each of the surface's parameters.
    pub fn values(&self, point: &DVector<f64>) -> Vec<f64> {
        self.placing.values(self.surface.model(), point, Some(self.level))
    }
}

impl Likelihood for OnCoordinates<'_> {
    fn at(&mut self, point: &DVector<f64>) -> f64 {
        self.surface.log_likelihood(&self.values(point)).unwrap_or(f64::NEG_INFINITY)
    }

    fn terms(&self) -> &[f64] {
        self.surface.pointwise()
    }
}
