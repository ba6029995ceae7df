//! The classic results on Shepard, Hovland and Jenkins's (1961) six types and Medin and Schaffer's (1978) 5-4 structure.

use arm_fit::Settings;
use arm_fit::predict::Forecast;
use arm_std::{ArmOptions, Design, Subject, stream};

use crate::surfaces::named;

/// People's mean error on each type in the first 16 blocks (Nosofsky, Gluck, Palmeri, McKinley & Glauthier, 1994).
#[rustfmt::skip]
const PEOPLE: [[f64; 16]; 6] = [
    [0.211, 0.025, 0.003, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000],
    [0.378, 0.156, 0.083, 0.056, 0.031, 0.027, 0.028, 0.016, 0.016, 0.008, 0.000, 0.002, 0.005, 0.003, 0.002, 0.000],
    [0.459, 0.286, 0.223, 0.145, 0.081, 0.078, 0.062, 0.033, 0.023, 0.016, 0.019, 0.009, 0.008, 0.012, 0.009, 0.012],
    [0.422, 0.295, 0.222, 0.172, 0.148, 0.109, 0.089, 0.062, 0.025, 0.031, 0.019, 0.025, 0.005, 0.000, 0.000, 0.000],
    [0.472, 0.331, 0.230, 0.139, 0.106, 0.081, 0.067, 0.078, 0.048, 0.045, 0.050, 0.036, 0.031, 0.027, 0.016, 0.014],
    [0.498, 0.341, 0.284, 0.245, 0.217, 0.192, 0.192, 0.177, 0.172, 0.128, 0.139, 0.117, 0.103, 0.098, 0.106, 0.106],
];
/// SUSTAIN depends on the order of the stimuli, and fewer would leave an error of over 0.002 in its summed squares.
const SUBJECTS: u64 = 1000;
/// With these, Luce's rule gives a network's own choice probabilities.
const OWN_CHOICES: &str = "output_gain=1,baseline=0,determinism=1";

/// Subjects of a design, with the probability of the true category (or, for a probe, the first) on each trial.
fn learned(design: &str, learner: &str, values: &str) -> Vec<(Subject, Vec<f64>)> {
    let (design, model) = (Design::named(design).unwrap(), named(&format!("{learner}+luce"), &ArmOptions::default()));
    let (values, settings) = (values.parse().unwrap(), Settings { lapse: 0.0, ..Settings::default() });
    let one = |seed| {
        let subject = design.subject("", &mut stream(seed, learner)).unwrap();
        let all = Forecast::new(&model, &subject, &values, &settings).unwrap().probabilities;
        let right = all.iter().zip(subject.records()).map(|(own, record)| own[record.category.unwrap_or(0)]).collect();
        (subject, right)
    };
    (0..SUBJECTS).map(one).collect()
}

/// The mean error in each block of each type.
fn errors(learner: &str, values: &str) -> Vec<[f64; 16]> {
    let mut errors = vec![[0.0; 16]; 6];
    for (_, right) in learned("six-types", learner, values) {
        for (error, block) in errors.as_flattened_mut().iter_mut().zip(right.chunks_exact(16)) {
            *error += (1.0 - block.iter().sum::<f64>() / 16.0) / SUBJECTS as f64;
        }
    }
    errors
}

/// Checks I < II < III, IV, V < VI, and gives the summed squared difference from people.
fn ordered_as_people(learner: &str, source: &str, values: &str) -> f64 {
    let errors = errors(learner, &format!("{values},{OWN_CHOICES}"));
    let means = Vec::from_iter(errors.iter().map(|own| own.iter().sum::<f64>() / 16.0));
    let squares = errors.as_flattened().iter().zip(PEOPLE.as_flattened()).map(|(a, b)| (a - b).powi(2)).sum();
    println!(
        "| {learner}, {source} | {} | {squares:.3} |",
        Vec::from_iter(means.iter().map(|it| format!("{it:.3}"))).join(" | ")
    );
    assert!(means[0] < means[1] && means[2..5].iter().all(|&it| means[1] < it && it < means[5]));
    squares
}

#[test]
fn alcove_orders_the_six_types_as_people_do() {
    // A feature's two values are 2 standard deviations apart, so c is half of his.
    ordered_as_people(
        "ALCOVE",
        "Kruschke's (1992) values",
        "sensitivity=3.25,weight_rate=0.03,attention_rate=0.0033,sharpness=2",
    );
}

#[test]
fn sustain_orders_them_so_and_follows_people_s_curves() {
    ordered_as_people(
        "SUSTAIN",
        "its authors' values",
        "attention_focus=9.01245,cluster_competition=1.25233,learning_rate=0.092327,sharpness=16.924073",
    );
    let fitted = "attention_focus=13.2,cluster_competition=0.858,learning_rate=0.171,sharpness=12.8";
    assert!(ordered_as_people("SUSTAIN", "least squares", fitted) <= 0.062);
}

/// The two categories of those types have the same mean.
#[test]
fn a_prototype_never_learns_types_2_and_6() {
    let last = Vec::from_iter(
        errors("prototype", &format!("specificity=4,retention=1,{OWN_CHOICES}")).iter().map(|it| it[15]),
    );
    assert!(last[0] < 0.05 && last[3] < 0.3 && last[1] > 0.48 && last[5] > 0.48, "{last:?}");
}

/// A1 is nearer to its category's prototype, and A2 to two of its exemplars.
#[test]
fn exemplars_favour_a2_over_a1_and_prototypes_the_reverse() {
    let advantage = |learner, values: String| {
        let all = learned("five-four", learner, &values);
        let [a1, a2] = [[1.0, 1.0, 1.0, 0.0], [1.0, 0.0, 1.0, 0.0]].map(|item| {
            let transfer = all.iter().flat_map(|(subject, right)| subject.stimuli().zip(right).skip(16 * 9));
            arm_std::statistics::mean(transfer.filter(|(stimulus, _)| *stimulus == item).map(|(_, &right)| right))
                .unwrap()
        });
        a2 - a1
    };
    for specificity in [1.0, 2.0, 3.0] {
        let values = format!("specificity={specificity},retention=1,baseline=0,determinism=1");
        let [exemplars, prototypes] =
            [advantage("GCM", values.clone()), advantage("prototype", values + ",output_gain=1")];
        assert!(exemplars > 0.01 && prototypes < -0.01, "{exemplars} and {prototypes}");
    }
}
