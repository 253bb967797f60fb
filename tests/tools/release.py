"""Importing the library as it was at a commit, beside today's, so that one run can time both."""

import importlib
import io
import subprocess
import sys
import tarfile
import tempfile
from contextlib import contextmanager
from pathlib import Path

LAST_RELEASE = "9db71ac"

_MODULES = {}  # The modules of each package that was loaded here, by their names.


def load(commit=LAST_RELEASE):
    """Import that commit's ``spades`` package, with its ``bots``."""
    root = Path(__file__).parents[2]
    archive = subprocess.check_output(["git", "archive", f"{commit}:src"], cwd=root)
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            tar.extractall(folder, filter="data")
        return load_from(folder)


def load_from(folder):
    """Import the package from where ``pip install --target`` put it. It may be a compiled build."""
    todays = _take_modules()
    sys.path.insert(0, folder)
    try:
        importlib.import_module("spades.bots")
        library = sys.modules["spades"]
        assert Path(library.__file__).is_relative_to(Path(folder).absolute())
    finally:
        sys.path.remove(folder)
        loaded = _take_modules()
        sys.modules.update(todays)
    _MODULES[library] = loaded
    return library


@contextmanager
def imported(library):
    """Make ``import spades`` mean this package for a while, as pickle needs. Give its modules."""
    todays = _take_modules()
    modules = _MODULES.get(library, todays)
    sys.modules.update(modules)
    try:
        yield modules
    finally:
        modules.update(_take_modules())  # Keep any that it imported meanwhile.
        sys.modules.update(todays)


def _take_modules():
    names = [name for name in sys.modules if name.partition(".")[0] == "spades"]
    return {name: sys.modules.pop(name) for name in names}
