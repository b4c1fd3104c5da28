"""Verbs that every space shares: checks that fail, masks of ends, and the lazy search."""

import itertools

import numpy as np
import pytest

import bfs01


def moves(n):
    return [(m, cost) for m, cost in [(n - 1, 1), (n + 1, 1), (2 * n, 0)] if 0 <= m <= 100]


def test_a_search_can_be_verified():
    assert bfs01.search(5, moves, lambda n: n == 17, verify=True).cost == 2
    assert bfs01.search(5, moves, lambda n: n < 0, verify=True) is None


@pytest.mark.parametrize(
    ("at_first", "later"),
    [
        ([("goal", 1)], [("goal", 0)]),
        ([("goal", 1)], []),
        ([], [("goal", 1)]),
        ([("goal", 2)], [("goal", 2), ("other goal", 1)]),
    ],
    ids=["cheaper", "gone", "new", "nearer goal"],
)
def test_moves_that_change_their_answers_are_unverified(at_first, later):
    answers = itertools.chain([at_first], itertools.repeat(later))

    def fickle(state):
        return next(answers) if state == "start" else []

    with pytest.raises(bfs01.UnverifiedError, match="verification failed"):
        bfs01.search("start", fickle, lambda state: "goal" in state, verify=True)


def test_reach_is_lazy_and_in_order():
    asked = []
    numbers = bfs01.reach(0, lambda n: asked.append(n) or [(n + 1, n % 2)])
    assert asked == []
    assert list(itertools.islice(numbers, 4)) == [(0, 0), (1, 0), (2, 1), (3, 1)]
    assert len(asked) <= 4
    assert dict(bfs01.reach(5, moves)) == bfs01.Line(range=(0, 100)).distances(5)


def test_reach_passes_on_errors_and_limits():
    with pytest.raises(ZeroDivisionError):
        list(bfs01.reach(3, lambda n: [(n - 1, 6 // n)]))
    with pytest.raises(bfs01.StateLimitError):
        list(bfs01.reach(0, lambda n: [(n + 1, 1)], max_states=50))


def test_the_line_has_nearest_and_corridor():
    line = bfs01.Line({"+1": 1}, range=(0, 6))
    assert line.nearest([5, 3]) == {3: 1, 4: 1, 5: 0, 6: 0}
    assert bfs01.Line(range=(0, 20)).corridor(3, 13) == [3, 6, 12, 13]
    assert line.corridor(3, 1) is None


@pytest.mark.parametrize("options", [{}, {"neighbors": 8}, {"pay_for": "borders"}])
@pytest.mark.parametrize(("shape", "dearest"), [((7, 9), 1), ((65, 63), 1), ((20, 13), 9)])
def test_a_mask_means_what_its_list_means(shape, dearest, options):
    random = np.random.default_rng(4)
    grid = bfs01.Grid(random.integers(0, dearest + 1, shape), **options)
    sources, targets = np.asfortranarray(random.random((2, *shape)) < 0.06)
    cells = np.argwhere(sources), np.argwhere(targets)
    for start_costs in (None, 3, random.integers(0, 4, len(cells[0]))):
        given = {"start_costs": start_costs}
        for verb in (grid.distances, grid.nearest):
            np.testing.assert_array_equal(verb(sources, **given), verb(cells[0], **given))
        by_mask, by_list = (
            grid.path(sources, targets, verify=True, **given),
            grid.path(*cells, **given),
        )
        assert (by_mask.cost, by_mask.steps) == (by_list.cost, by_list.steps)


def test_an_accent_in_a_file_is_found_however_it_is_typed(tmp_path):
    (tmp_path / "edges.txt").write_text("Zu\u0308rich Bern 1\nBern Sion 1\n", encoding="utf-8")
    network = bfs01.read_graph(tmp_path / "edges.txt")
    assert network.cost("Zu\u0308rich", "Sion") == network.cost(["Z\u00fcrich"], "Sion") == 2
