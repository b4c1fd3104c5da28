"""Boards and a grid's presets, against a heap Dijkstra over moves that are listed one by one."""

import heapq
import io
import itertools
import pickle

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import bfs01
from bfs01 import Board, Grid, Step

SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def dijkstra(starts, moves):
    """The least (cost, steps) of each state. `moves` yields (state, cost, steps)."""
    best, heap = {}, [(0, 0, start) for start in starts]
    while heap:
        cost, steps, state = heapq.heappop(heap)
        if state not in best:
            best[state] = cost, steps
            for to, price, length in moves(state):
                heapq.heappush(heap, (cost + price, steps + length, to))
    return best


def moved(cell, offset, shape, wrap):
    to = [
        (at + by) % length if joins else at + by
        for at, by, length, joins in zip(cell, offset, shape, wrap, strict=True)
    ]
    return tuple(to) if all(0 <= at < n for at, n in zip(to, shape, strict=True)) else None


@pytest.mark.parametrize("seed", range(60))
def test_random_boards(seed):
    random = np.random.default_rng(seed)
    shape = tuple(random.choice([1, 3, 7, 8, 9, 17], 2).tolist())
    layers, wrap = int(random.choice([1, 2, 3])), tuple((random.random(2) < 0.4).tolist())
    dearest, farthest = (1, 2) if seed % 3 else (5, 11)

    def maybe(value):
        return value if random.random() < 0.5 else None

    def state():
        return tuple(random.integers((layers, *shape)).tolist())

    def public(state):
        return state[layers == 1 :]

    steps = [
        Step(
            tuple(random.integers(-farthest, farthest + 1, 2).tolist()),
            int(random.integers(dearest + 1)),
            leave=maybe(random.random(shape) < 0.7),
            enter=maybe(random.random(shape) < 0.7),
            layer=maybe(int(random.integers(layers))),
            to_layer=maybe(int(random.integers(layers))),
        )
        for _ in range(8)
    ]
    links = [(state(), state(), int(random.integers(dearest + 1))) for _ in range(seed % 4)]
    links = [link for link in links if link[0][1:] != link[1][1:]]

    def moves(state):
        layer, cell = state[0], state[1:]
        for step in steps:
            to = moved(cell, step.offset, shape, wrap)
            if to is None or step.layer not in (None, layer):
                continue
            if (step.leave is None or step.leave[cell]) and (step.enter is None or step.enter[to]):
                onto = layer if step.to_layer is None else step.to_layer
                yield (onto, *to), step.cost, step.offset != (0, 0)
        yield from ((to, cost, 1) for source, to, cost in links if source == state)

    portals = [(public(source), public(to), cost) for source, to, cost in links]
    board = Board(shape, steps, layers=layers, wrap=wrap, links=portals)
    board = pickle.loads(pickle.dumps(board)) if seed % 2 else board
    source = state()
    best = dijkstra([source], moves)
    expected = np.full((layers, *shape), -1)
    for reached, (cost, _) in best.items():
        expected[reached] = cost
    found = board.distances(public(source), verify=True)
    np.testing.assert_array_equal(found, expected.reshape(board.shape))

    for cell in [state()[1:], max(best, key=best.get)[1:]]:
        least = min((best[end] for end in best if end[1:] == cell), default=None)
        path = board.path(public(source), cell, verify=True)
        assert (path and (path.cost, path.steps)) == least
        assert board.cost(public(source), cell) == (least and least[0])


def test_bare_cells_and_flat_masks_are_in_every_layer():
    board = Board((1, 4), [Step((0, 1), 1, layer=0), Step((0, -1), 1, layer=1)], layers=2)
    mask = np.array([[False, True, False, False]])
    expected = [[[-1, 0, 1, 2]], [[1, 0, -1, -1]]]
    for source in [(0, 1), [(0, 1)], np.array([[0, 1]]), mask, np.stack([mask, mask])]:
        assert board.distances(source).tolist() == expected
    assert board.distances(mask, start_costs=[5])[1, 0, 0] == 6
    assert board.nearest([(0, 0, 3), (0, 1)]).tolist() == [[[-1, 1, 1, 0]], [[1, 1, -1, -1]]]
    assert board.costs([((0, 1), (0, 3)), ((0, 1), (0, 0))]).tolist() == [2, 1]
    assert board.corridor((0, 1), (0, 0)).tolist() == [[[0, 0, 0, 0]], [[1, 1, 0, 0]]]
    assert board.explain((0, 0, 1), (0, 2))[-1] == bfs01.Event("found", (0, 0, 2), 1)
    assert board.cost((0, 1), board.border()) == 0


@pytest.mark.parametrize(
    ("steps", "options", "error", "message"),
    [
        (
            [Step((0, 1), 0, leave=np.ones((3, 2), bool))],
            {},
            ValueError,
            r"steps\[0\].leave has shape",
        ),
        ([Step((0, 1), 0, enter=np.ones((2, 3)))], {}, TypeError, "boolean"),
        ([Step((0, 1), 0, to_layer=2)], {"layers": 2}, ValueError, "to_layer is 2"),
        ([Step((0, 1), -1)], {}, ValueError, "negative"),
        ([Step(1, 1)], {}, TypeError, r"\(rows, columns\)"),
        ([((0, 1), 1)], {}, TypeError, "not a bfs01.Step"),
        ([], {"layers": 10**9}, bfs01.TooLargeError, "layers"),
        ([Step((0, 1), 1)] * (2**20 + 1), {}, bfs01.TooLargeError, "steps"),
        ([], {"wrap": "rows"}, TypeError, "wrap is a bool"),
        ([], {"links": [((0, 0), (5, 5), 1)]}, bfs01.OutOfBoundsError, r"\(5, 5\)"),
    ],
)
def test_what_is_no_board_is_refused(steps, options, error, message):
    with pytest.raises(error, match=message):
        Board((2, 3), steps, **options)


def hex_offsets(kind, row, col):
    """By way of axial coordinates, in which every cell has the same six neighbours."""
    shift = {"odd": lambda n: n // 2, "even": lambda n: (n + 1) // 2, "axial": lambda n: 0}
    shift = shift[kind.partition("-")[0]]
    if kind.endswith("q"):
        return [(dr + shift(col + dc) - shift(col), dc) for dr, dc in hex_offsets("axial", 0, 0)]
    return [(dr, dc + shift(row + dr) - shift(row)) for dr, dc in [*SIDES, (-1, 1), (1, -1)]]


KNIGHT = {(1, 2): 0, (2, 1): 1, (-1, -2): 3, (0, -1): 1, (-2, 1): 0}
PRESETS = [
    *({"hex": kind} for kind in ("odd-r", "even-r", "odd-q", "even-q", "axial")),
    {"hex": "odd-r", "wrap": True},
    {"wrap": True},
    {"wrap": (False, True), "turn_cost": 2},
    {"moves": KNIGHT},
    {"moves": KNIGHT, "wrap": (True, False), "turn_cost": 1},
    {"turn_cost": 1},
    {"pay_for": "arrows"},
    {"pay_for": "arrows", "wrap": True},
]


@pytest.mark.parametrize("dearest", [1, 6])
@pytest.mark.parametrize("options", PRESETS, ids=str)
def test_presets(options, dearest, tmp_path):
    random, shape = np.random.default_rng(dearest), (10, 13)
    blocked = random.random(shape) < 0.15
    blocked[4, 4] = False
    arrows = dict(zip(">v<^", SIDES, strict=True)) if "pay_for" in options else None
    cells = (
        random.choice(list("^>v<."), shape) if arrows else random.integers(0, dearest + 1, shape)
    )
    wrap = np.broadcast_to(options.get("wrap", False), 2)

    def moves(state):
        cell, heading = state[:2], state[2:]
        offsets = hex_offsets(options["hex"], *cell) if "hex" in options else SIDES
        for offset, cost in options.get("moves", dict.fromkeys(offsets, 0)).items():
            to = moved(cell, offset, shape, wrap)
            if to and not blocked[to]:
                cost += arrows.get(cells[cell]) != offset if arrows else cells[to]
                turn = options.get("turn_cost", 0) * (heading not in ((), offset))
                yield (*to, *offset), cost + turn, 1

    best = {}
    for state, least in dijkstra([(4, 4)], moves).items():
        best.setdefault(state[:2], least)
    expected = [best.get(cell, [-1])[0] for cell in itertools.product(*map(range, shape))]

    built = Grid(cells, blocked=blocked, **options)
    rows = np.where(blocked, "#", cells.astype(str))
    (tmp_path / "map.txt").write_text("\n".join(map("".join, rows)))
    costs = {"#": None} | ({} if arrows else {str(n): n for n in range(dearest + 1)})
    read = bfs01.read_grid(tmp_path / "map.txt", costs=costs, **options)
    for grid in (built, read, pickle.loads(pickle.dumps(built))):
        assert grid.distances((4, 4), verify=True).ravel().tolist() == expected
        path = grid.path((4, 4), far := max(best, key=best.get), verify=True)
        assert (path.cost, path.steps) == best[far]
        assert grid.to_numpy().tolist() == np.ma.masked_array(cells, blocked).tolist()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hex": "odd-r", "neighbors": 8}, "hex.*neighbo|neighbo.*hex"),
        ({"hex": "odd-r", "moves": KNIGHT}, "hex.*moves|moves.*hex"),
        ({"turn_cost": 1, "pay_for": "turns"}, "turn.cost"),
        ({"hex": "pointy"}, "odd-r"),
        ({"pay_for": "arrows"}, r"characters \^ > v <"),
    ],
)
def test_options_that_do_not_go_together_are_named(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        Grid(np.zeros((4, 4), int), **options)


def test_a_cell_that_is_no_arrow_is_located():
    with pytest.raises(ValueError, match=r"cell \(0, 1\) holds '#'"):
        Grid([[">", "#"]], pay_for="arrows")


def test_turns_points_to_turn_cost():
    with pytest.raises(ValueError, match="turn_cost="):
        Grid([[1, 0]], pay_for="turns").cost((0, 0), (0, 1))


@pytest.mark.parametrize(
    "space",
    [
        Grid(np.eye(6)),
        Grid(np.eye(6), hex="odd-r"),
        Board((6, 6), [Step(side, 1) for side in SIDES], layers=2),
    ],
    ids=["grid", "hexes", "board"],
)
def test_pictures_are_arrays_and_show_what_is_asked(space):
    one, other = space.path((0, 1), (5, 0)), space.path((0, 5), (5, 4))
    pictures = [
        space.picture(longest_side=200, **options)
        for options in (
            {},
            {"path": one},
            {"path": [one, None, other]},
            {"sources": (0, 1), "targets": [(5, 0)]},
            {"distances": space.distances((0, 1))},
        )
    ]
    assert len({picture.png for picture in pictures}) == len(pictures)
    shown = Figure().subplots().imshow(pictures[2]).get_array()
    np.testing.assert_array_equal(shown, Image.open(io.BytesIO(pictures[2].png)).convert("RGB"))
