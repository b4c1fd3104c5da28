"""The package as it is installed: its command, its imports, its stubs and its manual."""

import doctest
import importlib
import importlib.metadata
import pathlib
import pkgutil
import re
import shutil
import subprocess
import sys
import sysconfig

import pytest

import bfs01

ROOT = pathlib.Path(__file__).parents[2]
PYTHON_BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [
    page
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
    if PYTHON_BLOCK.search(page.read_text(encoding="utf-8"))
]


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def test_the_command_is_installed():
    command = shutil.which("bfs01", path=sysconfig.get_path("scripts"))
    assert run(command, "line", "5", "17", "-q").stdout == "2\n"
    no_path = run(command, "grid", "-q", "--max-cost", "0", input="0111\n0111\n")
    assert (no_path.stdout, no_path.returncode) == ("-1\n", 1)
    assert run(sys.executable, "-m", "bfs01", "--version").stdout == f"bfs01 {bfs01.__version__}\n"
    assert bfs01.__version__ == importlib.metadata.version("bfs01")


def test_only_numpy_is_needed():
    script = """
import sys, numpy
before = set(sys.modules)
import bfs01
bfs01.csgraph.dijkstra([[0, 1], [0, 0]])
print(*{name.split(".")[0] for name in set(sys.modules) - before} - set(sys.stdlib_module_names))
"""
    assert set(run(sys.executable, "-c", script).stdout.split()) - {"numpy"} == {"bfs01"}


def test_dask_names_its_extra():
    script = "import sys; sys.modules['zarr'] = None; import bfs01.dask"
    assert "pip install 'bfs01[dask]'" in run(sys.executable, "-c", script).stderr


def test_the_stubs_match_the_module():
    checked = run(sys.executable, "-m", "mypy.stubtest", "bfs01._core", cwd=ROOT)
    assert checked.returncode == 0, checked.stdout


def test_the_examples_in_docstrings():
    names = [module.name for module in pkgutil.iter_modules(bfs01.__path__, "bfs01.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["bfs01", *names]]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) >= 8


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_in_the_manual(page, tmp_path, monkeypatch):
    """A page's blocks share their names. One with prompts must print what it shows."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {"__name__": page.stem}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for block in PYTHON_BLOCK.finditer(text):
        code, line = block[2], text.count("\n", 0, block.start(2))
        if code.startswith(">>>"):
            examples = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), line)
            assert runner.run(examples, clear_globs=False).failed == 0
            names = examples.globs
        else:
            exec(compile("\n" * line + code, page, "exec"), names)
