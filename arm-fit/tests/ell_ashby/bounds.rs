use arm_core::Outcome;
use arm_fit::bounds::{BlockFits, Blocking, BoundFit, BoundModel, Choices, Form};
use arm_std::trajectory::Structure;
use arm_std::{Record, Subject, rng};
use rand::RngExt;

/// A subject with these stimuli, categories and responses.
pub fn subject<const D: usize>(trials: impl IntoIterator<Item = ([f64; D], usize, usize)>) -> Subject {
    let mut subject = Subject::new("s", ["A", "B"], D).unwrap();
    for (stimulus, category, response) in trials {
        subject.push(&stimulus, Record::new(category, Outcome::Choice(response))).unwrap();
    }
    subject
}

pub fn choices(subject: &Subject) -> Choices {
    Choices::new(subject, &Vec::from_iter(0..subject.len()), None).unwrap()
}

fn of(fits: &[BoundFit], model: BoundModel) -> &BoundFit {
    fits.iter().find(|fit| fit.model == model).unwrap()
}

fn log_likelihood(choices: &Choices, form: &Form) -> f64 {
    let lapse = if matches!(form, Form::Guess(_)) { 0.0 } else { 0.02 };
    let term = |(stimulus, response): (_, usize)| {
        ((1.0 - lapse) * (response as f64 - form.probability(stimulus)).abs() + lapse / 2.0).ln()
    };
    choices.trials().map(term).sum()
}

/// The values are those of statsmodels' `Probit`, on the terms 1, x, y, x², xy and y².
#[test]
fn the_linear_and_quadratic_fits_agree_with_statsmodels() {
    let choices = choices(&subject((0..300).map(|index| {
        let [x, y, noise] = [index * 37 % 101, index * 53 % 89, index * 71 % 61].map(f64::from);
        ([x, y], 0, usize::from(x - y + 0.01 * (x - 50.0).powi(2) + noise - 45.0 <= 0.0))
    })));
    let choices = choices.with_lapse(0.0).unwrap();
    let linear = [-0.5924819312015323, 0.05376166521147147, -0.05099327434567251, 0.0, 0.0, 0.0];
    let quadratic = [
        0.4474605657681075,
        7.66257900210442e-4,
        -0.052723561227349364,
        4.0346802236232904e-4,
        4.5610541931879615e-4,
        -3.213882343659139e-4,
    ];
    for (model, best, terms) in
        [(BoundModel::Linear, -89.98311892244634, linear), (BoundModel::Quadratic, -83.50451416050912, quadratic)]
    {
        let fit = choices.fit(model);
        let Form::Curve { h, noise } = &fit.form else { panic!("{fit:?}") };
        let found = [h.constant(), h.weight(0), h.weight(1), h.product(0, 0), h.product(0, 1), h.product(1, 1)];
        assert!((fit.log_likelihood - best).abs() < 1e-9 && fit.converged && !fit.separable);
        assert!(found.iter().zip(terms).all(|(found, term)| (found / noise - term).abs() < 1e-6), "{found:?}");
    }
}

#[test]
fn each_strategy_is_recognised() {
    let corner = Form::Corner { criteria: [530.0, 280.0], above: [true, false], label: 1, noise: 15.0 };
    let phi = |h: f64| arm_core::bound::Normal::at(h / 15.0).cdf();
    type Strategy<'a> = &'a dyn Fn([f64; 2]) -> f64;
    let strategies: [(BoundModel, Strategy<'_>); 7] = [
        (BoundModel::Guessing, &|_| 0.5),
        (BoundModel::BiasedGuessing, &|_| 0.8),
        (BoundModel::Optimal, &|[x, y]| phi((-50.0 * (x - 550.0) + 86.0 * (y - 245.0)) / 99.5)),
        (BoundModel::Unidimensional(1), &|[_, y]| phi(y - 230.0)),
        (BoundModel::Linear, &|[x, y]| phi((x + y - 780.0) / 2.0_f64.sqrt())),
        (BoundModel::Conjunctive, &|point| corner.probability(&point)),
        (BoundModel::Quadratic, &|[x, y]| phi((6400.0 - (x - 550.0).powi(2) - (y - 245.0).powi(2)) / 160.0)),
    ];
    let mut rng = rng(1);
    for (model, probability) in strategies {
        let items = (0..5).flat_map(|seed| Structure::CS1.sample(seed));
        let subject = subject(items.map(|item| {
            (item.point, item.category, usize::from(!rng.random_bool(0.98 * probability(item.point) + 0.01)))
        }));
        let block = BlockFits::new(&subject, &Blocking::default().blocks(&subject).unwrap()[0], choices(&subject));
        let best = block.best(BoundFit::bic);
        assert_eq!(best.model, model);
        assert!(best.form.noise().is_none_or(|noise| (12.0..19.0).contains(&noise)), "{best:?}");
        assert!(model != BoundModel::Conjunctive || best.log_likelihood >= log_likelihood(&block.choices, &corner));
    }
}

#[test]
fn lapses_do_not_make_a_line_look_curved() {
    let quadratic = |lapse: f64| {
        let mut rng = rng(1);
        let mut is_quadratic = || {
            let trials = (0..3).flat_map(|seed| Structure::CS1.sample(seed)).map(|item| {
                let attentive = arm_core::bound::Normal::at((item.point[0] + item.point[1] - 780.0) / 20.0).cdf();
                (item.point, item.category, usize::from(rng.random_bool((1.0 - lapse) * attentive + lapse / 2.0)))
            });
            let fits = choices(&subject(Vec::from_iter(trials))).fit_all();
            of(&fits, BoundModel::Quadratic).aic() < of(&fits, BoundModel::Linear).aic()
        };
        (0..200).filter(|_| is_quadratic()).count()
    };
    // AIC prefers three idle parameters where χ²(3) > 6, which is 11.2%: 22 ± 4.5 of 200.
    assert!(quadratic(0.0) <= 36 && quadratic(0.02) <= 36, "{}, {}", quadratic(0.0), quadratic(0.02));
}

/// Short blocks of few distinct stimuli, with constant, collinear and far-off dimensions, and often no errors.
#[test]
fn awkward_blocks_give_finite_nested_fits_that_their_forms_reproduce() {
    let mut rng = rng(1);
    for case in 0..400 {
        let (levels, slips, offset) = ([2, 3, 6, 1000][case % 4], [0.0, 0.03, 0.5][case % 3], [0.0, 1e3][case / 200]);
        let trials: Vec<_> = (0..rng.random_range(4..60))
            .map(|_| {
                let x = rng.random_range(0..levels);
                let y = [5, 2 * x, rng.random_range(0..2), rng.random_range(0..levels), x * x][case % 5];
                let category = usize::from(2 * x >= levels);
                ([offset + f64::from(x), 0.1 * f64::from(y)], category, category ^ usize::from(rng.random_bool(slips)))
            })
            .collect();
        let choices = choices(&subject(trials));
        let fits = choices.fit_all();
        for fit in &fits {
            let contained = fits.iter().filter(|other| fit.model.contains(other.model));
            assert!(
                contained.into_iter().all(|other| other.log_likelihood <= fit.log_likelihood),
                "case {case}: {fit:?}"
            );
            assert!(fit.converged && fit.log_likelihood <= 0.0 && fit.bic().is_finite(), "case {case}: {fit:?}");
            assert!((log_likelihood(&choices, &fit.form) - fit.log_likelihood).abs() < 1e-5, "case {case}: {fit:?}");
        }
        assert!(
            slips > 0.0 || of(&fits, BoundModel::Linear).separable && of(&fits, BoundModel::Linear).accounted == 1.0
        );
    }
}

#[test]
fn parameters_count_only_the_terms_that_the_stimuli_support() {
    let counts = |y: fn(usize) -> usize| {
        let trials = (0..60).map(|index| ([(index % 6) as f64, y(index) as f64], index % 6 / 3, index % 7 % 2));
        choices(&subject(trials)).fit_all().iter().map(|fit| fit.parameters).collect::<Vec<_>>()
    };
    // Guessing, biased guessing, optimal, each dimension, linear, conjunctive, quadratic.
    assert_eq!(counts(|index| index % 5), [0, 1, 1, 2, 2, 3, 3, 6]);
    assert_eq!(counts(|index| index / 30), [0, 1, 1, 2, 2, 3, 3, 5]);
    assert_eq!(counts(|_| 7), [0, 1, 1, 2, 1, 2, 2, 3]);
}

#[test]
fn the_optimal_criterion_follows_the_base_rates_and_never_reverses() {
    // Means of -1 and 1, a pooled variance of 1.25, and four times as many A's.
    let stimuli = [[-2.0; 4], [0.0; 4]].concat().into_iter().map(|x| (x, 0)).chain([(0.0, 1), (2.0, 1)]);
    let fit =
        |flip: usize| choices(&subject(stimuli.clone().map(|(x, k)| ([x], k, k ^ flip)))).fit(BoundModel::Optimal);
    assert!((fit(0).form.criterion(0).unwrap() - 1.25 * 4.0_f64.ln() / 2.0).abs() < 1e-12);
    assert_eq!(fit(1).form, Form::Guess(0.5));
}

#[test]
fn blocks_follow_columns_and_sizes() {
    let mut subject = subject((0..12).map(|index| ([f64::from(index)], 0, usize::from(index > 8))));
    subject.set_column("task", (0..12).map(|index| ["x", "y"][index % 2].into()).collect()).unwrap();
    let blocks = Blocking { columns: vec!["task".into()], size: 4.try_into().ok() }.blocks(&subject).unwrap();
    let found: Vec<_> = blocks.iter().map(|block| (block.name.as_str(), &block.trials[..])).collect();
    assert_eq!(found, [("x/1", &[0, 2, 4, 6][..]), ("x/2", &[8, 10]), ("y/1", &[1, 3, 5, 7]), ("y/2", &[9, 11])]);
    assert!(Choices::new(&subject, &blocks[1].trials, None).is_err());
    let last = Choices::new(&subject, &blocks[0].trials, Some(3)).unwrap();
    assert!(last.trials().map(|trial| trial.0[0]).eq([2.0, 4.0, 6.0]));
}
