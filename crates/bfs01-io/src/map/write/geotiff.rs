//! Writes single-band GeoTIFF.

use std::io::{self, Cursor, Seek, Write};

use tiff::TiffResult;
use tiff::encoder::colortype::{ColorType, Gray8, GrayI32, GrayI64};
use tiff::encoder::{
    Compression, DeflateLevel, DirectoryEncoder, TiffEncoder, TiffKind, TiffKindBig,
    TiffKindStandard, TiffValue,
};
use tiff::tags::Tag;

use super::{Array, Data};
use crate::map::Georeference;

/// Up to this many bytes of data, a file surely stays within a classic TIFF's 32-bit offsets.
const CLASSIC_BYTES: usize = 4_000_000_000;

pub(super) fn write(array: &Array<'_>, out: &mut impl Write) -> io::Result<()> {
    // The encoder seeks, which a pipe cannot. Compressed, the file is small beside the array.
    let mut file = Cursor::new(Vec::new());
    let encoded = match array.data {
        Data::Mask(values) => {
            write_band::<Gray8>(array, bytemuck::cast_slice(values), "255", &mut file)
        }
        Data::I32(values) => write_band::<GrayI32>(array, values, "-1", &mut file),
        Data::I64(values) => write_band::<GrayI64>(array, values, "-1", &mut file),
    };
    encoded.map_err(io::Error::other)?;
    out.write_all(file.get_ref())
}

fn write_band<C: ColorType>(
    array: &Array<'_>,
    values: &[C::Inner],
    no_data: &str,
    out: impl Write + Seek,
) -> TiffResult<()>
where
    [C::Inner]: TiffValue,
{
    if size_of_val(values) <= CLASSIC_BYTES {
        encode::<C, TiffKindStandard>(array, values, no_data, out)
    } else {
        encode::<C, TiffKindBig>(array, values, no_data, out)
    }
}

fn encode<C: ColorType, K: TiffKind>(
    array: &Array<'_>,
    values: &[C::Inner],
    no_data: &str,
    out: impl Write + Seek,
) -> TiffResult<()>
where
    [C::Inner]: TiffValue,
{
    let compression = Compression::Deflate(DeflateLevel::Fast);
    let mut file = TiffEncoder::<_, K>::new_generic(out)?.with_compression(compression);
    let mut image = file.new_image::<C>(array.shape[1].try_into()?, array.shape[0].try_into()?)?;
    image.encoder().write_tag(Tag::GdalNodata, no_data)?;
    if let Some(georeference) = array.georeference {
        write_georeference(georeference, image.encoder())?;
    }
    image.write_data(values)
}

fn write_georeference(
    georeference: &Georeference,
    tags: &mut DirectoryEncoder<'_, impl Write + Seek, impl TiffKind>,
) -> TiffResult<()> {
    let t = georeference.transform();
    if t[2] == 0.0 && t[4] == 0.0 && t[5] < 0.0 {
        tags.write_tag(Tag::ModelPixelScaleTag, &[t[1], -t[5], 0.0][..])?;
        tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, t[0], t[3], 0.0][..])?;
    } else {
        let matrix =
            [[t[1], t[2], 0.0, t[0]], [t[4], t[5], 0.0, t[3]], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
        tags.write_tag(Tag::ModelTransformationTag, matrix.as_flattened())?;
    }
    let keys = &georeference.keys;
    if !keys.directory.is_empty() {
        tags.write_tag(Tag::GeoKeyDirectoryTag, &keys.directory[..])?;
    }
    if !keys.doubles.is_empty() {
        tags.write_tag(Tag::GeoDoubleParamsTag, &keys.doubles[..])?;
    }
    if !keys.ascii.is_empty() {
        // The encoder takes only ASCII. Keys point into this text, so its length must stay.
        let ascii: String = keys
            .ascii
            .bytes()
            .map(|byte| if byte.is_ascii() { byte.into() } else { '?' })
            .collect();
        tags.write_tag(Tag::GeoAsciiParamsTag, ascii.as_str())?;
    }
    Ok(())
}
