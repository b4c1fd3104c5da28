//! The kinds of number that array formats store.

use half::f16;

use crate::map::raster::Code;
use crate::map::value::Value;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone, Copy)]
pub(super) struct SampleType {
    kind: Kind,
    bits: usize,
    big_endian: bool,
}

impl SampleType {
    pub fn new(kind: Kind, bits: usize, big_endian: bool) -> Option<Self> {
        let exists = matches!(
            (kind, bits),
            (Kind::Unsigned, 1 | 2 | 4) | (Kind::Unsigned | Kind::Signed, 8) | (_, 16 | 32 | 64)
        );
        exists.then_some(Self { kind, bits, big_endian })
    }

    pub fn bits(self) -> usize {
        self.bits
    }

    pub fn decode(self, code: Code) -> Value {
        let (bits, unused) = (u64::from_le_bytes(self.reorder(code)), 64 - self.bits);
        match (self.kind, self.bits) {
            (Kind::Unsigned, _) => Value::Whole(bits.into()),
            (Kind::Signed, _) => Value::Whole(((bits << unused).cast_signed() >> unused).into()),
            (Kind::Float, 16) => Value::from_f32(f16::from_bits(bits as u16).into()),
            (Kind::Float, 32) => Value::from_f32(f32::from_bits(bits as u32)),
            (Kind::Float, _) => Value::from_f64(f64::from_bits(bits)),
        }
    }

    /// The bytes that, repeated, fill a row with `number`.
    pub fn encode(self, number: f64) -> Code {
        let bits = match (self.kind, self.bits) {
            (Kind::Unsigned, bits @ ..8) => {
                (number as u8).wrapping_mul(u8::MAX / ((1 << bits) - 1)).into()
            }
            (Kind::Unsigned, _) => number as u64,
            (Kind::Signed, _) => (number as i64).cast_unsigned(),
            (Kind::Float, 16) => f16::from_f64(number).to_bits().into(),
            (Kind::Float, 32) => (number as f32).to_bits().into(),
            (Kind::Float, _) => number.to_bits(),
        };
        self.reorder(bits.to_le_bytes())
    }

    /// Between the stored order of bytes and little-endian, either way.
    fn reorder(self, mut code: Code) -> Code {
        if self.big_endian {
            code[..self.bits.div_ceil(8)].reverse();
        }
        code
    }
}
