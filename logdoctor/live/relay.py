"""Getting a job's output analysed, and showing what comes of it."""

from __future__ import annotations

import contextlib
import os
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from typing import Any

from logdoctor.errors import LogdoctorError
from logdoctor.live.buffer import Excerpt
from logdoctor.live.protocol import Brief, Ending, Result, Text
from logdoctor.live.worker_client import Analyst
from logdoctor.live.writer import Outlet
from logdoctor.options import Options, appearance

RESTARTED = "The analysis stalled or died during the run, so GPU samples were lost"


def brief_for(options: Options, sources: list[str], **particulars: Any) -> Brief:
    return Brief(asdict(options), sources, *appearance(sys.stderr), **particulars)


def try_options(options: Options) -> None:
    """Raises if the analysis would refuse them. Most need no trial."""
    has_names = options.rules or options.ignore or options.stop_on
    if has_names or options.gpu not in (None, "live", "none"):
        brief = brief_for(options, ["stderr"], started=time.time(), is_trial=True)
        result = Analyst(brief, os.environ).conclude(Ending())
        if result and result.is_bad_input:
            raise LogdoctorError(result.complaint)


class Relay:
    """`shares_screen` says whether the messages appear among the main log's lines.

    `is_shared` says whether another process writes to the logs, so that a finding may be its.
    """

    def __init__(
        self,
        brief: Brief,
        env: Mapping[str, str],
        messages: Outlet,
        *,
        shares_screen: bool,
        stop_job: Callable[[str], None] = lambda cause: None,
        is_shared: Callable[[], bool] = lambda: False,
    ) -> None:
        self._brief = brief
        self._env = env
        self._messages = messages
        self._shares_screen = shares_screen
        self._excerpts = [Excerpt() for _ in brief.sources]
        self._is_mid_line = False
        self._stop_job = stop_job
        self._is_shared = is_shared
        self._listeners = {"alert": self._alert, "report": self._show, "stop": self._stop}
        self._analyst = self._hire(brief)

    def _hire(self, brief: Brief) -> Analyst | None:
        with contextlib.suppress(OSError, RuntimeError):  # out of memory, processes or threads
            return Analyst(
                brief, self._env, self._listeners, [e.note_count for e in self._excerpts]
            )
        return None

    def take(self, log: int, data: bytes) -> None:
        if log == 0:
            self._is_mid_line = not data.endswith(b"\n")
        self._excerpts[log].add(data)
        if self._analyst:
            self._analyst.feed(log, Text(time.time(), data))

    def _alert(self, message: str) -> None:
        if not self._is_shared():
            self.say(message)

    def _stop(self, cause: str) -> None:
        if cause != "stalled" and self._is_shared():
            self.say(f"not ending the job for {cause}: another process writes to the same file")
        else:
            self.say(f"ending the job, as --stop-on {cause} asks")
            self._stop_job(cause)

    def say(self, message: str) -> None:
        self._show(f"logdoctor: {message}\n")

    def _show(self, text: str) -> None:
        start = "\n" * (self._is_mid_line and self._shares_screen)
        self._is_mid_line = False
        encoding = getattr(sys.stderr, "encoding", None) or "utf-8"
        self._messages.send((start + text).encode(encoding, "replace"), may_wait=False)

    def conclude(
        self, ending: Ending, is_interrupted: Callable[[], bool] = lambda: False
    ) -> Result:
        """Shows the report."""
        result = self._analyst.conclude(ending, is_interrupted) if self._analyst else None
        result = result or self._analyse_excerpts(ending, is_interrupted)
        result = result or Result(complaint="the analysis failed; the job was not affected")
        if result.text:
            self._show(result.text)
        if result.complaint:
            self.say(result.complaint)
        return result

    def _analyse_excerpts(
        self, ending: Ending, is_interrupted: Callable[[], bool]
    ) -> Result | None:
        analyst = self._hire(replace(self._brief, is_late=True))
        if analyst is None:
            return None
        for log, excerpt in enumerate(self._excerpts):
            for piece in excerpt.pieces():
                analyst.feed(log, piece)
        has_gap = any(excerpt.has_gap for excerpt in self._excerpts)
        note = f"{RESTARTED}. {'The middle of the log' if has_gap else 'No text'} was skipped."
        return analyst.conclude(replace(ending, notes=[*ending.notes, note]), is_interrupted)
