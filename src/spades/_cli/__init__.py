"""The ``spades`` command."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from spades import SpadesError
from spades._cli.arguments import parse_arguments
from spades._cli.files import printable

_NEEDS_RICH = (
    "This command needs the terminal extra: run pip install '.[terminal]' in the project's "
    "folder, or pip install rich."
)


def main(argv: Sequence[str] | None = None) -> int:
    try:
        args = parse_arguments(sys.argv[1:] if argv is None else argv)
        # Each command is a module, loaded on demand so that only those that need rich ask for it.
        import_module(f"spades._cli.{args.command}").run(args)
        sys.stdout.flush()
    except SpadesError as error:
        return _fail(str(error))
    except ModuleNotFoundError as error:
        if str(error.name).partition(".")[0] != "rich":
            raise
        return _fail(_NEEDS_RICH)
    except BrokenPipeError:
        # The reader has gone, so keep Python's own last flush from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _fail(message: str) -> int:
    print(f"spades: {printable(message)}", file=sys.stderr)
    return 1
