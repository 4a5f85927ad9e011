"""One `squarely env` for each process that asks, shared by its threads."""

import atexit
import contextlib
import itertools
import json
import os
import subprocess
import tempfile
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from typing import IO, Any, cast

from squarely.command import SquarelyError

Answer = dict[str, Any]

CLOSING_SECONDS = 10
LONGEST_COMPLAINT = 2000
DEEPEST = 100


class Pipe:
    """A child process. If this process dies, the child sees its input end and exits."""

    def __init__(self, command: tuple[str, ...]) -> None:
        self._complaints = tempfile.TemporaryFile()
        try:
            # Unbuffered, so that a forked worker has no half-sent line to flush. In its own session, Ctrl-C passes it
            # by, and a trainer that catches that to save a checkpoint still has its rewards.
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._complaints,
                bufsize=0,
                start_new_session=True,
            )
        except OSError as error:
            raise SquarelyError(f"squarely could not be started: {error}") from error
        self.requests = cast(IO[bytes], self.process.stdin)
        self._ids = itertools.count()
        self._waiting: dict[int, Future[Answer]] = {}
        self._death: str | None = None
        # Two locks, since a writer may block until the reader has made room.
        self._writing = threading.Lock()
        self._listing = threading.Lock()
        threading.Thread(target=self._read, daemon=True).start()

    def is_alive(self) -> bool:
        return self._death is None and self.process.poll() is None

    def ask(self, request: Mapping[str, object]) -> Future[Answer]:
        number = next(self._ids)
        text = json.dumps({**request, "id": number}, default=_plain)
        if text.count("[") + text.count("{") > DEEPEST:
            text = json.dumps(_shallow(json.loads(text), DEEPEST))
        line = memoryview(text.encode() + b"\n")
        future: Future[Answer] = Future()
        future.set_running_or_notify_cancel()
        with self._listing:
            if self._death is not None:
                raise SquarelyError(self._death)
            self._waiting[number] = future
        # The reading side reports a dead child.
        with self._writing, contextlib.suppress(OSError, ValueError):
            while line:
                line = line[self.requests.write(line) :]
        return future

    def close(self) -> None:
        """Lets the child answer what it was asked, and finish its run file."""
        self.requests.close()
        try:
            self.process.wait(CLOSING_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()

    def disown(self) -> None:
        """In a forked process, where no thread reads the answers and a lock may be held for ever."""
        self._listing = threading.Lock()
        self._death = "This episode belongs to the process that reset it."
        self.requests.close()

    def _read(self) -> None:
        cause = ""
        with open(cast(IO[bytes], self.process.stdout).fileno(), "rb", closefd=False) as answers:
            for line in answers:
                if not line.endswith(b"\n"):
                    break
                try:
                    answer = json.loads(line)
                    with self._listing:
                        future = self._waiting.pop(answer.pop("id"))
                except (ValueError, KeyError, AttributeError, TypeError):
                    # Somebody's request has been lost, and there is no telling whose.
                    cause = f"It sent a line that answers no request: {line[:LONGEST_COMPLAINT]!r}"
                    self.process.kill()
                    break
                if "error" in answer:
                    future.set_exception(SquarelyError(f"squarely env refused a request. {answer['error']}"))
                else:
                    future.set_result(answer)
        self._fail_all(cause)

    def _fail_all(self, cause: str) -> None:
        status = self.process.wait()
        with self._complaints:
            self._complaints.seek(0)
            said = self._complaints.read()[-LONGEST_COMPLAINT:].decode(errors="replace").strip()
        with self._listing:
            self._death = f"squarely env exited with status {status}. {cause or said}".strip()
            waiting, self._waiting = self._waiting, {}
        for future in waiting.values():
            future.set_exception(SquarelyError(self._death))


def _plain(value: Any) -> object:
    """Rows that have been through Parquet hold NumPy's arrays and numbers, and OpenAI's client gives models."""
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "model_dump"):
        return value.model_dump()
    raise TypeError(f"A {type(value).__name__} can't be sent as JSON.")


def _shallow(value: object, levels: int) -> object:
    """Deeper parts become text. A model can nest its arguments until the command can't read even the request's id."""
    if not isinstance(value, (dict, list)):
        return value
    if levels == 0:
        return json.dumps(value)
    if isinstance(value, list):
        return [_shallow(each, levels - 1) for each in value]
    return {name: _shallow(each, levels - 1) for name, each in value.items()}


_pipes: dict[tuple[str, ...], Pipe] = {}
_starting = threading.Lock()


def pipe_to(command: tuple[str, ...]) -> Pipe:
    """Starts it when it is first needed, and again after a death."""
    with _starting:
        if command not in _pipes or not _pipes[command].is_alive():
            _pipes[command] = Pipe(command)
        return _pipes[command]


@atexit.register
def close_pipes() -> None:
    while _pipes:
        _pipes.popitem()[1].close()


def _forget_pipes() -> None:
    """A forked worker starts its own, and must not hold its parent's open."""
    global _starting
    _starting = threading.Lock()
    while _pipes:
        _pipes.popitem()[1].disown()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_pipes)
