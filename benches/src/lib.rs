//! What the benchmarks and studies share.

use std::hint::black_box;

use arm_fit::Surface;
use cpu_time::ProcessTime;

/// The CPU seconds that one call of `work` takes: the median of five rounds, each of at least 20 ms.
pub fn seconds<T>(mut work: impl FnMut() -> T) -> f64 {
    let mut round = |calls: u32| {
        let start = ProcessTime::now();
        (0..calls).for_each(|_| drop(black_box(work())));
        start.elapsed().as_secs_f64()
    };
    let calls = (0..31).map(|power| 1 << power).find(|&calls| round(calls) > 0.02).unwrap_or(u32::MAX);
    let mut rounds = [(); 5].map(|()| round(calls) / f64::from(calls));
    rounds.sort_by(f64::total_cmp);
    rounds[2]
}

/// `count` parameter sets close to `values` that differ in every parameter, so that no work is reused between them.
pub fn neighbours(surface: &Surface<'_>, values: &[f64], count: usize) -> Vec<Vec<f64>> {
    let neighbour = |index: usize| {
        let inward = |position: f64| position + (0.5 - position) * 1e-4 * (index + 1) as f64;
        surface.ranges().iter().zip(values).map(|(range, &value)| range.value(inward(range.position(value)))).collect()
    };
    (0..count).map(neighbour).collect()
}
