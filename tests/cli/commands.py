"""Driving the command line from tests."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import spades

SPADES = [sys.executable, "-m", "spades"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")

# These get through any hand, since each prompt skips entries until one is legal.
_ENTRIES = [
    "",
    "look",
    "k",
    *map(str, range(3, 18)),
    "2",
    "1",
    "0",
    *spades.JOKERS.deck,
    "2C",
    "2D",
]
A_WHOLE_HAND = list(map(str, _ENTRIES)) * 25


def launch(*words, env=(), **options):
    """Run a command as a process of its own."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 120} | options
    return subprocess.run([*SPADES, *words], env=os.environ | dict(env), **options)


def saved(name):
    return spades.loads(Path(name).read_bytes())
