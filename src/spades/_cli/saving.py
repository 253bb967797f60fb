"""Keeping the match of ``spades play`` on disk, without harm to anything else that is there.

A ``SaveFile`` is one file. It remembers the text that it last read or wrote, and refuses to replace
any other, which a second window must have put there. ``Autosave`` chooses which file the match goes
to, and what to tell the player when a write fails.
"""

import errno
import os
import secrets
import shutil
import signal
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import spades
from spades import GameState, SpadesError
from spades._cli.streams import read_text

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


class ChangedElsewhereError(Exception):
    """The file holds something that this window has not seen."""


class SaveFile:
    """A file that is only ever replaced whole, and only while nothing else has changed it."""

    def __init__(self, name: str) -> None:
        self.name = name
        # Resolved once, so that the file that is checked is the file that is written.
        self._path = Path(os.path.realpath(name))
        self._known_text: str | None = None

    @classmethod
    def unused(cls, folder: str = "") -> "SaveFile":
        """Choose a name that nothing in the folder has yet."""
        names = (os.path.join(folder, f"spades-game-{number}.json") for number in count(1))
        return cls(next(name for name in names if not os.path.lexists(name)))

    def load(self) -> GameState | None:
        """Return the match in the file, or None if there is no file yet."""
        exists = os.path.exists(self._path)
        if not os.path.basename(self.name) or (exists and not self._path.is_file()):
            raise SpadesError(f"Cannot save to {self.name!r}: give a file, such as game.json.")
        if not exists:
            return None
        self._known_text = self._read()
        try:
            return spades.loads(self._known_text)
        except SpadesError as error:
            raise SpadesError(f"Cannot resume {self.name}. {error}") from None

    def write(self, state: GameState) -> None:
        """Replace the file in one step, so that a crash leaves the old save or the new."""
        text = spades.dumps(state)
        draft = self._path.with_name(f".spades-{secrets.token_hex(8)}")
        with _signals_held():
            try:
                with draft.open("xb") as file:
                    self._copy_permissions(draft)
                    file.write(text.encode())
                    file.flush()
                    os.fsync(file.fileno())
                if self.changed_elsewhere():
                    raise ChangedElsewhereError
                draft.replace(self._path)
                self._known_text = text
            finally:
                with suppress(OSError):
                    draft.unlink()

    def remove(self) -> None:
        if not self.changed_elsewhere():
            with suppress(OSError):
                self._path.unlink()

    def changed_elsewhere(self) -> bool:
        try:
            return os.path.exists(self._path) and self._read() != self._known_text
        except SpadesError:
            return True

    def _read(self) -> str:
        return read_text(str(self._path), spades.MAX_SAVE_SIZE)

    def _copy_permissions(self, draft: Path) -> None:
        if not self._path.exists():
            return
        # A rename would replace even a read-only file, so check for one here. The mode is read
        # too, because os.access says yes to root whatever the mode is.
        if not (self._path.stat().st_mode & stat.S_IWUSR and os.access(self._path, os.W_OK)):
            raise PermissionError(errno.EACCES, "the file is read-only")
        shutil.copymode(self._path, draft)


@contextmanager
def _signals_held() -> Iterator[None]:
    """Put off a request to stop until the block has ended, so that no draft is left behind."""
    held: list[int] = []
    numbers = [getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)]
    handlers = [signal.signal(number, lambda came, _: held.append(came)) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, handlers, strict=True):
            signal.signal(number, handler)
        for number in held:
            signal.raise_signal(number)


class Autosave:
    """This saves each new state, to the file that the player named or else to a spare one.

    Attributes:
        file: Where the match is kept. Without ``--save``, it is None until the player has moved.
        saved: The state that the file holds, if there is one.
        failure: Why the latest write failed, or None if it did not.
    """

    def __init__(self, name: str | None) -> None:
        self.file = None if name is None else SaveFile(name)
        self.saved = None if self.file is None else self.file.load()
        self.failure: str | None = None
        self._is_spare = name is None

    def ensure_file(self) -> None:
        """Take a spare file if the player named none."""
        self.file = self.file or SaveFile.unused()

    def save_or_refuse(self, state: GameState) -> None:
        """Write the file before play starts, and raise if that fails, while nothing can be lost."""
        self.saved = None  # Otherwise a resumed match would count as written already.
        self.save(state)
        if self.failure:
            raise SpadesError(self.failure)

    def save(self, state: GameState) -> str | None:
        """Save, and return any message for the player. A run of failures is told only once."""
        if self.file is None or state is self.saved:
            return None
        failed_before = self.failure
        try:
            self.file.write(state)
        except ChangedElsewhereError:
            taken, self.file = self.file.name, SaveFile.unused(os.path.dirname(self.file.name))
            moved = f"Something else has changed {taken}, so this match moves to {self.file.name}."
            return " ".join(filter(None, [moved, self.save(state)]))
        except OSError as error:
            self.failure = f"Cannot save to {self.file.name}: {error.strerror}."
            return None if failed_before else f"{self.failure} You can play on, unsaved."
        self.saved, self.failure = state, None
        return f"The match is saved again, in {self.file.name}." if failed_before else None

    def remove_spare(self) -> None:
        """Delete the file of a finished match, unless the player asked for it."""
        if self._is_spare and self.file is not None:
            self.file.remove()
