"""What may be replaced, and results as variables of a group."""

import os

import dask.array as da
import numpy as np
import pytest
import rasterio
import rioxarray
import xarray as xr
import zarr
from rasterio.transform import Affine
from zarr.storage import MemoryStore, ZipStore

import bfs01
import bfs01.dask

pytestmark = pytest.mark.filterwarnings("ignore:Consolidated metadata is currently not part")

COSTS = np.random.default_rng(3).random((40, 50)) < 0.6
LAZY = da.from_array(COSTS, chunks=(20, 30))
EXPECTED = bfs01.Grid(COSTS).distances((0, 0))
HOLES = np.eye(40, 50, k=5, dtype=bool)
TRANSFORM = Affine(30, 0, 500_000, 0, -30, 4_000_000)


@pytest.fixture
def store(tmp_path):
    return tmp_path / "out.zarr"


@pytest.fixture
def cover(tmp_path):
    """A GeoTIFF with NoData, as rioxarray opens it."""
    file, place = tmp_path / "cover.tif", {"crs": "EPSG:32612", "transform": TRANSFORM}
    with rasterio.open(file, "w", "GTiff", 50, 40, 1, dtype="uint8", nodata=255, **place) as out:
        out.write(np.where(HOLES, 255, COSTS).astype(np.uint8), 1)
    return rioxarray.open_rasterio(file, chunks=30).squeeze("band")


def check(found, expected):
    np.testing.assert_array_equal(np.asarray(found), expected, strict=True)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("local", [True, False])
def test_a_store_is_overwritten_only_when_asked(store, local):
    store = store if local else MemoryStore()
    first = bfs01.dask.distances(LAZY, (0, 0), store=store)
    with pytest.raises(FileExistsError, match="overwrite=True"):
        bfs01.dask.distances(LAZY, (9, 9), store=store)
    check(first, EXPECTED)
    second = bfs01.dask.distances(LAZY, (9, 9), store=store, max_cost=1, overwrite=True)
    check(second, bfs01.Grid(COSTS).distances((9, 9), max_cost=1))


def test_the_input_may_be_overwritten(store):
    LAZY.to_zarr(store)
    check(bfs01.dask.distances(da.from_zarr(store), (0, 0), store=store, overwrite=True), EXPECTED)


def test_a_folder_of_other_files_is_never_overwritten(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(FileExistsError, match="no Zarr store"):
        bfs01.dask.distances(LAZY, (0, 0), store=tmp_path, overwrite=True)
    assert os.listdir(tmp_path) == ["thesis.txt"]


def test_a_url_as_the_store():
    check(bfs01.dask.distances(LAZY, (0, 0), store="memory://out.zarr", overwrite=True), EXPECTED)


@pytest.mark.parametrize("zarr_format", [2, 3])
@pytest.mark.parametrize("scheme", ["", "local://"])
def test_a_group_is_never_overwritten(store, zarr_format, scheme):
    group = zarr.create_group(store, zarr_format=zarr_format)
    group.create_array("costs", data=COSTS)
    group.create_group("inner").create_array("more", data=COSTS)
    costs, before = da.from_zarr(store / "costs"), contents(store)
    for variable, cure in ((None, "pass variable="), ("inner", "another name")):
        with pytest.raises(FileExistsError, match=f"is a Zarr group.*{cure}"):
            bfs01.dask.distances(
                costs, (0, 0), store=f"{scheme}{store}", overwrite=True, variable=variable
            )
    assert contents(store) == before


@pytest.mark.parametrize("mode", ["w", "a", "r"])
def test_a_zip_store_is_refused(tmp_path, mode):
    with pytest.raises(ValueError, match=r"ZipStore can't take the result.*zip that afterwards"):
        bfs01.dask.distances(LAZY, (0, 0), store=ZipStore(tmp_path / "out.zip", mode=mode))
    assert os.listdir(tmp_path) == []


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
@pytest.mark.parametrize("verb", ["distances", "nearest"])
@pytest.mark.parametrize("local", [True, False])
def test_a_variable_becomes_a_geotiff_with_its_place_and_no_data(cover, store, verb, local):
    file, sources = store.with_suffix(".tif"), [(0, 0), (39, 49)]
    store = store if local else MemoryStore()
    expected = getattr(bfs01.Grid(COSTS, blocked=HOLES), verb)(sources)
    returned = getattr(bfs01.dask, verb)(cover, sources, store=store, variable="found")
    opened = xr.open_zarr(store)
    assert (list(opened), returned.name) == (["found"], "found")
    xr.testing.assert_equal(opened.found, returned.where(returned >= 0))
    for result in (returned, opened.found, xr.open_zarr(store, decode_coords="all").found):
        result.rio.to_raster(file)
        with rasterio.open(file) as written:
            assert (written.crs.to_epsg(), written.transform) == (32612, TRANSFORM)
            assert written.nodata == -1
            check(written.read(1), expected)


@pytest.mark.parametrize("zarr_format", [2, 3])
@pytest.mark.parametrize("consolidated", [True, False])
def test_a_variable_joins_its_input_in_a_group(cover, store, zarr_format, consolidated):
    dataset = cover.to_dataset(name="cover").assign_attrs(title="mine")
    dataset.to_zarr(store, zarr_format=zarr_format, consolidated=consolidated)
    before, names = xr.open_zarr(store, consolidated=consolidated).load(), os.listdir(store)
    costs = xr.open_zarr(store, consolidated=consolidated).cover

    bfs01.dask.distances(costs, (9, 9), store=store, variable="far")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        bfs01.dask.distances(costs, (0, 0), store=store, variable="far")
    bfs01.dask.distances(costs, (0, 0), store=store, variable="far", overwrite=True, max_cost=5)

    after = xr.open_zarr(store, consolidated=consolidated)
    xr.testing.assert_identical(after.drop_vars("far"), before)
    expected = bfs01.Grid(COSTS, blocked=HOLES).distances((0, 0), max_cost=5)
    np.testing.assert_array_equal(after.far, np.where(expected < 0, np.nan, expected))
    assert sorted(os.listdir(store)) == sorted([*names, "far"])
    assert xr.open_zarr(store, consolidated=consolidated, decode_coords="all").far.rio.crs == 32612


def test_variables_without_coordinates(store):
    check(bfs01.dask.distances(LAZY, (0, 0), store=store, variable="far"), EXPECTED)
    bfs01.dask.nearest(LAZY, (0, 0), store=store, variable="who")
    opened = xr.open_zarr(store, mask_and_scale=False)
    assert (sorted(opened), opened.far.dims) == (["far", "who"], ("y", "x"))
    check(opened.far, EXPECTED)


def test_coordinates_of_any_kind(store):
    days = np.datetime64("2020-01-01", "ns") + np.arange(40) * np.timedelta64(1, "D")
    coords = {"day": days, "depth": ("cell", da.arange(50) / 2), "both": (("day", "cell"), COSTS)}
    costs = xr.DataArray(LAZY, coords, ("day", "cell"))
    for variable in ("first", "second"):
        found = bfs01.dask.distances(costs, (0, 0), store=store, variable=variable)
        xr.testing.assert_equal(xr.open_zarr(store)[variable], found.drop_vars("both"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda cover: cover[::-1], "coordinate y"),
        (lambda cover: cover.rio.write_crs(32613), "coordinate spatial_ref"),
        (lambda cover: cover.data[1:], "y is 40 long"),
    ],
)
def test_a_group_of_another_place_is_refused(cover, store, change, message):
    cover.to_dataset(name="cover").to_zarr(store)
    before = contents(store)
    with pytest.raises(ValueError, match=message):
        bfs01.dask.distances(change(cover), (0, 0), store=store, variable="far", overwrite=True)
    assert contents(store) == before


@pytest.mark.parametrize("name", ["", "..", "a/b", "zarr.json", ".zattrs", "x", "spatial_ref", 3])
def test_a_bad_name_is_refused(cover, store, name):
    with pytest.raises((ValueError, TypeError), match="variable"):
        bfs01.dask.distances(cover, (0, 0), store=store, variable=name, overwrite=True)
    assert not store.exists()


def test_a_variable_needs_a_group_or_nothing(store):
    LAZY.to_zarr(store)
    with pytest.raises(FileExistsError, match="bare Zarr array"):
        bfs01.dask.distances(LAZY, (0, 0), store=store, variable="far", overwrite=True)
    with pytest.raises(FileExistsError, match="no Zarr store"):
        bfs01.dask.distances(LAZY, (0, 0), store=store.parent, variable="far", overwrite=True)
