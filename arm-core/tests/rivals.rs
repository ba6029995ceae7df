//! Bound geometry, and the learners of Ell & Ashby (2004).

use arm_core::bound::{Bound, Normal, Place, Screen};
use arm_core::rivals::{Alcove, AlcoveRates, DeltaRule, Discriminant, Perceptron, Probit, RuleBased};
use arm_core::{DecisionRule, Error, Learner, Outcome, Softmax, Trial};
use rand_core::{Rng, SeedableRng};
use rand_distr::{Distribution, StandardUniform};
use rand_xoshiro::Xoshiro256PlusPlus as Generator;

const SCREEN: Screen = Screen::PAPER;
const CORNERS: [[f64; 2]; 4] = [[0.0, 0.0], [832.0, 0.0], [832.0, 624.0], [0.0, 624.0]];

fn uniform(rng: &mut Generator) -> f64 {
    StandardUniform.sample(rng)
}

/// Bounds through corners, edges and random points, at right angles, along diagonals and at random slopes.
fn bounds() -> Vec<Bound> {
    let mut rng = Generator::seed_from_u64(1);
    let mut points = CORNERS.to_vec();
    points.extend([[416.0, 0.0], [832.0, 312.0], [416.0, 624.0], [0.0, 312.0], [416.0, 312.0]]);
    points.extend((0..20).map(|_| [832.0 * uniform(&mut rng), 624.0 * uniform(&mut rng)]));
    let diagonal = 0.75_f64.atan().to_degrees();
    let mut slopes = vec![0.0, 90.0, 180.0, 270.0, 360.0, -90.0, 45.0, diagonal, 180.0 - diagonal, 1e-3, 359.999];
    slopes.extend((0..20).map(|_| 360.0 * uniform(&mut rng)));
    points.iter().flat_map(|&point| slopes.iter().map(move |&slope| Bound::through(point, slope))).collect()
}

fn apart(a: Bound, b: Bound) -> f64 {
    CORNERS.iter().map(|&corner| (a.distance(corner) - b.distance(corner)).abs()).fold(0.0, f64::max)
}

#[test]
fn every_form_of_a_bound_round_trips() {
    for bound in bounds() {
        let place = SCREEN.place(bound);
        assert!((0.0..360.0).contains(&place.slope) && (0.0..2912.0).contains(&place.intercept), "{place:?}");
        assert!(apart(SCREEN.bound(place), bound) < 1e-9, "{bound:?} {place:?}");
        let step = SCREEN.step(place, SCREEN.place(SCREEN.bound(place)));
        assert!(step[0].abs() < 1e-9 && step[1].abs() < 1e-6, "{place:?} moved by {step:?}");
        // At a corner the depth is the square root of the area, and of its rounding error.
        assert!(apart(SCREEN.bound_with_area(place.slope, SCREEN.area(bound)), bound) < 1e-4, "{bound:?}");
        let scaled = Bound::from_discriminant(bound.normal().map(|n| 3.0 * n), 3.0 * bound.distance([0.0; 2]));
        assert!(apart(scaled.unwrap(), bound) < 1e-9);
    }
}

#[test]
fn area_counts_the_pixels_in_region_a() {
    for bound in bounds().into_iter().step_by(17) {
        let centres = (0..208 * 156).map(|cell| [(cell % 208 * 4 + 2) as f64, (cell / 208 * 4 + 2) as f64]);
        let counted: f64 = centres.map(|centre| (8.0 + 4.0 * bound.distance(centre)).clamp(0.0, 16.0)).sum();
        assert!((SCREEN.area(bound) - counted).abs() < 150.0, "{bound:?}");
    }
}

#[test]
fn the_intercept_is_where_the_walk_leaves_region_a() {
    let intercept = |point, slope| SCREEN.place(Bound::through(point, slope)).intercept;
    let central = [0.0, 90.0, 180.0, 270.0].map(|slope| intercept([416.0, 312.0], slope));
    assert_eq!(central, [2600.0, 416.0, 1144.0, 1872.0]);
    // Off the screen, and along its edges.
    assert_eq!([intercept([900.0, -50.0], 45.0), intercept([-9.0, 700.0], 45.0)], [832.0, 2288.0]);
    assert_eq!([intercept([5.0, 0.0], 0.0), intercept([5.0, 624.0], 0.0)], [0.0, 2288.0]);
    assert_eq!(SCREEN.area(Bound::through([1e12, -1e12], 45.0)), 832.0 * 624.0);
    assert_eq!(SCREEN.area(Bound::through([1e12, -1e12], 225.0)), 0.0);
}

#[test]
fn steps_go_the_short_way_round() {
    let step = SCREEN.step(Place { slope: 350.0, intercept: 20.0 }, Place { slope: 10.0, intercept: 2900.0 });
    assert_eq!(step, [20.0, -32.0]);
}

#[test]
fn normal_tails_agree_with_erfc() {
    for z in (-370..=80).map(|tenth| f64::from(tenth) / 10.0) {
        let (normal, cdf) = (Normal::at(z), libm::erfc(-z / 2.0_f64.sqrt()) / 2.0);
        assert!((normal.cdf() / cdf - 1.0).abs() < 1e-12 && (normal.log_cdf() - cdf.ln()).abs() < 1e-12, "{z}");
        assert!((normal.log_cdf_slope() * cdf / normal.log_density().exp() - 1.0).abs() < 1e-12, "{z}");
    }
    assert!(Normal::at(-1e4_f64).log_cdf().is_finite());
}

#[test]
fn probit_draws_match_its_probabilities() {
    let (rule, mut rng) = (Probit::new(2.0_f64).unwrap(), Generator::seed_from_u64(1));
    let first = (0..20_000).filter(|_| rule.draw(&[3.0, 1.0], &mut rng) == Ok(Outcome::Choice(0))).count();
    assert!((first as f64 / 20_000.0 - 0.8413).abs() < 0.01);
    assert!((rule.log_probability(&[3.0, 1.0], Outcome::Choice(1)).unwrap().exp() - 0.158_655_254).abs() < 1e-9);
}

fn answered(stimulus: &[f64], category: usize, choice: usize) -> Trial<'_, f64> {
    Trial { stimulus, feedback: Some(category), outcome: Outcome::Choice(choice) }
}

#[test]
fn linear_learners_move_only_after_their_own_errors() {
    let (start, teacher) =
        (Discriminant { weights: [1.0], constant: 0.0 }, Discriminant { weights: [-1.0], constant: 0.0 });
    let (mut delta, mut perceptron) =
        (DeltaRule::new(start, teacher, 0.25).unwrap(), Perceptron::new(start, 0.25).unwrap());
    for (choice, moved) in
        [(1, [start, start]), (0, [0.875, 0.875].map(|w| Discriminant { weights: [w], constant: -0.25 }))]
    {
        delta.learn(&answered(&[0.5], 1, choice)).unwrap();
        perceptron.learn(&answered(&[0.5], 1, choice)).unwrap();
        assert_eq!([delta.discriminant(), perceptron.discriminant()], moved);
    }
    assert!(delta.learn(&answered(&[0.5], 2, 0)).is_err() && perceptron.learn(&answered(&[f64::NAN], 1, 0)).is_err());
}

#[test]
fn a_rule_s_criterion_moves_with_momentum() {
    let mut learner = RuleBased::new([0.5], Generator::seed_from_u64(1)).unwrap();
    learner.learn(&answered(&[0.9], 0, 1)).unwrap();
    learner.learn(&answered(&[0.9], 0, 0)).unwrap();
    learner.learn(&answered(&[0.2], 0, 1)).unwrap();
    let first = 0.3 / (1.0 + 1.0 / 42.0) * 0.4;
    let second = 0.93 * first + 0.3 / (1.0 + 3.0 / 42.0) * (0.2 - 0.5 - first);
    assert!((learner.rule().1 - (0.5 + first + second)).abs() < 1e-12);
}

#[test]
fn alcove_descends_the_gradient_of_its_error() {
    let (c, weight_rate, attention_rate, mut rng) = (1.3, 0.4, 0.02, Generator::seed_from_u64(1));
    let nodes: Vec<_> = (0..12).map(|_| uniform(&mut rng)).collect();
    let rates = AlcoveRates::new(c, weight_rate, attention_rate).unwrap();
    let mut learner = Alcove::new(rates, 2, 3, [0.0; 43]).unwrap().with_nodes(&nodes).unwrap();
    let state = |learner: &Alcove<f64, _>| -> Vec<f64> {
        learner.attention().iter().chain(learner.nodes().flat_map(|(_, weights)| weights)).copied().collect()
    };
    for trial in 0..40 {
        let (x, shown) = ([uniform(&mut rng), uniform(&mut rng)], trial % 7 % 3);
        let error = |state: &[f64]| -> f64 {
            let h = |j: usize| (-c * (0..2).map(|d| state[d] * (x[d] - nodes[2 * j + d]).abs()).sum::<f64>()).exp();
            let output = |k: usize| (0..6).map(|j| state[2 + 3 * j + k] * h(j)).sum::<f64>();
            (0..3).map(|k| (1.0 - if k == shown { output(k) } else { -output(k) }).max(0.0).powi(2) / 2.0).sum()
        };
        let before = state(&learner);
        learner.learn(&Trial::unanswered(&x, Some(shown))).unwrap();
        for (index, after) in state(&learner).into_iter().enumerate() {
            let nudged = |by: f64| error(&[&before[..index], &[before[index] + by], &before[index + 1..]].concat());
            let gradient = (nudged(1e-6) - nudged(-1e-6)) / 2e-6;
            let rate = if index < 2 { attention_rate } else { weight_rate };
            assert!((after - before[index] + rate * gradient).abs() < 1e-8, "trial {trial}, parameter {index}");
        }
    }
}

/// The mean probability of an error over 50 epochs, for Shepard, Hovland and Jenkins's (1961) types I to VI.
fn six_types(attention_rate: f64) -> [f64; 6] {
    let stimuli: [[f64; 3]; 8] = std::array::from_fn(|index| [4, 2, 1].map(|bit| f64::from(index & bit != 0)));
    let (rates, rule) = (AlcoveRates::new(6.5, 0.03, attention_rate).unwrap(), Softmax::new(2.0).unwrap());
    ["AAAABBBB", "AABBBBAA", "AAABBABB", "AAABABBB", "AAABBBBA", "ABBABAAB"].map(|labels| {
        let (mut rng, mut errors, mut outputs) = (Generator::seed_from_u64(1), 0.0, [0.0; 2]);
        for _ in 0..20 {
            let mut learner = Alcove::new(rates, 3, 2, [0.0; 56]).unwrap().with_nodes(stimuli.as_flattened()).unwrap();
            for _ in 0..50 {
                let mut order: [usize; 8] = std::array::from_fn(|index| index);
                order.sort_by_cached_key(|_| rng.next_u64());
                for index in order {
                    let category = usize::from(labels.as_bytes()[index] == b'B');
                    learner.predict(&stimuli[index], &mut outputs).unwrap();
                    errors += rule.log_probability(&outputs, Outcome::Choice(1 - category)).unwrap().exp();
                    learner.learn(&Trial::unanswered(&stimuli[index], Some(category))).unwrap();
                }
            }
        }
        errors / 8000.0
    })
}

#[test]
fn alcove_orders_the_six_types_through_attention() {
    let (attending, fixed) = (six_types(0.0033), six_types(0.0));
    println!("with attention learning {attending:.3?}, without {fixed:.3?}");
    assert!(attending[1..].iter().all(|&error| error > attending[0]));
    assert!(attending[..5].iter().all(|&error| error < attending[5]));
    assert!(attending[1] < attending[3] && fixed[1] > fixed[3]);
}

#[test]
fn alcove_stays_finite_when_it_diverges_and_refuses_to_overfill() {
    let mut rng = Generator::seed_from_u64(1);
    let mut learner = Alcove::new(AlcoveRates::new(0.01_f32, 50.0, 50.0).unwrap(), 1, 2, [0.0; 4 + 4 * 300]).unwrap();
    let mut outputs = [0.0; 2];
    for trial in 0..300 {
        let stimulus = [trial as f32];
        learner.learn(&Trial::unanswered(&stimulus, Some(rng.next_u32() as usize % 2))).unwrap();
        learner.predict(&stimulus, &mut outputs).unwrap();
        assert!(outputs.iter().chain(learner.attention()).all(|value| f32::is_finite(*value)));
    }
    assert_eq!(learner.learn(&Trial::unanswered(&[7.0], Some(0))), Ok(()));
    assert_eq!(learner.learn(&Trial::unanswered(&[7.5], Some(0))), Err(Error::StoreFull));
}
