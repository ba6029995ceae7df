use arm_core::{Axis, Grid, Kernel, Learner, Points, Rates, Real, Shape, Similarity, Strengths, Trial};

const SHAPES: [Shape; 2] = [Shape::Exponential, Shape::Gaussian];

/// The recurrence's worst error against one `exp` a point in `f64`, for widths from 0.001 to 100,000 steps.
fn worst_error<T: Real>() -> f64 {
    let mut worst = 0.0_f64;
    for count in [2, 33, 100, 1000] {
        let grid = Grid::new([Axis::new(T::ZERO, T::from_count(count - 1), count).unwrap()]).unwrap();
        let mut row = vec![T::ZERO; count];
        for (shape, step) in SHAPES.into_iter().flat_map(|shape| (-300..=500).map(move |step| (shape, step))) {
            let specificity = shape.specificity(T::from_f64(10_f64.powf(f64::from(step) / 100.0)));
            let kernel = Similarity::new(shape, [specificity]).unwrap();
            for share in [-0.25, 0.0, 0.3173, 0.5, 1.0, 1.5] {
                let stimulus = T::from_f64(share * (count - 1) as f64);
                grid.similarities(&kernel, &[stimulus], &mut row);
                for (point, similarity) in row.iter().map(|value| value.to_f64()).enumerate() {
                    assert!((0.0..=1.0).contains(&similarity));
                    let exact = shape.log_similarity(specificity.to_f64(), point as f64 - stimulus.to_f64()).exp();
                    worst = worst.max((similarity - exact).abs());
                }
            }
        }
    }
    worst
}

#[test]
fn the_recurrence_keeps_its_stated_error() {
    let (single, double) = (worst_error::<f32>(), worst_error::<f64>());
    assert!(single <= 5e-5 && double <= 1e-13, "{single:e} in f32, {double:e} in f64");
}

#[test]
fn extreme_kernels_and_grids_give_no_nan() {
    for (shape, specificity) in
        SHAPES.into_iter().flat_map(|shape| [0.0, 1e-38, 1.0, f32::MAX].map(|value| (shape, value)))
    {
        let kernel = Similarity::new(shape, [specificity]).unwrap();
        for (greatest, stimulus) in [(0.0, 0.0), (0.0, -1.0), (0.0, 1.0), (1e30, 0.0), (1e30, -1e30), (1e-30, 1e30)] {
            let (grid, mut row) = (Grid::new([Axis::new(0.0, greatest, 40).unwrap()]).unwrap(), [0.0; 40]);
            grid.similarities(&kernel, &[stimulus], &mut row);
            for (index, similarity) in row.into_iter().enumerate() {
                assert!((similarity - kernel.similarity(grid.point(index), &[stimulus])).abs() <= 5e-5);
            }
        }
    }
}

/// ARM's kernel, without its promise to be bounded.
struct Unpromised(Similarity<f32, [f32; 1]>);

impl Kernel for Unpromised {
    type Real = f32;

    fn dimensions(&self) -> usize {
        1
    }

    fn similarity(&self, point: impl Iterator<Item = f32>, stimulus: &[f32]) -> f32 {
        self.0.similarity(point, stimulus)
    }

    fn similarities_along(&self, axis: &Axis<f32>, stimulus: f32, row: &mut [f32]) {
        self.0.similarities_along(axis, stimulus, row);
    }
}

#[test]
fn leaving_out_the_floor_changes_no_bit() {
    let (kernel, grid) =
        (Similarity::gaussian([0.02]).unwrap(), Grid::new([Axis::new(0.0, 50.0, 40).unwrap()]).unwrap());
    // The floor starts to bind where α ω passes λ.
    for error_weight in [0.0, 0.3, 1.8, 1.81, 5.0] {
        let rates = Rates::new(0.9, 0.5).unwrap().with_error_weight(error_weight).unwrap();
        let mut short = Strengths::new(kernel, rates, grid, 3, [0.0; 200]).unwrap();
        let mut long = Strengths::new(Unpromised(kernel), rates, grid, 3, [0.0; 200]).unwrap();
        for number in 0..200 {
            let stimulus = [(number * 17 % 50) as f32];
            let trial = Trial::unanswered(&stimulus, Some(number % 4).filter(|&category| category < 3));
            short.learn(&trial).unwrap();
            long.learn(&trial).unwrap();
            assert!(short.weights().eq(long.weights()));
        }
    }
}
