//! Bad input, and the family of variants.

use arm_core::{
    Axis, DecisionRule, Error, Grid, Lapses, Learner, Outcome, Points, Race, Rates, Similarity, Strengths, Trial,
    Variant,
};

#[test]
fn a_bad_parameter_is_named() {
    let message = |error: Option<Error>| error.unwrap().to_string();
    assert_eq!(message(Rates::new(1.5, 1.0).err()), "retention must be from 0 to 1");
    assert_eq!(message(Rates::new(0.5, f64::NAN).err()), "learning_rate must be from 0 to 1e6");
    assert_eq!(message(Similarity::gaussian([-1.0]).err()), "specificity must be finite and at least 0");
    assert_eq!(message(Race::new(0.0, 0.2).err()), "threshold must be from 1e-6 to 1e6");
    assert_eq!(message(Lapses::new(Race::new(1.0, 0.2).unwrap(), 1.0).err()), "lapse must be at least 0 and below 1");
}

#[test]
fn a_bad_trial_is_refused_and_changes_nothing() -> Result<(), Error> {
    let grid = Grid::new([Axis::new(0.0, 1.0, 3)?])?;
    let mut learner = Strengths::new(Similarity::gaussian([1.0])?, Rates::new(0.9, 1.0)?, grid, 2, [0.0; 12])?;
    learner.learn(&Trial::unanswered(&[0.3], Some(1)))?;
    let before = learner.clone();
    for (stimulus, feedback) in [(&[f64::NAN][..], 0), (&[0.1, 0.2], 0), (&[], 0), (&[0.1], 2)] {
        assert!(learner.learn(&Trial::unanswered(stimulus, Some(feedback))).is_err());
    }
    assert!(learner.weights().eq(before.weights()));

    let race = Race::new(1.0, 0.2)?;
    assert!(race.log_probability(&[1.0, f64::NAN], Outcome::Response { choice: 0, time: 1.0 }).is_err());
    assert!(race.log_probability(&[1.0, 1.0], Outcome::Response { choice: 2, time: 1.0 }).is_err());
    assert!(race.log_probability(&[1.0, 1.0], Outcome::Response { choice: 0, time: f64::INFINITY }).is_err());
    Ok(())
}

#[test]
fn a_grid_reads_its_nearest_point_with_ties_to_the_first() -> Result<(), Error> {
    let grid = Grid::new([Axis::new(0.0, 4.0, 5)?, Axis::new(10.0, 30.0, 3)?])?;
    let nearest = |stimulus: [f64; 2]| grid.point(grid.nearest(&stimulus)).collect::<Vec<_>>();
    assert_eq!(nearest([1.5, 25.0]), [1.0, 20.0]);
    assert_eq!(nearest([1.51, 25.1]), [2.0, 30.0]);
    assert_eq!(nearest([-9.0, 1e9]), [0.0, 30.0]);
    Ok(())
}

#[test]
fn the_ten_variants_nest_as_in_the_paper() {
    let pairs = Variant::TEN.into_iter().flat_map(|outer| Variant::TEN.map(|inner| (outer, inner)));
    let nested: Vec<_> =
        pairs.filter(|(outer, inner)| outer.contains(*inner)).map(|(a, b)| format!("{b}<{a}")).collect();
    assert_eq!(nested, ["ICM2<SE", "ICM2<SEP", "SE<SEP", "SG<SGP", "ICM2<SEL", "SE<SEL", "SG<SGL"]);
    assert!(Variant::all().all(|variant| variant.name().parse() == Ok(variant)));
}
