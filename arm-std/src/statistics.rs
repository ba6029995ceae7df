//! Summaries of samples. Each is `None` where there are too few values.

/// The mean.
pub fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// The sample variance.
pub fn variance(values: &[f64]) -> Option<f64> {
    let centre = mean(values.iter().copied()).filter(|_| values.len() > 1)?;
    Some(values.iter().map(|value| (value - centre).powi(2)).sum::<f64>() / (values.len() - 1) as f64)
}

/// The values below which these `shares` lie, interpolated as R and NumPy do by default.
pub fn quantiles<const N: usize>(values: impl IntoIterator<Item = f64>, shares: [f64; N]) -> Option<[f64; N]> {
    let mut values = Vec::from_iter(values);
    let last = values.len().checked_sub(1)?;
    values.sort_unstable_by(f64::total_cmp);
    Some(shares.map(|share| {
        let place = share.clamp(0.0, 1.0) * last as f64;
        let (below, above) = (values[place as usize], values[place.ceil() as usize]);
        below + (above - below) * place.fract()
    }))
}

/// One of the [`quantiles`].
pub fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> Option<f64> {
    quantiles(values, [share]).map(|[value]| value)
}

/// The least value that `percent` of the values do not exceed.
pub fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> Option<f64> {
    order_statistic(values, |count| (count * percent).div_ceil(100).checked_sub(1))
}

/// The middle value, or the upper of the two.
pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    order_statistic(values, |count| Some(count / 2))
}

fn order_statistic(values: impl IntoIterator<Item = f64>, place: impl Fn(usize) -> Option<usize>) -> Option<f64> {
    let mut values = Vec::from_iter(values);
    let place = place(values.len()).filter(|&place| place < values.len())?;
    Some(*values.select_nth_unstable_by(place, f64::total_cmp).1)
}

/// The least-squares slope of y on x, from at least three points.
pub fn slope(points: &[(f64, f64)]) -> Option<f64> {
    let (x, y) = (mean(points.iter().map(|point| point.0))?, mean(points.iter().map(|point| point.1))?);
    let products = points.iter().map(|point| (point.0 - x) * (point.1 - y)).sum::<f64>();
    (points.len() >= 3).then(|| products / points.iter().map(|point| (point.0 - x).powi(2)).sum::<f64>())
}

/// Shares of 1, in proportion to the exponentials of `logarithms`.
pub fn shares(logarithms: &[f64]) -> Vec<f64> {
    let greatest = logarithms.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let weights: Vec<_> = logarithms.iter().map(|logarithm| libm::exp(logarithm - greatest)).collect();
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).collect()
}

/// Each value's rank, counted from 1. Ties share their mean rank.
pub fn ranks(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<_> = values.iter().copied().zip(0..).collect();
    order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let (mut ranks, mut below) = (vec![0.0; values.len()], 0);
    for tied in order.chunk_by(|a, b| a.0 == b.0) {
        tied.iter().for_each(|&(_, index)| ranks[index] = below as f64 + (tied.len() + 1) as f64 / 2.0);
        below += tied.len();
    }
    ranks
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
