//! Writes single-band GeoTIFF.

use std::io::{self, Seek, Write};

use tiff::TiffResult;
use tiff::encoder::colortype::{ColorType, Gray8, GrayI32, GrayI64};
use tiff::encoder::{Compression, DeflateLevel, TiffEncoder, TiffKind, TiffValue};
use tiff::tags::Tag;

use super::{Array, Data};
use crate::map::memory::check_room;

/// Up to this many bytes of data, a file surely stays within a classic TIFF's 32-bit offsets.
const CLASSIC_BYTES: usize = 4_000_000_000;

pub(super) fn write(array: &Array<'_>, out: &mut impl Write) -> io::Result<()> {
    // The encoder seeks, which a pipe cannot.
    let mut file = tempfile::spooled_tempfile(4 << 20);
    // It copies a strip, which is at least a row, as it compresses it.
    check_room(16 * array.shape[1])?;
    let encoded = match array.data.len_and_bytes().1 {
        ..=CLASSIC_BYTES => TiffEncoder::new(&mut file).and_then(|tiff| write_band(array, tiff)),
        _ => TiffEncoder::new_big(&mut file).and_then(|tiff| write_band(array, tiff)),
    };
    encoded.map_err(io::Error::other)?;
    file.rewind()?;
    io::copy(&mut file, out).map(drop)
}

fn write_band(
    array: &Array<'_>,
    tiff: TiffEncoder<impl Write + Seek, impl TiffKind>,
) -> TiffResult<()> {
    let tiff = tiff.with_compression(Compression::Deflate(DeflateLevel::Fast));
    match array.data {
        Data::Mask(values) => encode::<Gray8>(array, bytemuck::cast_slice(values), "255", tiff),
        Data::I32(values) => encode::<GrayI32>(array, values, "-1", tiff),
        Data::I64(values) => encode::<GrayI64>(array, values, "-1", tiff),
    }
}

fn encode<C: ColorType>(
    array: &Array<'_>,
    values: &[C::Inner],
    no_data: &str,
    mut tiff: TiffEncoder<impl Write + Seek, impl TiffKind>,
) -> TiffResult<()>
where
    [C::Inner]: TiffValue,
{
    let mut image = tiff.new_image::<C>(array.shape[1].try_into()?, array.shape[0].try_into()?)?;
    let tags = image.encoder();
    tags.write_tag(Tag::GdalNodata, no_data)?;
    let Some(place) = array.georeference else { return image.write_data(values) };
    let (t, keys) = (place.transform(), &place.crs.keys);
    if t[2] == 0.0 && t[4] == 0.0 && t[5] < 0.0 {
        tags.write_tag(Tag::ModelPixelScaleTag, &[t[1], -t[5], 0.0][..])?;
        tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, t[0], t[3], 0.0][..])?;
    } else {
        let matrix =
            [[t[1], t[2], 0.0, t[0]], [t[4], t[5], 0.0, t[3]], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
        tags.write_tag(Tag::ModelTransformationTag, matrix.as_flattened())?;
    }
    if !keys.directory.is_empty() {
        tags.write_tag(Tag::GeoKeyDirectoryTag, &keys.directory[..])?;
    }
    if !keys.doubles.is_empty() {
        tags.write_tag(Tag::GeoDoubleParamsTag, &keys.doubles[..])?;
    }
    if !keys.ascii.is_empty() {
        // The encoder takes only ASCII. Keys point into this text, so its length must stay.
        let ascii =
            keys.ascii.bytes().map(|byte| if byte.is_ascii() { char::from(byte) } else { '?' });
        tags.write_tag(Tag::GeoAsciiParamsTag, &*String::from_iter(ascii))?;
    }
    image.write_data(values)
}
