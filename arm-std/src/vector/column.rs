//! Padded columns of numbers, and the vectors that run along them.

use arm_core::Scalar;

/// The most lanes that a [`Vector`] has. Columns are padded to a multiple of it.
pub const MAX_WIDTH: usize = 32;

/// The most lanes in one register.
pub const REGISTER: usize = 8;

/// The least result of a vector's `exp`, and the floor of weights: negligible, but its square is not subnormal.
pub const NEGLIGIBLE: f64 = 1e-150;

/// Numbers in memory that starts on a cache line.
pub type Column = aligned_vec::AVec<f64>;

/// `values`, followed by `padding` up to a multiple of [`MAX_WIDTH`].
pub fn column(values: impl IntoIterator<Item = f64>, padding: f64) -> Column {
    let mut column = Column::from_iter(0, values);
    column.resize(column.len().next_multiple_of(MAX_WIDTH), padding);
    column
}

/// At least `length` zeros.
pub fn zeros(length: usize) -> Column {
    column(std::iter::repeat_n(0.0, length), 0.0)
}

/// `WIDTH` numbers side by side.
pub trait Vector: Scalar<Lane = f64> {
    /// The number of lanes.
    const WIDTH: usize;

    /// A vector of four registers of the same kind.
    fn of_four_registers(self) -> impl Vector;

    /// The numbers from `start` on.
    fn load(self, values: &[f64], start: usize) -> Self;

    /// Writes the numbers from `start` on.
    fn store(self, values: &mut [f64], start: usize);
}
