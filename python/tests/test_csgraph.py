"""`bfs01.csgraph.dijkstra` against SciPy itself."""

import inspect

import numpy as np
import pytest
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import dijkstra as theirs

from bfs01.csgraph import dijkstra as ours
from reference import largest_costs, random_costs, randoms

FORMS = ["coo", "csr", "csc", "lil", "dok", "bsr", "dia", "unsummed", "dense", "lists", "masked"]
CHAIN = np.array([[0, 1, 0], [0, 0, 2], [0, 0, 0]])


def random_matrix(random, form, largest):
    nodes, edges = random.integers(1, 12), random.integers(0, 40)
    rows, cols = np.sort(random.integers(0, nodes, edges)), random.integers(0, nodes, edges)
    # Duplicates add up, and their sum must stay a valid cost.
    weights = random_costs(random, edges, min(largest, 2**26)).astype(random.choice(["f8", "i8"]))
    matrix = scipy.sparse.coo_array((weights, (rows, cols)), shape=(nodes, nodes))
    if form == "unsummed":
        offsets = rows.searchsorted(np.arange(nodes + 1))
        return scipy.sparse.csr_array((weights, cols, offsets), shape=matrix.shape)
    if form == "masked":
        return np.ma.masked_array(matrix.toarray(), random.random(matrix.shape) < 0.7)
    if form in ("dense", "lists"):
        dense = matrix.toarray().astype(float)
        dense[random.random(dense.shape) < 0.1] = random.choice([np.inf, -np.inf, np.nan])
        return dense.tolist() if form == "lists" else dense
    return matrix.asformat(form)


def random_indices(random, nodes):
    shape = [None, (), (0,), (1,), (3,), (70,), (2, 2)][random.integers(7)]
    return None if shape is None else random.integers(-nodes, nodes, shape).tolist()


@settings(max_examples=600)
@given(
    randoms,
    st.sampled_from(FORMS),
    largest_costs,
    st.fixed_dictionaries(
        {"limit": st.sampled_from([np.inf, 0, 1, 2.5, 1e30])}
        | dict.fromkeys(
            ("directed", "return_predecessors", "unweighted", "min_only"), st.booleans()
        )
    ),
)
def test_agrees_with_scipy(random, form, largest, options):
    matrix = random_matrix(random, form, largest)
    options["indices"] = random_indices(random, np.shape(matrix)[0])
    found = ours(matrix, **options)
    expected = theirs(np.array(matrix) if form == "lists" else matrix, **options)

    assert type(found) is type(expected)
    if not options["return_predecessors"]:
        np.testing.assert_array_equal(found, expected, strict=True)
        return
    np.testing.assert_array_equal(found[0], expected[0], strict=True)
    assert [(a.shape, a.dtype) for a in found] == [(a.shape, a.dtype) for a in expected]
    check_trees(matrix, options, *found)


def check_trees(matrix, options, distances, predecessors, origins=None):
    """Paths may tie, so check that each predecessor lies on one rather than which it is."""
    nodes = distances.shape[-1]
    between = theirs(
        np.array(matrix) if isinstance(matrix, list) else matrix,
        directed=options["directed"],
        unweighted=options["unweighted"],
    )
    indices = np.arange(nodes) if options["indices"] is None else np.ravel(options["indices"])
    indices = indices.astype(int) % nodes
    roots = [indices] if options["min_only"] else indices[:, None]
    rows = zip(roots, distances.reshape(-1, nodes), predecessors.reshape(-1, nodes), strict=True)
    for sources, row, before in rows:
        assert (before[sources] == -9999).all()
        assert (before[np.isinf(row)] == -9999).all()
        for node in np.flatnonzero(np.isfinite(row)):
            at = node
            for _ in range(nodes):
                if before[at] != -9999:
                    assert row[before[at]] + between[before[at], at] == row[at]
                    at = before[at]
            assert at in sources
            assert origins is None or origins[node] == at
    assert origins is None or (origins[np.isinf(distances)] == -9999).all()


def test_the_signature_is_scipys():
    documented = " ".join(theirs.__doc__.split("\n\n")[0].split())
    parameters = [
        name if given.default is given.empty else f"{name}={given.default}"
        for name, given in inspect.signature(ours).parameters.items()
    ]
    assert f"dijkstra({', '.join(parameters)})" == documented.replace("np.inf", "inf")


def test_an_empty_graph():
    empty = scipy.sparse.csr_array((0, 0))
    np.testing.assert_array_equal(ours(empty), theirs(empty), strict=True)


def test_the_input_is_left_alone():
    matrix = scipy.sparse.csr_array(([1, 2], [1, 1], [0, 2, 2]), shape=(2, 2))
    indices = np.array([-1])
    ours(matrix, indices=indices)
    assert (matrix.data.tolist(), indices.tolist()) == ([1, 2], [-1])


@pytest.mark.parametrize("weight", [0.5, 1e-9, -1, 2**32])
@pytest.mark.parametrize("form", [np.array, np.ma.masked_array, scipy.sparse.csr_array])
def test_other_weights_are_refused(form, weight):
    with pytest.raises(ValueError, match=r"\(1 to 0\)"):
        ours(form([[0, 1], [weight, 0]]))


def test_unweighted_ignores_the_weights():
    matrix = scipy.sparse.csr_array(CHAIN / 7)
    np.testing.assert_array_equal(ours(matrix, unweighted=True), theirs(matrix, unweighted=True))


@pytest.mark.parametrize(
    ("matrix", "options", "message"),
    [
        (CHAIN, {"indices": 3}, "indices out of range"),
        (CHAIN, {"indices": [-4]}, "indices out of range"),
        (CHAIN, {"limit": -1}, "limit must be >= 0"),
        (CHAIN[:2], {}, "square"),
        (CHAIN[0], {}, "square"),
    ],
)
def test_what_scipy_refuses_is_refused(matrix, options, message):
    for dijkstra in (ours, theirs):
        with pytest.raises(ValueError, match=message if dijkstra is ours else None):
            dijkstra(matrix, **options)
