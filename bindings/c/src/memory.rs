//! The caller's memory, handed out piece by piece.

use core::mem::{align_of, size_of, take, MaybeUninit};

use crate::recipe::Fault;

/// What is left of it.
pub struct Memory<'a>(&'a mut [MaybeUninit<u8>]);

impl<'a> Memory<'a> {
    pub fn new(bytes: &'a mut [MaybeUninit<u8>]) -> Self {
        Self(bytes)
    }

    /// The most bytes that so many items take, wherever they fall.
    pub fn bytes<T>(count: usize) -> Option<usize> {
        count.checked_mul(size_of::<T>())?.checked_add(align_of::<T>() - 1)
    }

    fn room<T>(&mut self, count: usize) -> Result<&'a mut [MaybeUninit<T>], Fault<'static>> {
        let piece;
        (piece, self.0) = Self::bytes::<T>(count)
            .and_then(|bytes| take(&mut self.0).split_at_mut_checked(bytes))
            .ok_or(Fault::Memory)?;
        // SAFETY: any bytes may stand for a value that is uninitialised.
        unsafe { piece.align_to_mut() }.1.get_mut(..count).ok_or(Fault::Memory)
    }

    /// Keeps one value.
    pub fn keep<T>(&mut self, value: T) -> Result<&'a mut T, Fault<'static>> {
        Ok(self.room(1)?[0].write(value))
    }

    /// Keeps the `item` for each place up to `count`.
    pub fn keep_all<'f, T: Copy>(
        &mut self,
        count: usize,
        item: impl Fn(usize) -> Result<T, Fault<'f>>,
    ) -> Result<&'a mut [T], Fault<'f>> {
        let room = self.room(count)?;
        for (place, slot) in room.iter_mut().enumerate() {
            slot.write(item(place)?);
        }
        // SAFETY: every item has just been written.
        Ok(unsafe { room.assume_init_mut() })
    }
}
