"""`%load_ext logdoctor`: hook into IPython, and diagnose each cell after it has run.

A cell's output comes from two places. `stderr_tee` saves what native code writes to descriptor 2,
and `OutputRecorder` saves what Python prints, which a kernel sends straight to the notebook.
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
from logdoctor.environment.nvml import Nvml
from logdoctor.notebook.crash_state import KernelState, create_kernel_folder, find_crashed_kernels
from logdoctor.probe import assignments, frameworks
from logdoctor.probe.journal import Journal, remove_folder

if os.name == "posix":  # on Windows these cannot be imported, and loading only prints a message
    from logdoctor.inprocess.helper import Helper
    from logdoctor.notebook import stderr_tee

MAX_WRITES = 2000  # the last ones of a cell are kept
MAX_WRITE_CHARS = 4096
REDIRECT_TIMEOUT_S = 10.0
REPLY_TIMEOUT_S = 1.0
# IPython rewrites a `%magic` line to such a call, so a fix must not quote it as the user's code.
MAGIC_LINE = re.compile(r"^.*\bget_ipython\(\).*$", re.MULTILINE)

_loaded: list[Extension] = []


def load_ipython_extension(shell: Any) -> None:
    if not _loaded:
        with _errors_printed("not watching"):
            if os.name != "posix":
                raise OSError(
                    "the extension needs Linux or macOS; `logdoctor.diagnose(error)` works"
                )
            _loaded.append(Extension(shell))
            _report_crashed_kernel()


def unload_ipython_extension(_shell: Any) -> None:
    while _loaded:
        _loaded.pop().close()


class Extension:
    """Watches one kernel, from `%load_ext` until it is unloaded or the kernel exits."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._kernel = KernelState(os.getpid(), psutil.Process().create_time())
        self._folder = create_kernel_folder()
        self._kernel.save(self._folder)
        self._tee = _start_tee(self._folder)
        self._other_gpu_pids = _other_gpu_pids()
        self._stop_recording = assignments.start_recording(Journal(str(self._folder)))
        self._output = OutputRecorder()
        self._variables = assignments.watched_variables()
        self._events = {
            "pre_run_cell": self._before_cell,
            "post_run_cell": self._after_cell,
            "post_execute": self._after_any_code,
        }
        for event, callback in self._events.items():
            shell.events.register(event, callback)
        atexit.register(self.close)
        self._begin_cell(self._cells_run())  # the cell that loads the extension is already running

    def close(self) -> None:
        if os.getpid() != self._kernel.pid:  # a forked child
            return
        atexit.unregister(self.close)
        for event, callback in self._events.items():
            self._shell.events.unregister(event, callback)
        self._output.stop()
        self._stop_recording()
        self._tee.restore_streams(REDIRECT_TIMEOUT_S)
        self._tee.request(stderr_tee.STOP, REPLY_TIMEOUT_S)
        remove_folder(str(self._folder))

    def _before_cell(self, _info: Any = None) -> None:
        with _errors_printed("failed"):
            self._tee.request(stderr_tee.NEW_CELL, REPLY_TIMEOUT_S)
            self._begin_cell(self._cells_run() + 1)

    def _begin_cell(self, number: int) -> None:
        replace(self._kernel, cell=f"cell In[{number}]" if number else None).save(self._folder)
        self._output.start()

    def _cells_run(self) -> int:
        return max(0, len(self._shell.history_manager.input_hist_raw) - 1)

    def _after_any_code(self) -> None:
        """`ipython FILE.ipy` runs its cells silently, and those get no `post_run_cell`."""
        result = self._shell.last_execution_result
        if result and result.error_in_exec and result.info.silent:
            self._after_cell(result)

    def _after_cell(self, result: Any) -> None:
        with _errors_printed("failed"):
            printed = self._output.stop()
            self._tee.request(stderr_tee.FLUSH, REPLY_TIMEOUT_S)
            self._kernel.save(self._folder)
            error = result.error_in_exec if result else None
            variables_before = self._variables
            self._variables = assignments.watched_variables()
            name = f"In[{result.execution_count}]" if result and result.execution_count else "cell"
            if isinstance(error, Exception):
                self._diagnose(name, printed, error)
            elif self._variables != variables_before and frameworks.imported():
                self._diagnose(name, printed, None)

    def _diagnose(self, name: str, printed: str, error: Exception | None) -> None:
        # Imported late, so that a healthy kernel never loads the analysis and its libraries.
        from logdoctor.notebook.report import Cell, report_on_cell

        cell = Cell(name, printed, error)
        if report := report_on_cell(self._folder, cell, self._source_of, self._other_gpu_pids):
            _display(report)

    def _source_of(self, path: str) -> Source:
        """Return a cell's name and code, given the file name under which IPython compiled it."""
        describe = getattr(self._shell.compile, "format_code_name", lambda _: None)
        text = MAGIC_LINE.sub("#", "".join(linecache.getlines(path)))
        return Source(" ".join(describe(path) or [path]), text)


class OutputRecorder:
    """Records what one cell writes to `sys.stdout` and `sys.stderr`."""

    def __init__(self) -> None:
        self._writes = deque[str](maxlen=MAX_WRITES)
        self._patches: list[tuple[Any, Callable[[str], object], object]] = []

    def start(self) -> None:
        self.stop()
        for stream in (sys.stdout, sys.stderr):
            if stream is not sys.__stderr__:  # `stderr_tee` already sees that one
                with contextlib.suppress(AttributeError, TypeError):
                    earlier = vars(stream).get("write")
                    vars(stream)["write"] = wrapper = self._with_recording(stream.write)
                    self._patches.append((stream, wrapper, earlier))

    def stop(self) -> str:
        """Stop recording, and return the text."""
        while self._patches:
            stream, wrapper, earlier = self._patches.pop()
            # IPython wraps `write` for each cell too, and may have put its own back already.
            if vars(stream).get("write") is wrapper:
                del stream.write
                if earlier:
                    stream.write = earlier
        text = "".join(self._writes)
        self._writes.clear()
        return text

    def _with_recording(self, write: Callable[..., object]) -> Callable[..., object]:
        cell_thread = threading.get_ident()  # ipykernel echoes native output from another thread

        def wrapper(text: str, *args: Any, **kwargs: Any) -> object:
            if isinstance(text, str) and threading.get_ident() == cell_thread:
                self._writes.append(text[-MAX_WRITE_CHARS:])
            return write(text, *args, **kwargs)

        return wrapper


def _start_tee(folder: Path) -> Helper:
    try:
        helper = Helper.start(stderr_tee.__name__, [str(folder)])
    except OSError:
        remove_folder(str(folder))  # or the next kernel would report a crash
        raise
    helper.redirect_streams(REDIRECT_TIMEOUT_S)
    return helper


def _other_gpu_pids() -> set[int]:
    """Return the PIDs on the GPUs, provided that this kernel has not loaded CUDA yet.

    In a container, NVML's PIDs do not match the kernel's. These ones are known to be other jobs.
    """
    with contextlib.suppress(OSError):
        if b"/libcuda.so" not in Path("/proc/self/maps").read_bytes():
            return {process.pid for gpu in Nvml().read().gpus for process in gpu.processes}
    return set()


def _report_crashed_kernel() -> None:
    crashed = find_crashed_kernels()
    try:
        if crashed:
            from logdoctor.notebook.report import report_on_crash  # late, as in `_diagnose`

            _display(report_on_crash(*crashed[-1]))
    finally:
        for folder, _ in crashed:
            remove_folder(str(folder))


def _display(report: object) -> None:
    sys.modules["IPython.display"].display(report)


@contextlib.contextmanager
def _errors_printed(prefix: str) -> Iterator[None]:
    """Print an exception as one line, so that a bug in logdoctor never fails a cell."""
    try:
        yield
    except Exception as error:
        print(f"logdoctor: {prefix}: {error}", file=sys.stderr)
