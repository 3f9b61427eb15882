"""`%load_ext logdoctor`

A copy of what a cell prints through `sys.stdout` and `sys.stderr`, which bypass the scribe.
"""

from __future__ import annotations

import atexit
import contextlib
import linecache
import os
import re
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import psutil

from logdoctor.environment.model import Source
from logdoctor.inprocess.helper import REDIRECT, RESTORE, Helper
from logdoctor.live.probe_folder import remove_folder
from logdoctor.notebook import stderr_tee
from logdoctor.notebook.crash_state import Kernel, dead_kernels, open_kernel_folder
from logdoctor.probe import assignments, lifecycle
from logdoctor.probe.journal import Journal

KEPT_WRITES = 2000  # the last
LONGEST_WRITE = 4096


class Printed:
    def __init__(self) -> None:
        self._writes = deque[str](maxlen=KEPT_WRITES)
        self._undo: list[tuple[Any, Callable[[str], object], object]] = []

    def begin(self) -> None:
        self.end()
        for stream in (sys.stdout, sys.stderr):
            if stream is not sys.__stderr__:  # that one does reach the scribe
                with contextlib.suppress(AttributeError, TypeError):
                    earlier = vars(stream).get("write")
                    vars(stream)["write"] = copying = self._copying(stream.write)
                    self._undo.append((stream, copying, earlier))

    def end(self) -> str:
        while self._undo:
            stream, copying, earlier = self._undo.pop()
            # IPython wraps `write` for each cell too, and may have put its own back already.
            if vars(stream).get("write") is copying:
                del stream.write
                if earlier:
                    stream.write = earlier
        text = "".join(self._writes)
        self._writes.clear()
        return text

    def _copying(self, write: Callable[..., object]) -> Callable[..., object]:
        cells_thread = threading.get_ident()  # ipykernel repeats native output from another

        def copying(text: str, *more: Any, **options: Any) -> object:
            if isinstance(text, str) and threading.get_ident() == cells_thread:
                self._writes.append(text[-LONGEST_WRITE:])
            return write(text, *more, **options)

        return copying


READY_WITHIN, ANSWER_WITHIN = 10.0, 1.0
MAGIC = re.compile(r"^.*\bget_ipython\(\).*$", re.MULTILINE)  # not the line that the user wrote

_loaded: list[Extension] = []


def load_ipython_extension(shell: Any) -> None:
    if not _loaded:
        with _harmless("not watching"):
            if os.name != "posix":
                raise OSError(
                    "the extension needs Linux or macOS; `logdoctor.diagnose(error)` works"
                )
            _loaded.append(Extension(shell))
            _tell_of_dead_kernel()


def unload_ipython_extension(_shell: Any) -> None:
    while _loaded:
        _loaded.pop().close()


class Extension:
    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._kernel = Kernel(os.getpid(), psutil.Process().create_time())
        self._folder = open_kernel_folder()
        self._kernel.save_in(self._folder)
        self._scribe = _start_scribe(self._folder)
        self._tenants = _tenants()
        self._stop_noting = assignments.watch(Journal(str(self._folder)))
        self._printed = Printed()
        self._settings_seen: dict[str, str] = _watched_variables()
        self._events = {
            "pre_run_cell": self._before_cell,
            "post_run_cell": self._after_cell,
            "post_execute": self._after_any_code,
        }
        for event, callback in self._events.items():
            shell.events.register(event, callback)
        atexit.register(self.close)
        self._begin_cell(self._cells_run())  # the one that loads the extension is already running

    def close(self) -> None:
        if os.getpid() != self._kernel.pid:
            return
        atexit.unregister(self.close)
        for event, callback in self._events.items():
            self._shell.events.unregister(event, callback)
        self._printed.end()
        self._stop_noting()
        self._scribe.swap_streams(RESTORE, READY_WITHIN)
        self._scribe.ask(stderr_tee.STOP, ANSWER_WITHIN)
        remove_folder(str(self._folder))

    def _before_cell(self, _info: Any = None) -> None:
        with _harmless("failed"):
            self._scribe.ask(stderr_tee.NEW_CELL, ANSWER_WITHIN)
            self._begin_cell(self._cells_run() + 1)

    def _begin_cell(self, number: int) -> None:
        replace(self._kernel, cell=f"cell In[{number}]" if number else None).save_in(self._folder)
        self._printed.begin()

    def _cells_run(self) -> int:
        return max(0, len(self._shell.history_manager.input_hist_raw) - 1)

    def _after_any_code(self) -> None:
        """`ipython FILE.ipy` runs its cells silently, and those get no `post_run_cell`."""
        result = self._shell.last_execution_result
        if result and result.error_in_exec and result.info.silent:
            self._after_cell(result)

    def _after_cell(self, result: Any) -> None:
        with _harmless("failed"):
            printed = self._printed.end()
            self._scribe.ask(stderr_tee.CATCH_UP, ANSWER_WITHIN)
            self._kernel.save_in(self._folder)
            error, before = result and result.error_in_exec, self._settings_seen
            self._settings_seen = _watched_variables()
            name = f"In[{result.execution_count}]" if result and result.execution_count else "cell"
            if isinstance(error, Exception):
                self._diagnose(name, printed, error)
            elif self._settings_seen != before and lifecycle.imported():
                self._diagnose(name, printed, None)

    def _diagnose(self, name: str, printed: str, error: Exception | None) -> None:
        from logdoctor.notebook.cells import Cell, report_on_cell

        cell = Cell(name, printed, error)
        if report := report_on_cell(self._folder, cell, self._source_of, self._tenants):
            _display(report)

    def _source_of(self, path: str) -> Source:
        describe = getattr(self._shell.compile, "format_code_name", lambda _: None)
        text = MAGIC.sub("#", "".join(linecache.getlines(path)))
        return Source(" ".join(describe(path) or [path]), text)


def _start_scribe(folder: Path) -> Helper:
    try:
        helper = Helper.start(stderr_tee.__name__, [str(folder)])
    except OSError:
        remove_folder(str(folder))  # or the next kernel would take this one for a crashed one
        raise
    helper.swap_streams(REDIRECT, READY_WITHIN)
    return helper


def _tenants() -> set[int]:
    """A container hides whose a process is, but none is the kernel before that has loaded CUDA."""
    from logdoctor.environment.nvml import Nvml

    with contextlib.suppress(OSError):
        if b"/libcuda.so" not in Path("/proc/self/maps").read_bytes():
            return {each.pid for gpu in Nvml().read().gpus for each in gpu.processes}
    return set()


def _watched_variables() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if assignments.is_watched(name)}


def _tell_of_dead_kernel() -> None:
    dead = dead_kernels()
    try:
        if dead:
            from logdoctor.notebook.cells import report_on_death

            _display(report_on_death(*dead[-1]))
    finally:
        for folder, _ in dead:
            remove_folder(str(folder))


def _display(report: object) -> None:
    sys.modules["IPython.display"].display(report)


@contextlib.contextmanager
def _harmless(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        print(f"logdoctor: {what}: {error}", file=sys.stderr)
