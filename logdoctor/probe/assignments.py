"""Record each framework variable that the program sets, with where and when it was set."""

from __future__ import annotations

import os
import sys

from . import frameworks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

    from .journal import Journal

# Prefixes match more than logdoctor's table of variables, so a misspelled name is recorded too.
WATCHED_PREFIXES = (
    *("CUBLAS_", "CUDA_", "GLOO_", "HSA_", "JAX_", "LIBTPU_", "MIOPEN_", "NCCL_", "PYTORCH_"),
    *("ROCM_", "TF_", "TORCH", "TPU_", "USE_LIBUV", "XLA_"),
)
SECRET_MARKERS = ("KEY", "PASSW", "SECRET", "TF_VAR_", "TOKEN")  # TF_VAR_ is Terraform's prefix
LIBRARY_FOLDERS = ("site-packages", "dist-packages")
STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep


def is_watched(name: str) -> bool:
    return name.startswith(WATCHED_PREFIXES) and not any(part in name for part in SECRET_MARKERS)


def watched_variables() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if is_watched(name)}


def start_recording(journal: Journal) -> Callable[[], None]:
    """Record the current values and every later change. Return a function that stops recording."""
    journal.record("start", env=watched_variables())
    originals: dict[str, Any] = {"putenv": os.putenv, "unsetenv": os.unsetenv}
    # In Python 3.8, os.environ has its own references to these functions.
    owners = [os, os.environ] if hasattr(os.environ, "putenv") else [os]

    def patch(functions: dict[str, Any]) -> None:
        for owner in owners:
            vars(owner).update(functions)

    patch({name: _with_recording(journal, function) for name, function in originals.items()})
    return lambda: patch(originals)


def _with_recording(journal: Journal, original: Callable[..., None]) -> Callable[..., None]:
    def wrapper(*arguments: Any) -> None:
        original(*arguments)
        try:
            name, *values = map(os.fsdecode, arguments)
            caller = sys._getframe(1)
            if is_watched(name) and caller.f_globals is vars(os):  # called by os.environ
                journal.record(
                    "setting",
                    name=name,
                    value=values[0] if values else None,
                    imported=frameworks.imported(),
                    started=frameworks.started(),
                    **_origin(caller),
                )
        except Exception:
            pass

    return wrapper


def _origin(caller: FrameType) -> dict[str, object]:
    """Return the program's line that led to a change, and the library that made it, if any."""
    origin: dict[str, object] = {"script": getattr(sys.modules["__main__"], "__file__", None)}
    frame: FrameType | None = caller
    while frame:
        path = frame.f_code.co_filename
        if any(folder in path for folder in LIBRARY_FOLDERS):
            origin.setdefault("library", str(frame.f_globals.get("__name__")).partition(".")[0])
        elif not path.startswith((STANDARD_LIBRARY, "<frozen ")):
            path = path if path.startswith("<") else os.path.abspath(path)
            return {**origin, "path": path, "line": frame.f_lineno}
        elif frame.f_code.co_name == "setdefault":
            origin["is_default"] = True
        frame = frame.f_back
    return origin
