//! Typed arrays in and out. The glue would copy slices for us, but traps if memory is refused.

use bfs01::{Distances, Mask, Values};
use js_sys::{Float64Array, Int32Array, Uint8Array, Uint32Array};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};

/// Past this, JavaScript's numbers skip some integers.
const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

pub fn collected<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut all = Vec::new();
    if all.try_reserve_exact(items.len()).is_err() {
        let bytes = items.len() as u64 * size_of::<T>() as u64;
        let message = format!("out of memory: could not allocate {bytes} bytes");
        return Err(Failure::new("out-of-memory", &message));
    }
    all.extend(items);
    Ok(all)
}

fn copied<T: Copy + Default>(len: u32, copy_to: impl FnOnce(&mut [T])) -> Result<Vec<T>> {
    let mut copy = collected(std::iter::repeat_n(T::default(), len as usize))?;
    copy_to(&mut copy);
    Ok(copy)
}

pub fn bytes(array: &Uint8Array) -> Result<Vec<u8>> {
    copied(array.length(), |copy| array.copy_to(copy))
}

pub fn words(array: &Uint32Array) -> Result<Vec<u32>> {
    copied(array.length(), |copy| array.copy_to(copy))
}

pub fn numbers(array: &Float64Array) -> Result<Vec<f64>> {
    copied(array.length(), |copy| array.copy_to(copy))
}

pub fn flags(array: &Uint8Array) -> Result<Vec<bool>> {
    Ok(bytes(array)?.into_iter().map(|byte| byte != 0).collect())
}

pub fn mask(array: &Uint8Array) -> Result<Mask> {
    Ok(Mask::from_bools(&flags(array)?)?)
}

pub fn words_of(items: impl ExactSizeIterator<Item = u32>) -> Result<Uint32Array> {
    Ok(collected(items)?[..].into())
}

pub fn flags_of(flags: Vec<bool>) -> Uint8Array {
    Vec::from_iter(flags.into_iter().map(u8::from))[..].into()
}

/// A total as a number, or an error in place of one that is rounded.
pub fn exact(total: u64) -> Result<f64> {
    if total > MAX_SAFE_INTEGER {
        let message = format!("the total {total} is past Number.MAX_SAFE_INTEGER; set maxCost");
        return Err(Failure::new("overflow", &message));
    }
    Ok(total as f64)
}

#[wasm_bindgen]
extern "C" {
    /// Costs with -1 for unreached, in 32 bits if they all fit.
    #[wasm_bindgen(typescript_type = "import('../boundary.js').Totals")]
    pub type Totals;
}

pub fn totals(costs: impl ExactSizeIterator<Item = Option<u64>> + Clone) -> Result<Totals> {
    let most = costs.clone().flatten().max().unwrap_or(0);
    if exact(most)? <= f64::from(i32::MAX) {
        let narrow = collected(costs.map(|cost| cost.map_or(-1, |cost| cost as i32)))?;
        return Ok(Int32Array::from(&narrow[..]).unchecked_into());
    }
    let wide = collected(costs.map(|cost| cost.map_or(-1.0, |cost| cost as f64)))?;
    Ok(Float64Array::from(&wide[..]).unchecked_into())
}

pub fn distances(distances: &Distances) -> Result<Totals> {
    match distances.values() {
        Values::I32(narrow) => Ok(Int32Array::from(&narrow[..]).unchecked_into()),
        _ => totals((0..distances.len()).map(|index| distances.get(index))),
    }
}
