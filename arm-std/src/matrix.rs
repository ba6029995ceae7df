//! Keeping vectors and matrices, for `#[serde(with = "arm_std::matrix")]`. nalgebra's own way needs its `std` feature,
//! which would put the system's maths library in place of libm.

use nalgebra::allocator::Allocator;
use nalgebra::{DefaultAllocator, Dim, Dyn, OMatrix};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Writes the shape, and then the numbers by column.
pub fn serialize<C: Dim, S: Serializer>(matrix: &OMatrix<f64, Dyn, C>, serializer: S) -> Result<S::Ok, S::Error>
where
    DefaultAllocator: Allocator<Dyn, C>,
{
    (matrix.shape(), matrix.as_slice()).serialize(serializer)
}

/// Reads them back.
pub fn deserialize<'de, C: Dim, D: Deserializer<'de>>(deserializer: D) -> Result<OMatrix<f64, Dyn, C>, D::Error>
where
    DefaultAllocator: Allocator<Dyn, C>,
{
    let ((rows, columns), numbers) = <((usize, usize), Vec<f64>)>::deserialize(deserializer)?;
    match rows.checked_mul(columns) == Some(numbers.len()) && C::try_to_usize().is_none_or(|it| it == columns) {
        true => Ok(OMatrix::from_vec_generic(Dyn(rows), C::from_usize(columns), numbers)),
        false => Err(D::Error::custom("a matrix does not have its shape")),
    }
}
