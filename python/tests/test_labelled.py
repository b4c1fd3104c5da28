"""An array of xarray's, rioxarray's or Dask's means here what it means there."""

import pickle

import dask.array as da
import numpy as np
import pandas as pd
import pytest
import rasterio
import rioxarray
import xarray as xr
from rasterio.transform import Affine

import bfs01
import bfs01.dask

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "ignore::PendingDeprecationWarning")

TRANSFORM = Affine(30, 0, 500_000, 0, -30, 4_000_000)
COSTS = np.random.default_rng(3).integers(0, 4, (6, 6))
HOLES = np.eye(6, k=2, dtype=bool)
SOURCES = np.arange(36).reshape(6, 6) == 6
EXPECTED = bfs01.Grid(COSTS, blocked=HOLES).distances(SOURCES)
ALBERS = "+proj=aea +lat_1=20 +lat_2=61 +lat_0=41 +lon_0=-97 +datum=WGS84"


def raster(folder, values=COSTS, crs="EPSG:32633", transform=TRANSFORM, **options):
    file = folder / "raster.tif"
    height, width = values.shape
    with rasterio.open(
        file, "w", "GTiff", width, height, 1, crs, transform, values.dtype, **options
    ) as out:
        out.write(values, 1)
    return file


def labelled(values, **attributes):
    coordinates = {"y": np.linspace(50.5, 50, 6), "x": np.linspace(7, 7.5, 6)}
    return xr.DataArray(values, coordinates, attrs=attributes)


@pytest.mark.parametrize(
    "how", [{}, {"masked": True}, {"chunks": 4}, {"masked": True, "chunks": 4}]
)
@pytest.mark.parametrize(
    ("dtype", "no_data"),
    [("u1", 255), ("i2", -9999), ("f4", np.nan), ("f4", 2147483647), ("f4", -3.4e38), ("f8", 0.1)],
)
def test_rioxarrays_no_data_is_blocked(tmp_path, dtype, no_data, how):
    file = raster(tmp_path, np.where(HOLES, no_data, COSTS).astype(dtype), nodata=no_data)
    costs = rioxarray.open_rasterio(file, **how).squeeze("band")
    np.testing.assert_array_equal(bfs01.Grid(costs).distances(SOURCES), EXPECTED)
    if "chunks" in how:
        found = bfs01.dask.distances(costs, SOURCES, store=tmp_path / "out.zarr")
        np.testing.assert_array_equal(found, EXPECTED)


@pytest.mark.parametrize(
    "attributes", [{"missing_value": [8, 9]}, {"nodata": 9}, {"nodatavals": (9.0,)}]
)
def test_other_names_for_no_data(attributes):
    grid = bfs01.Grid(labelled(np.where(HOLES, 9, COSTS), **attributes))
    np.testing.assert_array_equal(grid.to_numpy().mask, HOLES)


def test_no_data_that_arithmetic_handed_down():
    walls = labelled(COSTS > 1, _FillValue=0)
    assert not bfs01.Grid(walls).to_numpy().mask.any()
    with pytest.warns(UserWarning, match="0 means no data"):
        bfs01.Grid(walls.astype(np.uint8, keep_attrs=True))
    burnt_in = labelled(HOLES.astype(np.uint8), _FillValue=0)
    np.testing.assert_array_equal(bfs01.Grid(COSTS, blocked=burnt_in).to_numpy().mask, HOLES)


def test_a_scale_factor_that_was_not_applied_is_said():
    with pytest.warns(UserWarning, match=r"scale_factor 0\.1") as caught:
        bfs01.Grid(labelled(COSTS, scale_factor=0.1))
    assert caught[0].filename == __file__


REARRANGED = {
    "flipped": lambda mask: mask.sortby("y"),
    "transposed": lambda mask: mask.T,
    "both": lambda mask: mask[::-1, ::-1].T,
    "shuffled": lambda mask: mask.isel(x=[3, 1, 0, 5, 4, 2]),
    "single precision": lambda mask: mask.assign_coords(y=mask.y.astype("f4"))[::-1],
    "renamed": lambda mask: mask.rename(y="lat", x="lon")[::-1],
    "lazy": lambda mask: mask[::-1].chunk(2),
}


@pytest.mark.parametrize("rearranged", REARRANGED.values(), ids=REARRANGED)
def test_masks_are_lined_up_by_their_coordinates(rearranged):
    built = bfs01.Grid(labelled(COSTS), blocked=rearranged(labelled(HOLES)))
    for grid in (built, pickle.loads(pickle.dumps(built))):
        mask = rearranged(labelled(SOURCES))
        np.testing.assert_array_equal(grid.distances(mask), EXPECTED)
        assert grid.path((5, 5), mask).nodes[-1] == (1, 0)


def test_a_mask_of_another_place_is_refused():
    elsewhere = labelled(SOURCES).assign_coords(x=lambda mask: mask.x + 0.1)
    with pytest.raises(ValueError, match="differ in their x coordinates"):
        bfs01.Grid(labelled(COSTS)).distances(elsewhere)
    with pytest.raises(ValueError, match="blocked and the grid differ"):
        bfs01.Grid(labelled(COSTS), blocked=elsewhere)


def test_a_map_from_a_file_lines_masks_up_with_its_georeference(tmp_path):
    file = raster(tmp_path, COSTS.astype("u1"))
    mask = rioxarray.open_rasterio(file).squeeze("band").copy(data=SOURCES).sortby("y")
    assert bfs01.read_grid(file).path(mask, (5, 5)).nodes[0] == (1, 0)


def test_data_frames_are_lined_up_by_their_labels():
    def frame(values):
        return pd.DataFrame(values, list("abcdef"), list("uvwxyz"))

    grid = bfs01.Grid(frame(COSTS), blocked=frame(HOLES).iloc[::-1])
    np.testing.assert_array_equal(grid.distances(frame(SOURCES).iloc[:, ::-1]), EXPECTED)


def test_a_masked_dask_array_keeps_its_mask(tmp_path):
    costs = da.ma.masked_array(da.from_array(COSTS, chunks=4), HOLES)
    sources = da.ma.masked_array(da.from_array(SOURCES | HOLES, chunks=4), HOLES)
    np.testing.assert_array_equal(bfs01.Grid(costs).distances(sources), EXPECTED)
    found = bfs01.dask.distances(costs, sources, store=tmp_path / "out.zarr")
    np.testing.assert_array_equal(found, EXPECTED)


def test_a_lazy_array_past_the_limit_is_not_computed():
    with pytest.raises(bfs01.TooLargeError):
        bfs01.Grid(da.zeros((10**6, 10**6), chunks=10**5))


PLACES = {
    "dataset": lambda dataset: dataset,
    "profile": lambda dataset: dataset.profile,
    "array": lambda dataset: rioxarray.open_rasterio(dataset.name),
    "accessor": lambda dataset: rioxarray.open_rasterio(dataset.name).rio,
}


@pytest.mark.parametrize("place", PLACES.values(), ids=PLACES)
@pytest.mark.parametrize(
    ("crs", "transform"),
    [
        ("EPSG:32633", TRANSFORM),
        ("EPSG:4326", Affine(0.1, 0, 7, 0, 0.1, 50)),
        (ALBERS, Affine(30, 4, 500, 3, -30, 900)),
        (None, TRANSFORM),
    ],
)
def test_write_array_keeps_a_foreign_georeference(tmp_path, place, crs, transform):
    with rasterio.open(raster(tmp_path, COSTS.astype("u1"), crs, transform)) as source:
        bfs01.write_array(tmp_path / "out.tif", EXPECTED, georeference=place(source))
        with rasterio.open(tmp_path / "out.tif") as written:
            assert written.crs == source.crs
            assert written.transform.almost_equals(source.transform)
            np.testing.assert_array_equal(written.read(1), EXPECTED)
            np.testing.assert_array_equal(written.read_masks(1) == 0, EXPECTED < 0)


def test_write_array_follows_an_array_that_was_cut_and_flipped(tmp_path):
    file = raster(tmp_path, np.where(HOLES, 255, COSTS).astype("u1"), nodata=255)
    part = rioxarray.open_rasterio(file)[:, ::-2, 1:]
    bfs01.write_array(tmp_path / "out.tif", part)
    written = rioxarray.open_rasterio(tmp_path / "out.tif", masked=True)
    xr.testing.assert_allclose(
        written.drop_vars("spatial_ref"), part.where(part != 255).drop_vars("spatial_ref")
    )


def test_write_array_takes_a_bare_transform_and_refuses_what_does_not_fit(tmp_path):
    bfs01.write_array(tmp_path / "out.asc", EXPECTED, georeference=TRANSFORM)
    with rasterio.open(tmp_path / "out.asc") as written:
        assert written.transform == TRANSFORM
        with pytest.raises(ValueError, match=r"shape \(5, 6\), but the map has \(6, 6\)"):
            bfs01.write_array(tmp_path / "bad.tif", EXPECTED[1:], georeference=written)
    with pytest.raises(TypeError, match="rasterio dataset"):
        bfs01.write_array(tmp_path / "bad.tif", EXPECTED, georeference=(0, 1, 0, 0, 0, -1))
