import gzip
import json
import pickle

import numpy as np
import pytest

import bfs01

RASTER = """ncols 3
nrows 2
xllcorner 100
yllcorner 200
cellsize 10
NODATA_value -9999
0 -9999 0
0 25 0
"""


@pytest.fixture
def file(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_a_warning_names_keywords_not_flags(tmp_path):
    (tmp_path / "edges").write_text("4 2\n1 2\n2 3\n")
    with pytest.warns(UserWarning, match="give header=True$"):
        bfs01.read_graph(tmp_path / "edges")


def test_a_drawn_map(file):
    maze = bfs01.read_grid(file("maze.txt", "S#.x\n.#.G\n"), costs={"x": "blocked"}, locate=["#"])
    for grid in (maze, pickle.loads(pickle.dumps(maze))):
        assert (grid.starts, grid.goals) == ([(0, 0)], [(1, 3)])
        assert grid.located == {"#": [(0, 1), (1, 1)]}
        assert grid.distances(grid.starts).tolist() == [[0, 1, 1, -1], [0, 1, 1, 1]]


def test_a_raster_keeps_its_place(file, tmp_path):
    read = bfs01.read_grid(file("cover.asc", RASTER), costs={"20..29": 1, "other": 0})
    raster = pickle.loads(pickle.dumps(read))
    place = raster.georeference
    assert place.transform == (100, 10, 0, 220, 0, -10)
    assert (place.cell_at(125, 215), place.center((0, 2))) == ((0, 2), (125, 215))
    with pytest.raises(bfs01.OutOfBoundsError):
        place.cell_at(0, 0)

    distances = raster.distances((0, 0))
    for name in ("out.asc", "out.tif"):
        bfs01.write_array(tmp_path / name, distances, georeference=place)
        written = bfs01.read_grid(tmp_path / name)
        assert written.to_numpy().tolist() == [[0, None, 1], [0, 1, 1]]
        assert written.georeference.transform == place.transform

    raster.write_geojson(tmp_path / "path.json", raster.path((1, 0), (1, 2)))
    line = json.loads((tmp_path / "path.json").read_text())["features"][0]["geometry"]
    assert (line["coordinates"][0], line["coordinates"][-1]) == ([105, 205], [125, 205])


@pytest.mark.parametrize("dtype", [bool, np.int8, np.int32, np.uint32, ">i8"])
def test_arrays_are_written(tmp_path, dtype):
    array = np.eye(2, 3, dtype=dtype).T
    bfs01.write_array(tmp_path / "out.npy", array)
    np.testing.assert_array_equal(np.load(tmp_path / "out.npy"), array)


def test_an_edge_list(file):
    table = file("roads.csv", "km;a;b\n300;007;7\n100;7;x\n")
    read = bfs01.read_graph(table, columns=("a", 3), paid_if="km>200", directed=False)
    for graph in (read, pickle.loads(pickle.dumps(read))):
        assert graph.path("x", "007").paid == [("7", "007", 1)]
        assert graph.notes == read.notes != []


def test_file_errors_are_pythons(file, tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        bfs01.read_graph(tmp_path / "missing.csv")
    assert caught.value.filename == str(tmp_path / "missing.csv")
    with pytest.raises(ValueError, match=r"bad\.txt:2:5: .*negative"):
        bfs01.read_graph(file("bad.txt", "0 1 1\n1 2 -1\n"))
    with pytest.raises(ValueError, match=r"map\.txt:1:2: .*costs="):
        bfs01.read_grid(file("map.txt", ".x#\n..#\n"))
    with pytest.raises(ValueError, match="one character"):
        bfs01.read_graph(tmp_path / "bad.txt", separator=", ")
    with pytest.raises(bfs01.TooLargeError, match="max_cells"):
        bfs01.read_grid(file("cover.asc", RASTER), max_cells=5)
    with pytest.raises(ValueError, match=r"\.npy, \.csv"):
        bfs01.write_array(tmp_path / "out.doc", [[1]])
    (tmp_path / "edges.gz").write_bytes(gzip.compress(b"0 1\n" * 100_000))
    with pytest.raises(bfs01.TooLargeError, match="max_unzipped"):
        bfs01.read_graph(tmp_path / "edges.gz", max_unzipped=1000)


@pytest.mark.parametrize(
    ("name", "options", "cost", "steps"),
    [
        ("movingai/random512-40-0.map", {}, 180, 1288),
        ("images/braid200.png", {}, 3, 856),
        ("raster/nlcd.tif", {"costs": {4: 1, "other": 0}}, 29, 2590),
    ],
)
def test_real_maps(data, name, options, cost, steps):
    grid = bfs01.read_grid(data / name, **options)
    path = grid.path((0, 0), (grid.shape[0] - 1, grid.shape[1] - 1))
    assert (path.cost, path.steps) == (cost, steps)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("name", "options", "ends", "cost", "steps"),
    [
        ("dimacs/rome99.gr", {}, "1 3353", 30305, 36),
        ("dimacs/rome99.gr", {"paid_if": "weight>200"}, "1 3353", 20, 32),
        ("snap/Wiki-Vote.txt", {"pay_for": "reversals"}, "8297 4", 2, 3),
        (
            "csv/london.connections.csv",
            {"directed": False, "pay_for": "changes:line"},
            "6 19",
            2,
            33,
        ),
        (
            "csv/openflights-routes.dat",
            {"columns": (3, 5), "pay_for": "changes:1"},
            "GKA USH",
            1,
            5,
        ),
    ],
)
def test_real_graphs(data, name, options, ends, cost, steps):
    path = bfs01.read_graph(data / name, **options).path(*ends.split())
    assert (path.cost, path.steps) == (cost, steps)
