//! Allocation whose size follows the input, where a refusal is an error and not an abort.

use std::io;

use crate::Result;

pub(super) fn buffer<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| io::Error::from(io::ErrorKind::OutOfMemory).into())
}

/// Fails unless a library that would abort can have this many bytes.
pub(super) fn check_room(bytes: usize) -> Result<()> {
    buffer::<u8>(bytes).map(|room| drop(std::hint::black_box(room)))
}

pub(super) fn push<T>(list: &mut Vec<T>, item: T) -> Result<()> {
    Ok(list.try_reserve(1).map(|()| list.push(item))?)
}
