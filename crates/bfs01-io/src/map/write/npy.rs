//! Writes NumPy's `.npy`, version 1.

use std::io::{self, Write};

use bytemuck::cast_slice;

use super::{Array, Data, invalid};

const PREAMBLE: &[u8] = b"\x93NUMPY\x01\x00";
/// The data starts at a multiple of this, so that it can be mapped into memory.
const ALIGNMENT: usize = 64;

pub(super) fn write(array: &Array<'_>, out: &mut impl Write) -> io::Result<()> {
    let native = if cfg!(target_endian = "big") { '>' } else { '<' };
    let (order, dtype, bytes): (_, _, &[u8]) = match array.data {
        Data::Mask(values) => ('|', "b1", cast_slice(values)),
        Data::I32(values) => (native, "i4", cast_slice(values)),
        Data::I64(values) => (native, "i8", cast_slice(values)),
    };
    let shape: String = array.shape.iter().map(|len| format!("{len}, ")).collect();
    let header =
        format!("{{'descr': '{order}{dtype}', 'fortran_order': False, 'shape': ({shape}), }}");
    let start = PREAMBLE.len() + size_of::<u16>();
    let padded = (start + header.len() + 1).next_multiple_of(ALIGNMENT) - start;
    let length = u16::try_from(padded).map_err(|_| invalid("too many axes"))?;

    out.write_all(PREAMBLE)?;
    out.write_all(&length.to_le_bytes())?;
    writeln!(out, "{header:width$}", width = padded - 1)?;
    out.write_all(bytes)
}
