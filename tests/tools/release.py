"""Importing the library as it was at a commit, beside today's, so that one run can time both."""

import importlib
import io
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

LAST_RELEASE = "b142470"


def load(commit=LAST_RELEASE):
    """That commit's ``spades`` package, with its ``bots``."""
    root = Path(__file__).parents[2]
    archive = subprocess.check_output(["git", "archive", f"{commit}:src"], cwd=root)
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            tar.extractall(folder, filter="data")
        return load_from(folder)


def load_from(folder):
    """The same from where ``pip install --target`` put it, which may be a compiled build."""
    todays = _take_modules()
    sys.path.insert(0, folder)
    try:
        importlib.import_module("spades.bots")
        assert Path(sys.modules["spades"].__file__).is_relative_to(Path(folder).absolute())
        return sys.modules["spades"]
    finally:
        sys.path.remove(folder)
        _take_modules()
        sys.modules.update(todays)


def _take_modules():
    names = [name for name in sys.modules if name.partition(".")[0] == "spades"]
    return {name: sys.modules.pop(name) for name in names}
