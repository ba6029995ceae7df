//! The coefficients of the rational fits to erfcx, which `tools/fit_erfcx.py` prints.

/// A rational fit to erfcx.
#[derive(Clone, Copy, Debug)]
pub struct Rational<T: 'static> {
    /// Numerator and denominator coefficients, from the highest power down.
    pub(crate) terms: &'static [[T; 2]],
    /// Arguments are capped here, before the polynomials overflow.
    pub(crate) cap: T,
}

/// Relative error 4.8e-8, before rounding.
#[allow(clippy::excessive_precision, reason = "as the fitting script prints them")]
pub(crate) const SINGLE: Rational<f32> = Rational {
    terms: &[
        [0.0, 0.08063888225524449],
        [0.04549561739734294, 0.5076785182758932],
        [0.28642647113699693, 1.542624682306248],
        [0.8476132710044613, 2.6378855029117476],
        [1.3444727459121901, 2.472854614357086],
        [1.0, 1.0],
    ],
    cap: 1e7,
};

/// Relative error 4.1e-16, before rounding.
pub(crate) const DOUBLE: Rational<f64> = Rational {
    terms: &[
        [0.0, 0.0001571601732681944],
        [8.866813270647583e-05, 0.0028219730723751443],
        [0.0015921278124863577, 0.02513716867676481],
        [0.014137794660945441, 0.14320376110759558],
        [0.07999800643732279, 0.5705752398215872],
        [0.3148880435651655, 1.6469964029398205],
        [0.890015279249344, 3.4657312391861876],
        [1.8048434131316256, 5.2234699786031],
        [2.540030086688694, 5.374956059901372],
        [2.2702354874806114, 3.3986146545760545],
        [1.0, 1.0],
    ],
    cap: 1e28,
};
