//! Weights over the whole search range.

use arm_core::{Learner, Rates, Trial};
use proptest::prelude::*;

use crate::sequences::tasks;

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn weights_stay_finite_and_non_negative(task in tasks(), rate in 0.0..=50.0, error in 0.0..=10.0, inhibition in 0.0..=1.0) {
        let rates = Rates::new(task.retention, rate)?.with_error_weight(error)?.with_inhibition(inhibition)?;
        let mut learner = task.strengths(task.kernel(), rates);
        for (stimulus, feedback) in task.trials.iter().cycle().take(500) {
            learner.learn(&Trial::unanswered(stimulus, *feedback))?;
            prop_assert!(learner.weights().flatten().all(|weight| weight.is_finite() && *weight >= 0.0));
        }
    }
}
