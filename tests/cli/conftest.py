import io
import sys

import pytest

from spades._cli import main


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs a command in an empty folder, and gives its output, or its one line of error."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])

    def run(*words, stdin="", fails=False, notes=False):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
        try:
            status = main([*words[0].split(), *map(str, words[1:])])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        assert bool(status) == fails, err
        if notes:
            return out, err
        assert err.count("\n") == fails, err
        return err if fails else out

    return run


@pytest.fixture
def play(run, monkeypatch):
    """Runs ``spades play``. An entry is typed, or if it is a function, called at that prompt."""

    def play(options, *entries, **expected):
        waiting = iter(entries)

        def answer(prompt):
            print(prompt)
            for entry in waiting:
                if isinstance(entry, str):
                    return entry
                entry()
            raise EOFError

        monkeypatch.setattr("builtins.input", answer)
        return run(f"play {options}", **expected)

    return play
