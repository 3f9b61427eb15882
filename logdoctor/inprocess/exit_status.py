"""The status with which this interpreter is ending. Python does not tell its exit handlers."""

from __future__ import annotations

import sys
from _thread import get_ident

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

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
