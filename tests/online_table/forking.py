"""Running the server's script in a process that has its slow imports made already."""

import mimetypes
import multiprocessing
import runpy
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "examples/online_table/server.py"

_CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
_PROCESSES = multiprocessing.get_context("forkserver" if _CAN_FORK else "spawn")
_PROCESSES.set_forkserver_preload(
    [
        *["pytest", "fastapi", "pydantic.v1", "sqlite3", "spades.bots", "spades.events"],
        *["uvicorn.protocols.http.auto", "uvicorn.protocols.websockets.auto"],
    ]
)


def launch(options, log):
    log.touch()
    process = _PROCESSES.Process(target=_serve, args=(options, log))
    process.start()
    return process


def _serve(options, log):
    sys.stdout = sys.stderr = log.open("a", buffering=1)
    sys.path.insert(0, str(SCRIPT.parent))
    sys.argv[1:] = options
    for suffix in ".js", ".css":  # The registry of some Windows machines says so.
        mimetypes.add_type("text/plain", suffix)
    runpy.run_path(str(SCRIPT), run_name="__main__")
