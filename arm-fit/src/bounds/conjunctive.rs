//! The conjunctive model, `P(label) = Φ(u) Φ(w)`, whose log-likelihood has local maxima.
//!
//! With signed coordinates x and y that grow into the corner, `u = a + sharpness x` and `w = b + sharpness y`.

use arm_core::bound::Normal;
use arm_std::newton::Local;
use nalgebra::{DMatrix, DVector, Dyn};

use super::climb::{Top, climb};
use super::lapses::Lapsing;
use super::{Choices, Form};
use arm_std::vector::{Column, Vector, column, dot, on_vectors, sum, zeros};

/// The best corner and label, for stimuli that vary on both of two dimensions. `noises` are σ's to start from.
pub(super) fn best_corner(choices: &Choices, noises: &[f64]) -> (Top, Form) {
    let (means, sds) = (&choices.means, &choices.sds);
    let unit = sds[0].max(sds[1]);
    let mut found = vec![];
    for label in 0..2 {
        let inside = column(choices.signs.iter().map(|&sign| f64::from(sign == [1.0, -1.0][label])), 0.0);
        for sides in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
            let signed = |d: usize| column(choices.columns[d + 1].iter().map(|z| sides[d] * z * sds[d] / unit), 0.0);
            let mut corner = Corner::new([signed(0), signed(1)], &inside, &choices.columns[0]);
            for start in corner.starts(noises.iter().map(|noise| unit / noise)) {
                let top = climb(start, |point| {
                    on_vectors!(choices.level, 1, |v| likelihood(v, &mut corner, choices.lapse, point))
                });
                let sharpness = top.point[2];
                let form = Form::Corner {
                    criteria: [0, 1].map(|d| means[d] - sides[d] * unit * top.point[d] / sharpness),
                    above: sides.map(|side| side * sharpness > 0.0),
                    label,
                    noise: unit / sharpness.abs(),
                };
                found.push((top, form));
            }
        }
    }
    found.into_iter().max_by(|a, b| a.0.value.total_cmp(&b.0.value)).expect("every corner has starts")
}

struct Corner<'a> {
    coordinates: [Column; 2],
    /// 1 where the response was the corner's label.
    inside: &'a [f64],
    present: &'a [f64],
    /// Room for each trial's gradient in the three parameters, and its information's lower triangle.
    derivatives: [Column; 9],
}

impl<'a> Corner<'a> {
    fn new(coordinates: [Column; 2], inside: &'a [f64], present: &'a [f64]) -> Self {
        Self { coordinates, inside, present, derivatives: std::array::from_fn(|_| zeros(present.len())) }
    }

    /// Each criterion starts among the lowest of the stimuli that had the corner's label, or at the lowest of all.
    fn starts(&self, sharpnesses: impl Iterator<Item = f64>) -> Vec<DVector<f64>> {
        let [(x, least_x), (y, least_y)] = self.coordinates.each_ref().map(|values| {
            let mut own: Vec<_> =
                values.iter().zip(self.inside).filter(|pair| *pair.1 > 0.0).map(|pair| *pair.0).collect();
            own.sort_by(f64::total_cmp);
            (own.get(own.len() / 10).copied().unwrap_or(0.0), values.iter().copied().fold(0.0, f64::min))
        });
        let starts = |sharpness: f64| {
            let start =
                |x: f64, y: f64| DVector::from_row_slice(&[0.5 - sharpness * x, 0.5 - sharpness * y, sharpness]);
            [start(x, y), start(x, least_y), start(least_x, y)]
        };
        sharpnesses.flat_map(starts).collect()
    }
}

/// A corner's likelihood at a point.
#[inline(always)]
fn likelihood<V: Vector>(v: V, corner: &mut Corner<'_>, lapse: f64, point: &DVector<f64>) -> Local<Dyn> {
    let Corner { coordinates, inside, present, derivatives } = corner;
    let (a, b, sharpness) = (v.lit(point[0]), v.lit(point[1]), v.lit(point[2]));
    let value = sum(
        v,
        present.len(),
        #[inline(always)]
        |start| {
            let (x, y) = (v.load(&coordinates[0], start), v.load(&coordinates[1], start));
            let (u, w) = (sharpness.mul_add(x, a), sharpness.mul_add(y, b));
            let (first, second) = (Normal::at(u), Normal::at(w));
            let (ln_first, ln_second) = (first.log_cdf(), second.log_cdf());
            // 1 - Φ(u) Φ(w) would cancel, and Φ(-u) + Φ(u) Φ(-w) does not.
            let (left, right) = (first.mirrored().log_cdf(), ln_first + second.mirrored().log_cdf());
            let ln_outside = left.max(right) + (v.lit(1.0) + (-(left - right).abs()).exp()).ln();
            let is_inside = v.lit(0.5).less(v.load(inside, start));
            let ln = V::select(is_inside, ln_first + ln_second, ln_outside);
            let sign = V::select(is_inside, v.lit(1.0), v.lit(-1.0));

            let by_u = sign * (first.log_density() + ln_second - ln).exp();
            let by_w = sign * (second.log_density() + ln_first - ln).exp();
            let (uu, ww) = (by_u * (u + by_u), by_w * (w + by_w));
            let uw = by_u * by_w - sign * (first.log_density() + second.log_density() - ln).exp();
            let trial = Lapsing::new(ln, lapse);
            let (uu, uw, ww) = (
                trial.information(uu, by_u * by_u),
                trial.information(uw, by_u * by_w),
                trial.information(ww, by_w * by_w),
            );
            let (by_u, by_w) = (trial.slope(by_u), trial.slope(by_w));
            let (us, ws) = (uu * x + uw * y, uw * x + ww * y);
            let all = [by_u, by_w, by_u * x + by_w * y, uu, uw, ww, us, ws, us * x + ws * y];
            for (derivative, column) in all.into_iter().zip(derivatives.iter_mut()) {
                derivative.store(column, start);
            }
            trial.log_likelihood * v.load(present, start)
        },
    );
    let mut sums = [0.0; 9];
    for (total, column) in sums.iter_mut().zip(derivatives.iter()) {
        *total = dot(v, column, present);
    }
    let [by_a, by_b, by_s, aa, ab, bb, sa, sb, ss] = sums;
    let information = DMatrix::from_row_slice(3, 3, &[aa, ab, sa, ab, bb, sb, sa, sb, ss]);
    Local { value: -value, gradient: -DVector::from_row_slice(&[by_a, by_b, by_s]), hessian: information }
}
