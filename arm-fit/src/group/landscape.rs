//! The posterior's density under the subjects' sketches, and its gradient, with the subjects side by side in vectors.
//!
//! A subject's place is given by its standard scores in its distribution under its bell. As the population moves, the
//! subject then stays where its data hold it, and goes along where they do not. So there is no funnel.

use arm_std::VectorLevel;
use arm_std::group::{Hierarchy, Population};
use arm_std::vector::{Column, MAX_WIDTH, Vector, on_vectors, zeros};
use nalgebra::{DMatrix, DVector};

use super::member::Member;
use super::sketch::Form;
use super::unconstrained::{Differential, ln_prior};

/// Some numbers for each subject, as a padded column for each number.
pub struct Side {
    subjects: usize,
    stride: usize,
    values: Column,
}

impl Side {
    fn zeros(subjects: usize, numbers: usize) -> Self {
        let stride = subjects.next_multiple_of(MAX_WIDTH);
        Self { subjects, stride, values: zeros(stride * numbers) }
    }

    /// From each subject's numbers. The padding repeats the first subject's.
    fn of<'a, R: IntoIterator<Item = &'a f64>>(subjects: usize, numbers: impl Fn(usize) -> R) -> Self {
        let mut side = Self::zeros(subjects, numbers(0).into_iter().count());
        for lane in 0..subjects.next_multiple_of(MAX_WIDTH / 2) {
            let own = side.values[lane..].iter_mut().step_by(side.stride);
            own.zip(numbers(if lane < subjects { lane } else { 0 })).for_each(|(place, number)| *place = *number);
        }
        side
    }

    fn column(&self, number: usize) -> &[f64] {
        &self.values[number * self.stride..][..self.subjects]
    }

    fn column_mut(&mut self, number: usize) -> &mut [f64] {
        &mut self.values[number * self.stride..][..self.subjects]
    }

    #[inline(always)]
    fn load<V: Vector>(&self, v: V, number: usize, first: usize) -> V {
        v.load(&self.values, number * self.stride + first)
    }

    #[inline(always)]
    fn store<V: Vector>(&mut self, value: V, number: usize, first: usize) {
        value.store(&mut self.values, number * self.stride + first);
    }
}

/// What stays the same for a whole round.
pub struct Sketches {
    form: Form,
    sketches: Side,
    bells: Side,
    level: VectorLevel,
}

impl Sketches {
    pub fn new(form: Form, members: &[Member], level: VectorLevel) -> Self {
        let bells = Side::of(members.len(), |it| members[it].bell.slope.iter().chain(&members[it].bell.curvature));
        Self { form, sketches: Side::of(members.len(), |it| &members[it].sketch.0), bells, level }
    }
}

/// The density, with room to work it out.
pub struct Landscape<'a> {
    hierarchy: &'a Hierarchy,
    sketches: &'a Sketches,
    /// Each subject's population mean, and then its standard scores.
    inputs: Side,
    /// Its point; the derivatives in its mean and scores; its log density and sketch; the derivatives in the precision.
    outputs: Side,
}

impl<'a> Landscape<'a> {
    pub fn new(hierarchy: &'a Hierarchy, sketches: &'a Sketches) -> Self {
        let (subjects, length, varying) = (hierarchy.subjects(), hierarchy.coordinates.len(), hierarchy.varying());
        Self {
            hierarchy,
            sketches,
            inputs: Side::zeros(subjects, length + varying),
            outputs: Side::zeros(subjects, 2 * length + varying + 2 + varying * varying),
        }
    }

    /// The log density, and its gradient in the population's numbers. The `scores` have a row for each subject, and
    /// the derivatives in them replace the `slopes`.
    pub fn at(
        &mut self,
        population: &Population,
        scores: &DMatrix<f64>,
        slopes: &mut DMatrix<f64>,
    ) -> (f64, DVector<f64>) {
        let (hierarchy, length, varying) = (self.hierarchy, self.hierarchy.coordinates.len(), scores.ncols());
        self.inputs.values.fill(0.0);
        for (coefficient, value) in hierarchy.coefficients.iter().zip(&population.coefficients) {
            let means = self.inputs.column_mut(coefficient.coordinate).iter_mut();
            means.zip(&coefficient.column).for_each(|(mean, entry)| *mean += value * entry);
        }
        (0..varying).for_each(|it| self.inputs.column_mut(length + it).copy_from_slice(scores.column(it).as_slice()));
        let precision = population.precision();
        on_vectors!(self.sketches.level, 2, |v| self.run(v, &precision));

        let (outputs, density) = (&self.outputs, 2 * length + varying);
        (0..varying).for_each(|it| slopes.column_mut(it).copy_from_slice(outputs.column(2 * length + it)));
        let coefficients = hierarchy.coefficients.iter().map(|coefficient| {
            outputs.column(length + coefficient.coordinate).iter().zip(&coefficient.column).map(|(a, b)| a * b).sum()
        });
        let in_precision =
            |a: usize, b: usize| outputs.column(density + 2 + a.max(b) * varying + a.min(b)).iter().sum();
        let subjects = Differential {
            value: outputs.column(density).iter().sum(),
            coefficients: Vec::from_iter(coefficients).into(),
            precision: DMatrix::from_fn(varying, varying, in_precision),
            determinants: scores.nrows() as f64 / 2.0,
        };
        ln_prior(hierarchy, population, Some(subjects))
    }

    /// Each subject's sketch, where the density was last taken.
    pub fn sketched(&self) -> &[f64] {
        self.outputs.column(2 * self.hierarchy.coordinates.len() + self.hierarchy.varying() + 1)
    }

    /// Where a subject was then.
    pub fn point(&self, subject: usize) -> DVector<f64> {
        DVector::from_fn(self.hierarchy.coordinates.len(), |it, _| self.outputs.column(it)[subject])
    }

    /// With Y the inverse of the Cholesky factor of a subject's precision, and g its bell's gradient at the mean, its
    /// point is the mean plus Yᵀ(Y g + z). The derivative through the factor is Murray's (2016).
    #[inline(always)]
    fn run<V: Vector>(&mut self, v: V, precision: &DMatrix<f64>) {
        let Self { sketches: Sketches { form, sketches, bells, .. }, inputs, outputs, .. } = self;
        let (length, varying, zero, half) =
            (self.hierarchy.coordinates.len(), precision.nrows(), v.lit(0.0), v.lit(0.5));
        let (mut room, density) = (form.room(v), 2 * length + varying);
        let [mut y, mut work] = [vec![zero; varying * varying], vec![zero; varying * varying]];
        let mut vectors = vec![zero; 8 * length];
        let mut vectors = vectors.chunks_exact_mut(length);
        let [point, gradient, pull, rest, scores, offset, along, spare] =
            std::array::from_fn(|_| vectors.next().unwrap_or_default());
        for first in (0..inputs.subjects).step_by(V::WIDTH) {
            for (a, mean) in point.iter_mut().enumerate() {
                *mean = inputs.load(v, a, first);
            }
            let mut value = bell_at(v, (bells, first), point, gradient);
            for a in 0..varying {
                scores[a] = inputs.load(v, length + a, first);
                for b in 0..=a {
                    work[a * varying + b] = bells.load(v, length * (1 + a) + b, first) + v.lit(precision[(a, b)]);
                }
            }
            value = value + invert_factor(v, varying, &mut work, &mut y).ln();
            times(&y, varying, gradient, offset);
            for a in 0..varying {
                spare[a] = offset[a] + scores[a];
                value = (spare[a] * (offset[a] - scores[a])).mul_add(half, value);
            }
            add_transposed(&y, varying, spare, point);

            let sketch = form.evaluate(
                #[inline(always)]
                |it| sketches.load(v, it, first),
                point,
                rest,
                &mut room,
            );
            value = value + sketch - bell_at(v, (bells, first), point, pull);
            for a in 0..length {
                rest[a] = rest[a] - pull[a];
            }
            times(&y, varying, rest, along);
            for a in 0..varying {
                spare[a] = offset[a] + along[a];
                outputs.store(along[a] - scores[a], 2 * length + a, first);
            }
            pull.fill(zero);
            add_transposed(&y, varying, spare, pull);
            for a in 0..length {
                let mut slope = gradient[a] + rest[a];
                for (b, &pull) in pull[..varying].iter().enumerate() {
                    slope = slope - bells.load(v, length * (1 + a) + b, first) * pull;
                }
                outputs.store(slope, length + a, first);
                outputs.store(point[a], a, first);
            }
            outputs.store(value, density, first);
            outputs.store(sketch, density + 1, first);

            // The derivative in the precision is -Yᵀ M Y / 2, and each row of `work` is one of M Y.
            work.fill(zero);
            for a in 0..varying {
                for b in 0..varying {
                    let own = scores[a.max(b)].mul_add(along[a.min(b)], v.lit(f64::from(a == b)));
                    gradient[b] = offset[a].mul_add(spare[b], along[a].mul_add(offset[b], own)) * -half;
                }
                add_transposed(&y, varying, gradient, &mut work[a * varying..]);
            }
            for a in 0..varying {
                for b in 0..=a {
                    let mut sum = zero;
                    for c in a..varying {
                        sum = y[c * varying + a].mul_add(work[c * varying + b], sum);
                    }
                    outputs.store(sum, density + 2 + a * varying + b, first);
                }
            }
        }
    }
}

/// The value of some subjects' bells at `point`. Their derivatives replace the `gradient`.
#[inline(always)]
fn bell_at<V: Vector>(v: V, (bells, first): (&Side, usize), point: &[V], gradient: &mut [V]) -> V {
    let mut value = v.lit(0.0);
    for a in 0..point.len() {
        let (slope, mut bend) = (bells.load(v, a, first), v.lit(0.0));
        for (b, &other) in point.iter().enumerate() {
            bend = bells.load(v, point.len() * (1 + a) + b, first).mul_add(other, bend);
        }
        (gradient[a], value) = (slope - bend, bend.mul_add(v.lit(-0.5), slope).mul_add(point[a], value));
    }
    value
}

/// Puts the `inverse` of the lower Cholesky factor of `matrix`, which is spoiled, and returns its determinant. Both are
/// by rows of this `side`.
#[inline(always)]
fn invert_factor<V: Vector>(v: V, side: usize, matrix: &mut [V], inverse: &mut [V]) -> V {
    let mut determinant = v.lit(1.0);
    for a in 0..side {
        for b in 0..=a {
            let mut left = matrix[a * side + b];
            for c in 0..b {
                left = left - matrix[a * side + c] * matrix[b * side + c];
            }
            matrix[a * side + b] = if a == b { v.lit(1.0) / left.sqrt() } else { left * matrix[b * side + b] };
        }
        let pivot = matrix[a * side + a];
        (inverse[a * side + a], determinant) = (pivot, determinant * pivot);
        for b in 0..a {
            let mut sum = v.lit(0.0);
            for c in b..a {
                sum = matrix[a * side + c].mul_add(inverse[c * side + b], sum);
            }
            inverse[a * side + b] = -sum * pivot;
        }
    }
    determinant
}

/// Puts the `product` of a `lower` triangular matrix and a vector.
#[inline(always)]
fn times<V: Vector>(lower: &[V], side: usize, vector: &[V], product: &mut [V]) {
    for a in 0..side {
        product[a] = lower[a * side] * vector[0];
        for b in 1..=a {
            product[a] = lower[a * side + b].mul_add(vector[b], product[a]);
        }
    }
}

/// Adds the product of its transpose and a vector to `sum`.
#[inline(always)]
fn add_transposed<V: Vector>(lower: &[V], side: usize, vector: &[V], sum: &mut [V]) {
    for a in 0..side {
        for b in 0..=a {
            sum[b] = lower[a * side + b].mul_add(vector[a], sum[b]);
        }
    }
}

#[cfg(test)]
mod tests {
    use arm_std::group::{Coefficient, Coordinate, standard_normal};

    use super::*;
    use crate::group::bell::Bell;
    use crate::group::unconstrained;

    #[test]
    fn the_gradient_is_that_of_the_density() {
        let mut rng = arm_std::rng(1);
        for correlated in [true, false] {
            let coefficient = |place: usize| Coefficient {
                name: "".into(),
                coordinate: place % 4,
                column: standard_normal(3, &mut rng).data.into(),
                overlaps: vec![],
                prior: (0.3, 2.0),
            };
            let hierarchy = Hierarchy {
                coordinates: vec![Coordinate { name: "".into(), likely: (0.0, 1.0), variation: 0.0 }; 4],
                scales: vec![0.5, 1.0, 2.0],
                correlated,
                coefficients: (0..6).map(coefficient).collect(),
            };
            let bells = [(); 3].map(|()| {
                let root = DMatrix::from_columns(&[(); 2].map(|()| standard_normal(4, &mut rng)));
                Bell { slope: standard_normal(4, &mut rng), curvature: &root * root.transpose() }
            });
            let all = Vec::from_iter(bells.iter().map(|bell| {
                let mut sketch = Form::new(4).of_bell(bell, &bell.slope);
                sketch.0 = (standard_normal(sketch.0.len(), &mut rng) * 0.3).data.into();
                Member::new(bell.clone(), sketch, 3)
            }));
            let sketches = Sketches::new(Form::new(4), &all, VectorLevel::best());
            let (mut landscape, mut slopes) = (Landscape::new(&hierarchy, &sketches), DMatrix::zeros(3, 3));
            let count = unconstrained::numbers(&hierarchy, &hierarchy.draw_population(&mut rng)).len();
            let mut at = |all: DVector<f64>| {
                let population = unconstrained::population(&hierarchy, &all.rows(0, count).into());
                let scores = DMatrix::from_column_slice(3, 3, &all.as_slice()[count..]);
                let (density, gradient) = landscape.at(&population, &scores, &mut slopes);
                (density, [gradient.as_slice(), slopes.as_slice()].concat())
            };
            let here = standard_normal(count + 9, &mut rng) * 0.5;
            for (axis, slope) in at(here.clone()).1.iter().enumerate() {
                let step = DVector::from_fn(here.len(), |it, _| if it == axis { 1e-5 } else { 0.0 });
                let difference = (at(&here + &step).0 - at(&here - &step).0) / 2e-5;
                // A central difference is off by about the step squared, and by rounding over the step.
                assert!((slope - difference).abs() < 1e-6 * (1.0 + slope.abs()), "{axis}: {slope} and {difference}");
            }
        }
    }
}
