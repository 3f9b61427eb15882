"""Analyse a saved log that arrives on stdin, as in `zcat train.log.gz | logdoctor`.

No job waits for such a log, so it needs no worker process, no backlog and no alerts.
"""

from __future__ import annotations

import contextlib
import os
import signal
import time
from collections.abc import Callable, Iterator

from logdoctor.errors import LogdoctorError
from logdoctor.live.protocol import Ending, Result, Text, WorkerConfig
from logdoctor.live.relay import MessageWriter
from logdoctor.live.worker import start_watcher
from logdoctor.options import NO_PYDANTIC_PLUGINS


class SavedLogReader:
    """Has the methods of `Relay`, but analyses the log in this process."""

    def __init__(self, config: WorkerConfig, messages: MessageWriter) -> None:
        self._messages = messages
        self._result: Result | None = None
        os.environ.update(NO_PYDANTIC_PLUGINS)
        with self._analysing():
            self._watcher = start_watcher(config, send=lambda **message: None)

    def feed(self, log_index: int, data: bytes) -> None:
        self._messages.note_output(data)
        if self._result is None:
            with self._analysing():
                self._watcher.logs[log_index].feed(Text(time.time(), data))

    def finish(self, ending: Ending, _is_interrupted: Callable[[], bool]) -> Result:
        """Make the report, and print it."""
        if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
            signal.signal(signal.SIGINT, signal.default_int_handler)  # a site's rule may hang
        if self._result is None:
            with self._analysing():
                self._result = self._watcher.finish(ending)
        assert self._result
        if text := self._result.output:
            self._messages.write(text)
        return self._result

    @contextlib.contextmanager
    def _analysing(self) -> Iterator[None]:
        """Keep the copy on stdout whole: record errors, and discard what a site's rule prints."""
        try:
            with contextlib.redirect_stdout(None):
                yield
        except LogdoctorError as error:
            self._result = Result(error=str(error), is_bad_input=True)
        except Exception as error:
            self._result = Result(error=f"the analysis failed: {type(error).__name__}: {error}")
