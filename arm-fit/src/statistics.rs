//! Summaries that extreme values do not upset.

/// The value below which this `share` of `values` lie, interpolated as R and NumPy do by default; `None` of no values.
pub fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> Option<f64> {
    let values = Vec::from_iter(values);
    (!values.is_empty()).then(|| crate::moments::quantiles(values, [share])[0])
}

/// Each value's rank, counted from 1. Ties share their mean rank.
fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let rank = |value: &f64| sorted.partition_point(|it| it < value) + sorted.partition_point(|it| it <= value) + 1;
    values.iter().map(|value| rank(value) as f64 / 2.0).collect()
}

/// Spearman's correlation; `None` if either side does not vary.
pub fn rank_correlation(pairs: impl IntoIterator<Item = (f64, f64)>) -> Option<f64> {
    let (x, y): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    let (middle, x, y) = ((x.len() + 1) as f64 / 2.0, ranks(&x), ranks(&y));
    let product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| (a - middle) * (b - middle)).sum::<f64>();
    Some(product(&x, &y) / (product(&x, &x) * product(&y, &y)).sqrt()).filter(|correlation| correlation.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_are_interpolated() {
        assert_eq!([0.0, 0.25, 0.5].map(|share| quantile([7.0, 1.0, 3.0, 2.0], share)), [1.0, 1.75, 2.5].map(Some));
        assert_eq!(quantile([], 0.5), None);
    }

    #[test]
    fn ties_share_a_rank() {
        // The ranks are (1, 2, 3, 4, 5) and (1, 2, 3.5, 5, 3.5).
        let correlation = rank_correlation([(1.0, 5.0), (2.0, 6.0), (3.0, 7.0), (4.0, 80.0), (5.0, 7.0)]);
        assert_eq!(correlation, Some(8.0 / 95_f64.sqrt()));
        assert_eq!(rank_correlation([(1.0, 5.0), (1.0, 6.0)]), None);
    }
}
