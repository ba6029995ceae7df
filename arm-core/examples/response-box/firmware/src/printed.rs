//! SGP with its equations as printed (Eq. 3, 9, 10, 11, 19), to count instructions against.
//!
//! It is written as a careful programmer would: sizes are constants, each similarity is computed once for both
//! categories, and no input is checked. Its survival function overflows at large drifts.

use core::f32::consts::{FRAC_1_SQRT_2, TAU};

use libm::{erfcf, expf, logf, sqrtf};
use response_box::{CATEGORIES, POINTS};

pub struct Printed {
    pub specificity: f32,
    pub retention: f32,
    pub learning_rate: f32,
    pub error_weight: f32,
    pub baseline: f32,
    pub threshold: f32,
    pub non_decision: f32,
    pub lapse: f32,
    pub least: f32,
    pub step: f32,
    pub weights: [[f32; CATEGORIES]; POINTS],
}

fn normal_cdf(z: f32) -> f32 {
    0.5 * erfcf(-z * FRAC_1_SQRT_2)
}

impl Printed {
    /// Reads, scores and learns. Returns the trial's log-likelihood.
    pub fn trial(&mut self, stimulus: f32, feedback: usize, choice: usize, rt: f32) -> f32 {
        let nearest = (((stimulus - self.least) / self.step + 0.5) as usize).min(POINTS - 1);
        let (time, threshold) = (rt - self.non_decision, self.threshold);
        let mut race = 1.0;
        for (category, weight) in self.weights[nearest].into_iter().enumerate() {
            let drift = weight + self.baseline;
            let lead = drift * time - threshold;
            race *= if category == choice {
                threshold / sqrtf(TAU * time * time * time) * expf(-lead * lead / (2.0 * time))
            } else {
                let root = sqrtf(time);
                normal_cdf(-lead / root)
                    - expf(2.0 * drift * threshold) * normal_cdf(-(threshold + drift * time) / root)
            };
        }
        for (point, weights) in self.weights.iter_mut().enumerate() {
            let distance = self.least + self.step * point as f32 - stimulus;
            let lesson = self.learning_rate * expf(-self.specificity * distance * distance);
            for (category, weight) in weights.iter_mut().enumerate() {
                let target = if category == feedback { 1.0 } else { 0.0 };
                let next = self.retention * *weight + lesson * (target - self.error_weight * *weight);
                *weight = if next > 0.0 { next } else { 0.0 };
            }
        }
        logf((1.0 - self.lapse) * race + self.lapse / (CATEGORIES as f32 * (1.0 + rt) * (1.0 + rt)))
    }
}
