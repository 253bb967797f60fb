"""Sharing work among processes that never outlive the command, and are missed when they die."""

import os
import signal
from collections.abc import Callable, Generator, Sequence
from multiprocessing import get_context
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess, parent_process
from threading import Thread
from typing import Any, TypeVar

from spades import SpadesError

_MOST_WORKERS = 60  # Windows can wait for no more.

Result = TypeVar("Result")


def map_unordered(
    work: Callable[[str], Result], items: Sequence[str], jobs: int
) -> Generator[Result, None, None]:
    jobs = min(jobs, len(items), _MOST_WORKERS)
    if jobs == 1:
        yield from map(work, items)
        return
    context = get_context("spawn")  # The one way that every system has.
    workers: dict[Any, BaseProcess] = {}
    try:
        for first in range(jobs):
            results, sender = context.Pipe(duplex=False)
            worker = context.Process(target=_serve, args=(work, items[first::jobs], sender))
            _start(worker)
            workers[results] = worker
            sender.close()  # Now the pipe ends when the worker does.
        busy = list(workers)
        while busy:
            for pipe in wait(busy):
                result = _receive(pipe, workers[pipe])
                if result is None:
                    busy.remove(pipe)
                else:
                    yield result
    finally:
        for started in workers.values():
            started.kill()
            started.join()


def _start(worker: BaseProcess) -> None:
    """On POSIX a worker inherits this, so that a Ctrl-C during its imports prints no traceback."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        worker.start()
    finally:
        signal.signal(signal.SIGINT, handler)


def _receive(pipe: Any, worker: BaseProcess) -> Any:
    """The worker's next result, or None when it has done its share."""
    try:
        result = pipe.recv()
    except (EOFError, OSError):
        worker.join()
        raise SpadesError(f"A worker process died, with status {worker.exitcode}.") from None
    if isinstance(result, SpadesError):
        raise result
    return result


def _serve(work: Callable[[str], object], items: Sequence[str], sender: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command, which ends this.
    Thread(target=_follow_parent, daemon=True).start()
    try:
        for item in items:
            sender.send(work(item))
        sender.send(None)
    except SpadesError as error:
        sender.send(error)


def _follow_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
