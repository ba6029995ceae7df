//! A linear bound as its normal and offset.

/// A stimulus: its horizontal and vertical position.
pub type Point = [f64; 2];

/// An oriented line, with region A on the side of its normal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bound {
    normal: Point,
    pub(super) offset: f64,
}

impl Bound {
    /// The bound through `point`, turned `slope` degrees counter-clockwise from horizontal with A above.
    pub fn through(point: Point, slope: f64) -> Self {
        // Whole quarter turns are taken out first, so that right angles are exact.
        let slope = wrap(slope, 360.0);
        let quarters = libm::round(slope / 90.0);
        let (sin, cos) = libm::sincos((slope - 90.0 * quarters).to_radians());
        let normal = [[-sin, cos], [-cos, -sin], [sin, -cos], [cos, sin]][quarters as usize % 4];
        Self { normal, offset: dot(normal, point) }
    }

    /// Where `weights · x + constant` is zero, with A where it is positive; `None` if that is no line.
    pub fn from_discriminant(weights: Point, constant: f64) -> Option<Self> {
        let length = libm::hypot(weights[0], weights[1]);
        let bound = Self { normal: weights.map(|weight| weight / length), offset: -constant / length };
        (length.is_finite() && bound.offset.is_finite()).then_some(bound)
    }

    /// The same bound, moved `distance` toward region A.
    pub fn shifted(self, distance: f64) -> Self {
        Self { offset: self.offset + distance, ..self }
    }

    /// The unit normal, which points toward region A.
    pub fn normal(self) -> Point {
        self.normal
    }

    /// The slope in degrees, from 0 up to 360.
    pub fn slope(self) -> f64 {
        wrap(libm::atan2(-self.normal[0], self.normal[1]).to_degrees(), 360.0)
    }

    /// The discriminant h: the distance from the bound to `point`, positive in region A.
    #[inline]
    pub fn distance(self, point: Point) -> f64 {
        dot(self.normal, point) - self.offset
    }
}

/// The dot product.
#[inline]
pub fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

/// `value` on a circle, from 0 up to `period`.
#[inline]
pub fn wrap(value: f64, period: f64) -> f64 {
    let wrapped = value - period * libm::floor(value / period);
    if (0.0..period).contains(&wrapped) { wrapped + 0.0 } else { 0.0 }
}
