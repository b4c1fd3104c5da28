"""Files mean what the tools that write them say: GDAL, tifffile, NumPy and Pillow."""

import os
import warnings

import numpy as np
import pytest
import rasterio
import rasterio.shutil
import tifffile
from PIL import Image
from rasterio.crs import CRS
from rasterio.transform import Affine

import bfs01

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

PLACE = {"transform": Affine(30, 0, 500_000, 0, -30, 4_100_000), "crs": "EPSG:32612"}
ALBERS = CRS.from_proj4("+proj=aea +lat_1=20 +lat_2=44 +lon_0=-91 +datum=WGS84")
DTYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f4", "f8"]
WALL = np.array([[1, 0, 1], [1, 0, 1], [1, 1, 1]], "u1")
SEEDS = int(os.environ.get("BFS01_RASTER_SEEDS", "300"))


def write(file, *bands, driver="GTiff", mask=None, **options):
    rows, cols = bands[0].shape
    options = PLACE | {"dtype": bands[0].dtype} | options
    with rasterio.open(file, "w", driver, cols, rows, len(bands), **options) as raster:
        raster.write(np.stack(bands))
        if mask is not None:
            raster.write_mask(mask)
    return file


def cells(grid):
    """The costs, with -1 where a cell is blocked."""
    return grid.to_numpy().astype("i8").filled(-1)


def assert_as_gdal_reads(file, context=None):
    with rasterio.open(file) as raster:
        values, hidden = raster.read(1), raster.read_masks(1) == 0
        # GDAL takes the first of a mask, NoData and alpha. We block what any of them hides.
        if raster.nodata is not None:
            hidden |= values == np.array(raster.nodata).astype(values.dtype)
            hidden |= np.isnan(values)
        if raster.count == 2:
            hidden |= raster.read(2) == 0
        grid = bfs01.read_grid(file)
        expected = np.where(hidden, -1, np.where(hidden, 0, values).astype("i8"))
        np.testing.assert_array_equal(cells(grid), expected, err_msg=str(context))
        assert grid.georeference.transform == pytest.approx(raster.transform.to_gdal(), rel=1e-12)


def random_raster(file, seed):
    rng = np.random.default_rng(seed)

    def pick(*choices):
        return choices[rng.integers(len(choices))]

    dtype = np.dtype(pick("u1", *DTYPES))
    shape = pick(1, 8, 16, 17, 45, 130), pick(1, 7, 16, 20, 33, 300)
    hiding = pick("none", "none", "internal", "side file", "alpha")
    options = {
        "compress": pick("none", "lzw", "lzw", "deflate", "zstd", "packbits"),
        "endianness": pick("little", "big"),
        "bigtiff": pick("no", "no", "yes"),
        "sparse_ok": pick(False, True),
    }
    options |= pick(
        {},
        {"blockysize": pick(1, 5, 1000)},
        {"tiled": True, "blockxsize": pick(16, 32, 256), "blockysize": pick(16, 48)},
    )
    values = rng.integers(0, pick(2, 2, 100), shape).astype(dtype)
    if dtype == "u1" and hiding != "alpha" and pick(False, True):
        options["nbits"] = pick(1, 2, 4)
        values %= 1 << options["nbits"]
    elif options["compress"] in ("lzw", "deflate", "zstd"):
        options["predictor"] = pick(1, 2, 3 if dtype.kind == "f" else 2)
    if dtype.kind == "f":
        nodata = pick(None, 0, np.nan, -9999.9, 2147483647, float(np.finfo(dtype).min))
    else:
        ends = [] if "nbits" in options or dtype.itemsize == 8 else [np.iinfo(dtype).max]
        nodata = pick(None, 0, 1, *ends, *([-99] if dtype.kind == "i" else []))
    values[:16, :32] = nodata or 0
    if nodata is not None:
        values[rng.random(shape) < 0.1] = nodata

    shown, bands = rng.random(shape) < 0.8, [values]
    shown[16:, :32] = False
    if hiding != "none" and dtype.kind != "u":
        # What is hidden need not be a cost.
        values[~shown] = -7
    if hiding == "alpha":
        bands.append((shown * pick(1, 127)).astype(dtype))
        options |= {"alpha": "yes", "interleave": pick("pixel", "band")}
    mask = shown if hiding in ("internal", "side file") else None
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=hiding != "side file"):
        write(file, *bands, mask=mask, nodata=nodata, **options)
        if pick(False, False, True) and min(shape) > 4:
            with rasterio.open(file, "r+") as raster:
                raster.build_overviews([2, 4])
    return seed, dtype, shape, hiding, nodata, options


def test_random_geotiffs_read_as_in_gdal(tmp_path):
    for seed in range(SEEDS):
        file = tmp_path / f"{seed}.tif"
        assert_as_gdal_reads(file, random_raster(file, seed))


@pytest.mark.parametrize("dtype", ["u1", "i2", "f4"])
@pytest.mark.parametrize("options", [{}, {"compress": "zstd", "predictor": "yes"}])
def test_a_cloud_optimised_geotiff_with_its_overviews_and_mask(tmp_path, dtype, options):
    values = np.random.default_rng(1).integers(0, 5, (700, 1100)).astype(dtype)
    plain = write(tmp_path / "plain.tif", values, mask=values != 3)
    rasterio.shutil.copy(plain, tmp_path / "cog.tif", driver="COG", **options)
    assert_as_gdal_reads(tmp_path / "cog.tif")


@pytest.mark.parametrize("compress", ["lzw", "deflate", "zstd", "packbits"])
def test_one_value_throughout_is_not_taken_for_a_truncated_file(tmp_path, compress):
    values = np.ones((2000, 2000), "f8")
    file = write(tmp_path / "flat.tif", values, compress=compress, blockysize=2000)
    assert bfs01.read_grid(file).cost((0, 0), (0, 1999)) == 1999


@pytest.mark.parametrize("layout", [{}, {"tiled": True, "blockxsize": 16, "blockysize": 16}])
def test_fax_jpeg_and_half_precision(tmp_path, layout):
    bits = np.random.default_rng(2).integers(0, 2, (21, 37), "u1")
    assert_as_gdal_reads(write(tmp_path / "a.tif", bits, compress="ccittfax4", nbits=1, **layout))
    assert_as_gdal_reads(write(tmp_path / "b.tif", bits * 0 + 64, compress="jpeg", **layout))
    assert_as_gdal_reads(write(tmp_path / "c.tif", bits.astype("f4"), nbits=16, nodata=0, **layout))


@pytest.mark.parametrize("compress", ["lerc", "lzma"])
def test_another_codec_is_refused_with_the_cure(tmp_path, compress):
    with pytest.raises(ValueError, match="gdal_translate -co COMPRESS"):
        bfs01.read_grid(write(tmp_path / "rare.tif", WALL, compress=compress))


@pytest.mark.parametrize("driver", ["GTiff", "AAIGrid", "PNG"])
def test_a_mask_beside_any_raster_blocks(tmp_path, driver):
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=False):
        write(tmp_path / "other.tif", WALL, mask=WALL > 0)
    file = write(tmp_path / "wall.map", WALL, driver=driver)
    (tmp_path / "other.tif.msk").rename(tmp_path / "wall.map.msk")
    with rasterio.open(file) as raster:
        assert (raster.read_masks(1) > 0).tolist() == (WALL > 0).tolist()
    assert bfs01.read_grid(file).cost((0, 0), (0, 2)) == 6


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("nodata", [2147483647, 16777217, 4294967295])
def test_nodata_among_floats_is_as_near_as_gdal_has_it(tmp_path, dtype, nodata):
    values = np.rint(nodata * (1 - np.arange(12) * 1e-7))[None].astype(dtype)
    file = write(tmp_path / "near.tif", values, nodata=nodata)
    assert_as_gdal_reads(file)
    assert cells(bfs01.read_grid(file))[0, 0] == -1


def test_nodata_among_integers_is_exact(tmp_path):
    file = write(tmp_path / "exact.tif", np.array([[2**31 - 1, 2**31 - 2]], "i4"), nodata=2**31 - 1)
    assert cells(bfs01.read_grid(file)).tolist() == [[-1, 2**31 - 2]]


@pytest.mark.parametrize(
    "options", [{}, {"imagej": True}, {"compression": "zlib", "tile": (16, 16), "byteorder": ">"}]
)
def test_pages_are_layers(tmp_path, options):
    stack = np.zeros((5, 8, 8), "u2")
    stack[1:4] = 1
    tifffile.imwrite(tmp_path / "stack.tif", stack, **options)
    grid = bfs01.read_grid(tmp_path / "stack.tif")
    np.testing.assert_array_equal(cells(grid), stack)
    assert grid.cost((0, 0, 0), (4, 7, 7)) == 3


def test_pages_that_are_no_layers_are_said(tmp_path):
    file = tmp_path / "pages.tif"
    tifffile.imwrite(file, WALL)
    tifffile.imwrite(file, WALL[:2], append=True)
    with pytest.warns(UserWarning, match="another size"):
        assert bfs01.read_grid(file).shape == (3, 3)
    tifffile.imwrite(file, WALL.astype("f4"), append=True)
    with pytest.raises(ValueError, match="different types"):
        bfs01.read_grid(file)
    tifffile.imwrite(file, np.ones((5, 8, 8), "u1"), imagej=True, truncate=True)
    with pytest.warns(UserWarning, match="of 5 images, only 1"):
        bfs01.read_grid(file)


@pytest.mark.parametrize("options", [{}, {"profile": "baseline"}, {"driver": "AAIGrid"}])
def test_a_scale_and_an_offset_are_said(tmp_path, options):
    file = write(tmp_path / "scaled.dat", WALL * 10, **options)
    with rasterio.open(file) as raster:
        profile = raster.profile | options
    with rasterio.open(file, "w", **profile) as raster:
        raster.write(WALL * 10, 1)
        raster.scales, raster.offsets = [0.1], [2]
    with pytest.warns(UserWarning, match=r"scale 0\.1 and offset 2"):
        assert cells(bfs01.read_grid(file))[0, 0] == 10


@pytest.mark.parametrize("crs", [CRS.from_epsg(32612), CRS.from_epsg(4269), ALBERS])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("keys.tif", {}),
        ("esri.tif", {"geotiff_keys_flavor": "esri_pe"}),
        ("aux.tif", {"profile": "baseline"}),
        ("prj.asc", {"driver": "AAIGrid"}),
        ("aux.png", {"driver": "PNG"}),
    ],
)
def test_a_place_on_earth_reaches_a_geotiff(tmp_path, name, options, crs):
    file = write(tmp_path / name, WALL, crs=crs, **options)
    place = bfs01.read_grid(file).georeference
    bfs01.write_array(tmp_path / "out.tif", WALL, georeference=place)
    with rasterio.open(file) as source, rasterio.open(tmp_path / "out.tif") as out:
        assert out.transform == source.transform
        assert out.crs.to_dict() == source.crs.to_dict()


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("map.tif", {"profile": "baseline", "tfw": "yes"}),
        ("map.png", {"driver": "PNG", "worldfile": "yes"}),
    ],
)
def test_a_world_file_places_a_map(tmp_path, name, options):
    turned = Affine(30, 4, 500_000, 5, -20, 4_100_000)
    with rasterio.Env(GDAL_PAM_ENABLED=False):
        file = write(tmp_path / name, WALL, transform=turned, **options)
    assert bfs01.read_grid(file).georeference.transform == turned.to_gdal()


def test_control_points_are_said_to_be_lost(tmp_path):
    points = [rasterio.control.GroundControlPoint(*at, *at) for at in [(0, 0), (3, 0), (0, 3)]]
    file = write(tmp_path / "points.tif", WALL, transform=None, gcps=points)
    with pytest.warns(UserWarning, match="control points"):
        assert bfs01.read_grid(file).georeference is None


@pytest.mark.parametrize("header", ["null: 0\n", "null: none\n", ""])
def test_a_grass_grid(tmp_path, header):
    null = header[6:-1] or "*"
    rows = f"1 {null} 1\n1 {null} 1\n1 1 1\n"
    file = tmp_path / "grass.asc"
    file.write_text(f"north: 90\nsouth: 30\neast: 10\nwest: -20\nrows: 3\ncols: 3\n{header}{rows}")
    grid = bfs01.read_grid(file)
    assert grid.cost((0, 0), (0, 2)) == 6
    with rasterio.open(file) as raster:
        assert grid.georeference.transform == raster.transform.to_gdal()


def outcome(read):
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return cells(read()).tolist()
    except (TypeError, ValueError):
        return "refused"


@pytest.mark.parametrize("dtype", [*np.typecodes["All"].replace("O", ""), "i4,f4"])
@pytest.mark.parametrize("byte_order", "<>")
@pytest.mark.parametrize("order", "CF")
def test_npy_of_any_dtype_is_what_numpy_loads(tmp_path, dtype, byte_order, order):
    file, dtype = tmp_path / "array.npy", np.dtype(dtype).newbyteorder(byte_order)
    values = np.arange(24).reshape(2, 3, 4) * 5
    if dtype.kind == "b":
        # Pillow stores True as 255.
        values = values.astype("u1").view(bool)
    elif dtype.kind in "mM":
        dtype = np.dtype(f"{dtype.str}[s]")
    arrays = [values, values[1]]
    if dtype.kind == "f":
        arrays += [np.array([[0, last]], dtype) for last in (-0.0, -1, np.nan, np.inf, 0.5)]
        arrays += [np.array([[0, np.nextafter(dtype.type(1), dtype.type(2))]])]
    for array in arrays:
        np.save(file, array.astype(dtype, order=order))
        expected = outcome(lambda: bfs01.Grid(np.load(file)))
        assert outcome(lambda: bfs01.read_grid(file)) == expected


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA"])
@pytest.mark.parametrize("cols", [1, 13, 70_000])
def test_a_bmp_is_what_pillow_shows(tmp_path, mode, cols):
    greys = np.random.default_rng(3).integers(0, 256, (3, cols), "u1")
    Image.fromarray(greys).convert(mode).save(tmp_path / "picture.bmp")
    dark = np.array(Image.open(tmp_path / "picture.bmp").convert("L")) < 128
    np.testing.assert_array_equal(cells(bfs01.read_grid(tmp_path / "picture.bmp")), dark)
