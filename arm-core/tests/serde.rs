//! The `serde` feature.

use std::fmt::Debug;

use arm_core::{
    Axis, Decay, Grid, Lapses, Listed, Outcome, Parameter, Race, Rates, Similarity, Softmax, Variant, Wald,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// `value` reads back as itself, and is refused for the given cause after each edit of its JSON.
#[track_caller]
fn assert_checked<V: Serialize + DeserializeOwned + PartialEq + Debug>(value: V, edits: &[(&str, &str, &str)]) {
    let text = serde_json::to_string(&value).unwrap();
    assert_eq!(serde_json::from_str::<V>(&text).unwrap(), value);
    for (good, bad, cause) in edits {
        let error = serde_json::from_str::<V>(&text.replace(good, bad)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn values_read_back_and_bad_ones_are_refused() -> Result<(), arm_core::Error> {
    let rates = Rates::new(0.9, 0.8)?.with_error_weight(0.3)?.with_inhibition(0.1)?;
    let edits = [("0.9", "2", "retention"), ("0.8", "-1", "learning_rate"), ("0.3", "-1", "error_weight")];
    assert_checked(rates, &edits);
    assert_checked(rates, &[("0.1", "2", "inhibition"), ("inhibition", "inhibitoin", "unknown field")]);
    assert_checked(Similarity::gaussian(vec![0.5_f32])?, &[("0.5", "-1", "specificity"), ("0.5", "", "dimension")]);
    assert_checked(Decay::power(2.0)?, &[("power", "exponential", "retention")]);
    let grid = Grid::new([Axis::new(0.5, 100.0, 37)?])?;
    assert_checked(grid, &[("\"count\":37", "\"count\":1", "at least 2"), ("\"step\":", "\"step\":-", "rising")]);
    assert_checked(
        Listed::new([1.0, 1.5, 3.0, 4.0], 2)?,
        &[(":2", ":3", "whole points"), (":2", ":0", "whole points")],
    );
    assert_checked(Wald::new(1.0, 0.5)?, &[("0.5", "0", "threshold")]);
    assert_checked(Lapses::new(Race::new(1.5, 0.2)?, 0.03)?, &[("1.5", "0", "threshold"), ("0.03", "1", "lapse")]);
    assert_checked(Softmax::new(1.5)?, &[("1.5", "-1", "sharpness")]);
    assert_checked(Outcome::Response { choice: 1, time: 0.5 }, &[]);
    Ok(())
}

#[test]
fn variants_and_parameters_are_their_names() {
    Variant::all().for_each(|variant| assert_checked(variant, &[(variant.name(), "XYZ", "a variant must be")]));
    Parameter::ALL.into_iter().for_each(|name| assert_checked(name, &[(name.name(), "xyz", "a parameter must be")]));
}
