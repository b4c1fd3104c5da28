//! The kinds of number that array formats store.

use half::f16;

use crate::map::raster::Code;
use crate::map::value::Value;
use crate::{Result, number};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Bool,
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct SampleType {
    kind: Kind,
    pub bits: usize,
}

impl SampleType {
    pub fn new(kind: Kind, bits: usize) -> Option<Self> {
        let exists = matches!((kind, bits), (Kind::Unsigned, 1 | 2 | 4) | (_, 8 | 16 | 32 | 64));
        (exists && (kind, bits) != (Kind::Float, 8)).then_some(Self { kind, bits })
    }

    /// Decodes bytes that are in this machine's order.
    pub fn decode(self, code: Code, no_data: Option<Value>) -> Value {
        let unused = 64 - self.bits.max(8);
        let bits = u64::from_ne_bytes(code) >> if cfg!(target_endian = "big") { unused } else { 0 };
        let value = match (self.kind, self.bits) {
            (Kind::Bool, _) => Value::Whole((bits != 0).into()),
            (Kind::Unsigned, _) => Value::Whole(bits.into()),
            (Kind::Signed, _) => Value::Whole(((bits << unused).cast_signed() >> unused).into()),
            (Kind::Float, 16) => Value::from_f32(f16::from_bits(bits as u16).into()),
            (Kind::Float, 32) => Value::from_f32(f32::from_bits(bits as u32)),
            (Kind::Float, _) => Value::from_f64(f64::from_bits(bits)),
        };
        no_data.map_or(value, |declared| value.or_no_data(declared, self.kind == Kind::Float))
    }

    /// A declared NoData, as a band of this type would store it.
    pub fn no_data(self, text: &str) -> Result<Value> {
        let real = number::real(text)?;
        Ok(match (self.kind, self.bits) {
            (Kind::Float, 16) => Value::from_f64(f16::from_f64(real).into()),
            (Kind::Float, 32) => Value::from_f32(real as f32),
            (Kind::Float, _) => Value::from_f64(real),
            _ => text.trim().parse().map_or(Value::from_f64(real.trunc()), Value::Whole),
        })
    }

    pub fn swap_bytes(self, row: &mut [u8]) {
        match self.bits {
            16 => row.as_chunks_mut::<2>().0.iter_mut().for_each(|item| item.reverse()),
            32 => row.as_chunks_mut::<4>().0.iter_mut().for_each(|item| item.reverse()),
            64 => row.as_chunks_mut::<8>().0.iter_mut().for_each(|item| item.reverse()),
            _ => {}
        }
    }
}
