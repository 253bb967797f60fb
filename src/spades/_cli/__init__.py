"""The ``spades`` command."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from spades import SpadesError
from spades._cli.arguments import parse_arguments
from spades._cli.streams import needs_extra, prepare_streams, warn

_EXTRA = {"rich": "rich", "python_calamine": "python-calamine"}


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    try:
        _run(sys.argv[1:] if argv is None else argv)
    except SpadesError as error:
        warn(str(error))
    except ModuleNotFoundError as error:
        if not (package := _EXTRA.get(str(error.name).partition(".")[0])):
            raise
        warn(f"This {needs_extra(package)}")
    except OSError as error:
        # The output may be what failed, so keep Python's own last flush from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            warn(f"Cannot go on: {error.strerror or error}.")
    except KeyboardInterrupt:
        return 130
    else:
        return 0
    return 1


def _run(argv: Sequence[str]) -> None:
    try:
        args = parse_arguments(argv)
        # Each command is a module, loaded on demand so that only those that need rich ask for it.
        import_module(f"spades._cli.{args.command}").run(args)
    finally:
        sys.stdout.flush()
