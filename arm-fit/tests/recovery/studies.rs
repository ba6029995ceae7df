use arm_core::Variant;
use arm_fit::recovery::{Study, Trials};
use arm_fit::{Settings, tables};
use arm_std::{Arm, Design, Extensions};

use crate::simulated;

#[test]
fn values_and_variants_come_back() {
    let (design, arms) = (Design::named("mean-shift").unwrap(), [Variant::ICM1, Variant::IBM2].map(Arm::new));
    let study = Study::new(Trials::Design(&design), &arms);
    let recovery = study.run(&[&arms[1], &arms[0]], &Settings::default(), || ()).unwrap();
    assert_eq!(recovery.models(), ["IBM2", "ICM1"]);
    let confusion = recovery.confusion();
    assert!(confusion[0][1] >= 18 && confusion[1][0] >= 18, "{confusion:?}");
    for parameter in recovery.cohorts[1].parameters() {
        let (covered, with_errors) = parameter.coverage();
        assert!(parameter.correlation().unwrap() > 0.8 && covered >= 16 && with_errors == 20, "{parameter:?}");
    }

    let (mut rows, mut matrix) = (vec![], vec![]);
    tables::recovery(&recovery).write_csv(&mut rows).and(tables::confusion(&recovery).write_csv(&mut matrix)).unwrap();
    let first = format!("generating,IBM2,ICM1\nICM1,{},{}\n", confusion[0][0], confusion[0][1]);
    assert!(String::from_utf8(matrix).unwrap().starts_with(&first));
    let rows = csv::Reader::from_reader(&rows[..]).into_deserialize::<std::collections::HashMap<String, String>>();
    let rows = rows.collect::<Result<Vec<_>, _>>().unwrap();
    let cohort = &recovery.cohorts[0];
    assert_eq!((rows.len(), &*rows[1]["variant"], &*rows[1]["true_retention"]), (80, "ICM1", ""));
    assert_eq!(rows[1]["true_forgetting"].parse().ok(), cohort.subjects[0].truth.get("forgetting"));
    assert_eq!(rows[1]["forgetting"].parse().ok(), cohort.comparison.fits[0][1].values().get("forgetting"));
}

#[test]
fn given_sequences_are_taken_in_turn_with_fixed_and_set_values() {
    let arms = [Arm::new(Variant::SGP)];
    let sequences = [1, 2].map(|seed| simulated(&arms[0], "", 0.0, seed).0);
    let study = Study { set: "retention=0.5".parse().unwrap(), ..Study::new(Trials::Subjects(&sequences), &arms) };
    let settings = Settings { fixed: "error_weight=1".parse().unwrap(), ..Settings::default() };
    for index in 0..3 {
        let ((subject, truth), source) = (study.simulate(&arms[0], index, &settings).unwrap(), &sequences[index % 2]);
        assert!(subject.stimuli().eq(source.stimuli()) && subject.records() != source.records());
        assert_eq!((truth.get("retention"), truth.get("error_weight")), (Some(0.5), Some(1.0)));
    }
    let misspelt = Study { set: "retension=0.5".parse().unwrap(), ..study };
    assert!(misspelt.run(&[&arms[0]], &settings, || ()).unwrap_err().to_string().contains("retension"));
}

#[test]
fn a_value_that_fits_hold_is_true_as_held() {
    let arms = [Arm::new(Variant::SE).extended(Extensions { choices_only: true, ..Extensions::default() })];
    let design = Design::named("mean-shift").unwrap();
    let (subject, truth) =
        Study::new(Trials::Design(&design), &arms).simulate(&arms[0], 0, &Settings::default()).unwrap();
    assert_eq!((truth.get("threshold"), truth.get("non_decision")), (Some(1.0), None));
    assert!(subject.records().iter().all(|record| record.outcome.time().is_none()));
}
