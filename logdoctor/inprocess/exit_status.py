"""Work out the interpreter's exit status, which Python does not pass to `atexit` handlers."""

from __future__ import annotations

import sys
from _thread import get_ident

TYPE_CHECKING = False  # the job's folder may shadow `typing`
if TYPE_CHECKING:
    from types import FrameType

KILLED_BY_SIGINT = -2
# The last opcode of a function that returns a constant, and of one that returns any other value.
RETURN_OPCODES = {function.__code__.co_code[-2] for function in (lambda: None, lambda value: value)}


class ExitStatusTracker:
    """Wraps `sys.exit` and keeps the main frame, to see how the program ends."""

    def __init__(self) -> None:
        self.sys_exit_status: int | None = None  # set if `sys.exit()` ended the program
        self._thread_id = get_ident()
        self._main_frame = _main_frame()
        original = sys.exit

        def exit(status: object = None, /) -> None:
            _call = _ExitCall(self, status)  # lives as long as the exception's traceback
            original(status)  # type: ignore[arg-type]

        exit.__module__, exit.__qualname__, exit.__doc__ = "sys", "exit", original.__doc__
        vars(sys)["exit"] = exit

    def record_uncaught_exit(self, status: object) -> None:
        if get_ident() != self._thread_id:
            return
        if isinstance(status, int):
            self.sys_exit_status = status % 256
        else:
            self.sys_exit_status = 0 if status is None else 1

    def finish(self) -> int | None:
        """Release the main frame and return the status. It is unknown after `raise SystemExit`."""
        frame, self._main_frame = self._main_frame, None
        if frame and frame.f_code.co_code[frame.f_lasti] in RETURN_OPCODES:
            return 0  # the program ran to its end
        if self.sys_exit_status is not None:
            return self.sys_exit_status
        error = getattr(sys, "last_value", None)
        if isinstance(error, KeyboardInterrupt):
            return KILLED_BY_SIGINT
        return 1 if error else None


class _ExitCall:
    """One call of `sys.exit`. It is freed with its `SystemExit`, and checks if that was caught."""

    def __init__(self, tracker: ExitStatusTracker, status: object) -> None:
        self._tracker = tracker
        self._status = status
        self._get_frame = sys._getframe  # `sys` may be gone during shutdown

    def __del__(self) -> None:
        # If the program caught the exception, one of its frames is running now.
        if self._get_frame().f_back is None:
            self._tracker.record_uncaught_exit(self._status)


def _main_frame() -> FrameType | None:
    frame = sys._getframe()
    while frame.f_back:
        frame = frame.f_back
    return frame if frame.f_globals.get("__name__") in ("__main__", "runpy") else None
