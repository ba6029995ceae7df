use arm_core::rules::Elapsed;

use super::*;

/// `exp` and `ln` of the first column, then the Wald's three logarithms at a time, drift and threshold.
#[inline(always)]
fn functions<V: Vector>(v: V, columns: &[Column; 3]) -> [Column; 5] {
    let mut out = [(); 5].map(|()| zeros(columns[0].len()));
    for at in (0..columns[0].len()).step_by(V::WIDTH) {
        let (x, drift, threshold) = (v.load(&columns[0], at), v.load(&columns[1], at), v.load(&columns[2], at));
        x.exp().store(&mut out[0], at);
        x.ln().store(&mut out[1], at);
        Elapsed::new(x).density(drift, threshold).ln().store(&mut out[2], at);
        Elapsed::new(x).cdf(drift, threshold).ln().store(&mut out[3], at);
        Elapsed::new(x).survival(drift, threshold).ln().store(&mut out[4], at);
    }
    out
}

#[test]
fn exp_and_ln_agree_with_libm() {
    let sweep = || (0..20_000).map(|step| -344.0 + f64::from(step) * 0.0517);
    for level in VectorLevel::available() {
        let of = |xs: Column| on_vectors!(level, 2, |v| functions(v, &[xs.clone(), xs.clone(), xs]));
        let [exps, ..] = of(column(sweep(), 0.0));
        let [_, lns, ..] = of(column(sweep().map(libm::exp).chain([0.0]), 1.0));
        for ((x, exp), ln) in sweep().zip(&exps[..]).zip(&lns[..]) {
            assert!((exp / libm::exp(x) - 1.0).abs() < 1e-15, "{} exp({x}) = {exp}", level.name());
            assert!((ln - x).abs() < 1e-15 * x.abs().max(1.0), "{} ln(exp({x})) = {ln}", level.name());
        }
        assert_eq!(lns[20_000], f64::NEG_INFINITY);
    }
}

#[test]
fn the_wald_functions_match_the_reference_values() {
    let table = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../reference/wald.csv")).unwrap();
    let parse = |line: &str| line.split(',').map(|cell| cell.parse().unwrap()).collect();
    let rows: Vec<Vec<f64>> = table.lines().skip(1).map(parse).collect();
    assert_eq!(rows.len(), 256);
    for level in VectorLevel::available() {
        let columns = [0, 1, 2].map(|index| column(rows.iter().map(|row| row[index]), 1.0));
        let found = on_vectors!(level, 2, |v| functions(v, &columns));
        for (index, row) in rows.iter().enumerate() {
            for (found, expected) in found[2..].iter().map(|column| column[index]).zip(&row[3..]) {
                assert!(
                    (found - expected).abs() <= 1e-10 * expected.abs().max(1.0),
                    "{} {row:?}: {found}",
                    level.name()
                );
            }
        }
    }
}
