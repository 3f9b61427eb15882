"""`logdoctor.watch()`: what `logdoctor run` does, begun from inside the job.

Like the probe, it imports only what is built into Python. The rest happens in `sidecar`.

The status with which this interpreter is ending. Python does not tell its exit handlers.
"""

from __future__ import annotations

import atexit
import os
import sys
from _thread import get_ident

from logdoctor.live.probe_folder import open_folder, remove_folder

TYPE_CHECKING = False  # the job's folder may shadow `typing`
if TYPE_CHECKING:
    from types import FrameType

    from logdoctor.inprocess.helper import Helper

INTERRUPTED = -2  # by SIGINT
RETURN_OPCODES = {function.__code__.co_code[-2] for function in (lambda: None, lambda value: value)}


class ExitStatus:
    def __init__(self) -> None:
        self.given_to_exit: int | None = None
        self._thread = get_ident()
        self._main_frame = _main_frame()
        original = sys.exit

        def exit(status: object = None, /) -> None:
            _call = _ExitCall(self, status)  # lives as long as the exception's traceback
            original(status)  # type: ignore[arg-type]

        exit.__module__, exit.__qualname__, exit.__doc__ = "sys", "exit", original.__doc__
        vars(sys)["exit"] = exit

    def note_uncaught_exit(self, status: object) -> None:
        if get_ident() == self._thread:
            self.given_to_exit = (
                status % 256 if isinstance(status, int) else int(status is not None)
            )

    def take(self) -> int | None:
        """None for `raise SystemExit`, which leaves no trace."""
        frame, self._main_frame = self._main_frame, None
        if frame and frame.f_code.co_code[frame.f_lasti] in RETURN_OPCODES:
            return 0
        if self.given_to_exit is not None:
            return self.given_to_exit
        error = getattr(sys, "last_value", None)
        return INTERRUPTED if isinstance(error, KeyboardInterrupt) else 1 if error else None


class _ExitCall:
    def __init__(self, owner: ExitStatus, status: object) -> None:
        self._owner = owner
        self._status = status
        self._get_frame = sys._getframe  # `sys` may be gone by the end

    def __del__(self) -> None:
        # If the program catches the exception, one of its frames is running when that is freed.
        if self._get_frame().f_back is None:
            self._owner.note_uncaught_exit(self._status)


def _main_frame() -> FrameType | None:
    frame = sys._getframe()
    while frame.f_back:
        frame = frame.f_back
    return frame if frame.f_globals.get("__name__") in ("__main__", "runpy") else None


SIDECAR = "logdoctor.inprocess.sidecar"
HELLO, RAISED, EXITED = "hello", "raised", "exited"
READY_TIMEOUT_S = 10.0
REPORT_TIMEOUT_S = 20.0

_is_watching = False


def watch() -> None:
    """Watch this process from now on. If it fails, a report follows on stderr.

    Call it before the framework is imported. In IPython it is `%load_ext logdoctor`. Where
    logdoctor is already watching, or where it cannot start, it changes nothing.
    """
    global _is_watching
    ipython = sys.modules.get("IPython")
    if shell := ipython and ipython.get_ipython():
        shell.extension_manager.load_extension("logdoctor")
    elif not (_is_watching or "_logdoctor_probe" in sys.modules):
        _is_watching = True
        try:
            _begin()
        except OSError as error:
            print(f"logdoctor: not watching: {error}", file=sys.stderr)


def _begin() -> None:
    if os.name != "posix":
        raise OSError("`watch()` needs Linux or macOS")
    pass
    from logdoctor.inprocess.helper import REDIRECT, Helper

    _flush()
    own_folder = open_folder(dict(os.environ), wants_stacks=False)
    if own_folder is None:
        raise OSError("no temporary folder is writable")
    try:
        answer = Helper.start(SIDECAR, [own_folder]).ask(HELLO, READY_TIMEOUT_S)
        if answer is None:
            raise OSError("its helper process did not answer")
    except OSError:
        remove_folder(own_folder)
        raise
    folder, address = answer.split("\0")  # another logdoctor's, if one is already watching
    if folder:
        _start_probe(folder)
    if address:
        helper = Helper(address)
        helper.swap_streams(REDIRECT, READY_TIMEOUT_S)
        atexit.register(_end, helper, ExitStatus(), os.getpid())


def _start_probe(folder: str) -> None:
    from logdoctor.probe import assignments, hooks
    from logdoctor.probe.journal import Journal

    hooks.install(folder)
    try:
        with open("/proc/self/environ", "rb") as file:
            inherited = os.fsdecode(file.read()).split("\0")
    except OSError:
        return
    # Where earlier settings were made is unknown, but they too would undo a fix in the shell.
    journal = Journal(folder)
    for name, value in os.environ.items():
        if assignments.is_watched(name) and f"{name}={value}" not in inherited:
            journal.note("setting", name=name, value=value, imported=[], started=[], script=None)


def _end(helper: Helper, exit_status: ExitStatus, pid: int) -> None:
    from logdoctor.inprocess.helper import RESTORE

    status = exit_status.take()
    if os.getpid() != pid:
        return
    _flush()
    try:
        helper.swap_streams(RESTORE, READY_TIMEOUT_S)
        how = RAISED if exit_status.given_to_exit is None else EXITED
        helper.ask(f"{how} {'' if status is None else status}", REPORT_TIMEOUT_S)
    except KeyboardInterrupt:
        pass


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except (AttributeError, OSError, ValueError):
            pass
