//! Drawing the population given its subjects.

use arm_std::group::{Hierarchy, Population, standard_normal};
use nalgebra::{DMatrix, DVector};
use rand::Rng;

/// Redraws the covariance and then the coefficients of the coordinates that vary. It is exact, and costs no likelihood,
/// but goes nowhere fast where the subjects' own data say little.
pub fn redraw(
    hierarchy: &Hierarchy,
    population: &mut Population,
    points: &[&DVector<f64>],
    rng: &mut impl Rng,
) -> Option<()> {
    let varying = hierarchy.varying();
    let mut offsets = DMatrix::zeros(varying, points.len());
    for (subject, &point) in points.iter().enumerate() {
        offsets.set_column(subject, &(point - hierarchy.mean(population, subject)).rows(0, varying));
    }
    population.factor = hierarchy.redraw_factor(population, &offsets * offsets.transpose(), rng)?;

    let precision = population.precision();
    let pulls = &precision * offsets;
    let own = Vec::from_iter(hierarchy.coefficients.iter().enumerate().filter(|(_, it)| it.coordinate < varying));
    let curvature = DMatrix::from_fn(own.len(), own.len(), |row, column| {
        let (a, b) = (own[row].1, own[column].1);
        let overlap: f64 = a.column.iter().zip(&b.column).map(|(a, b)| a * b).sum();
        overlap * precision[(a.coordinate, b.coordinate)] + if row == column { a.prior.1.powi(-2) } else { 0.0 }
    });
    let mut change = DVector::from_fn(own.len(), |row, _| {
        let (place, it) = own[row];
        let pull: f64 = it.column.iter().zip(&pulls.row(it.coordinate)).map(|(a, b)| a * b).sum();
        pull - (population.coefficients[place] - it.prior.0) * it.prior.1.powi(-2)
    });
    let factor = curvature.cholesky()?.unpack();
    factor.solve_lower_triangular_mut(&mut change);
    change += standard_normal(own.len(), rng);
    factor.tr_solve_lower_triangular_mut(&mut change);
    own.iter().zip(&change).for_each(|(&(place, _), change)| population.coefficients[place] += change);
    Some(())
}
