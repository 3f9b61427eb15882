"""Get the probe into a Python process, by putting `site/sitecustomize.py` on its PYTHONPATH.

That file restores PYTHONPATH as soon as it runs. Any other program would see the changed variable,
so only commands that are known to start Python get the probe. For the same reason, a job's children
cannot inherit it: the probe wraps the calls that start a process, and checks each command.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

    from .journal import Journal

SITE_FOLDER = os.path.join(os.path.dirname(os.path.abspath(__file__)), "site")
# These programs run another command on this machine, and pass PYTHONPATH on unchanged.
WRAPPER_COMMANDS = ("env", "nice", "nohup", "numactl", "stdbuf", "taskset", "time", "timeout")
PROJECT_RUNNERS = ("hatch", "pdm", "pipenv", "pixi", "poetry", "uv")
SHELLS = ("sh", "bash", "dash", "zsh", "fish", "csh", "tcsh")
MAX_SHEBANG_BYTES = 256  # Linux's limit
FORK_EXEC_ENV_INDEX = 5  # the position of `env` among the arguments, in every Python release


def with_probe(env: Mapping[str, str], folder: str) -> dict[str, str]:
    """Return `env` with two entries at the front of PYTHONPATH.

    The first loads the probe. The second is `FOLDER/set` or `FOLDER/unset`, which gives the probe
    its folder and says whether PYTHONPATH was set before.
    """
    path = env.get("PYTHONPATH")
    entries = [SITE_FOLDER, os.path.join(folder, "unset" if path is None else "set")]
    if any(os.pathsep in entry for entry in entries):
        return dict(env)
    return {**env, "PYTHONPATH": os.pathsep.join([*entries, path] if path else entries)}


def without_probe(env: Mapping[str, str]) -> dict[str, str]:
    """Return `env` without the two entries that `with_probe` adds."""
    entries = env.get("PYTHONPATH", "").split(os.pathsep)
    if SITE_FOLDER not in entries:
        return dict(env)
    index = entries.index(SITE_FOLDER)
    return {**env, "PYTHONPATH": os.pathsep.join(entries[:index] + entries[index + 2 :])}


def takes_probe(command: Sequence[str], search_path: str) -> bool:
    """Return True if the command starts a Python that will run the probe's `sitecustomize`."""
    if not command:
        return False
    name = os.path.basename(command[0])
    if is_python(name):
        return _loads_sitecustomize(command[1:])
    if name in WRAPPER_COMMANDS or (name in PROJECT_RUNNERS and list(command[1:2]) == ["run"]):
        for index, argument in enumerate(command[1:], 1):
            if is_python(argument) or (argument != "run" and _which(argument, search_path)):
                return takes_probe(command[index:], search_path)
            if name == "uv" and argument.endswith(".py"):
                return True
        return False
    shebang = [] if name in SHELLS else _shebang(_which(command[0], search_path))
    if shebang and os.path.basename(shebang[0]) == "env":
        shebang = [argument for argument in shebang[1:] if argument != "-S"]
    return bool(shebang) and is_python(shebang[0]) and _loads_sitecustomize(shebang[1:])


def is_python(program: str) -> bool:
    return os.path.basename(program).rstrip("0123456789.t") == "python"


def inject_into_children(journal: Journal) -> None:
    """Give the probe to the Python processes that this one starts, such as torchrun's workers."""
    import _posixsubprocess  # not on Windows, which imports this module too

    fork_exec, posix_spawn = _posixsubprocess.fork_exec, os.posix_spawn

    def fork_exec_wrapper(*arguments: Any) -> int:
        changed = list(arguments)
        try:
            argv, candidates = arguments[:2]
            program = next(path for path in candidates if os.access(path, os.X_OK))
            _record_child(journal)
            if _child_takes_probe(program, argv):
                entries = arguments[FORK_EXEC_ENV_INDEX]
                env = _child_env(None if entries is None else _parse_env(entries), journal.folder)
                changed[FORK_EXEC_ENV_INDEX] = [
                    os.fsencode(f"{name}={value}") for name, value in env.items()
                ]
        except Exception:
            pass
        return fork_exec(*changed)

    def posix_spawn_wrapper(*arguments: Any, **options: Any) -> int:
        changed = list(arguments)
        try:
            program, argv, env = arguments
            _record_child(journal)
            if _child_takes_probe(program, argv):
                changed[2] = _child_env(env, journal.folder)
        except Exception:
            pass
        try:
            return posix_spawn(*changed, **options)
        except OSError as error:
            error.__traceback__ = None  # hide this frame
            raise

    vars(_posixsubprocess)["fork_exec"] = fork_exec_wrapper
    # Under `watch()`, `subprocess` may be loaded already, with its own reference to the function.
    if hasattr(sys.modules.get("subprocess"), "_fork_exec"):
        vars(sys.modules["subprocess"])["_fork_exec"] = fork_exec_wrapper
    vars(os)["posix_spawn"] = posix_spawn_wrapper


def _loads_sitecustomize(python_arguments: Sequence[str]) -> bool:
    """Return False for -E and -I, which ignore PYTHONPATH, and for -S, which skips `site`."""
    arguments = iter(python_arguments)
    for argument in arguments:
        if argument == "-" or not argument.startswith("-"):
            break
        if argument.startswith("--"):
            continue
        for index, letter in enumerate(argument[1:], 1):
            if letter in "EIS":
                return False
            if letter in "cm":  # all that follows belongs to the program
                return True
            if letter in "WX":  # the option's value is the rest of this argument, or the next one
                if index == len(argument) - 1:
                    next(arguments, None)
                break
    return True


def _which(name: str, search_path: str) -> str | None:
    if "/" in name:
        paths = [name]
    else:
        paths = [os.path.join(folder, name) for folder in search_path.split(os.pathsep)]
    return next((path for path in paths if os.path.isfile(path) and os.access(path, os.X_OK)), None)


def _shebang(script: str | None) -> list[str]:
    """Return the interpreter and options in a script's `#!` line."""
    try:
        with open(script or "", "rb") as file:
            first, second = (os.fsdecode(file.readline(MAX_SHEBANG_BYTES)) for _ in range(2))
    except OSError:
        return []
    if not first.startswith("#!"):
        return []
    if second.startswith("'''exec' "):  # installers write this if the path is too long for `#!`
        return ["python"]
    return first[2:].split()


def _record_child(journal: Journal) -> None:
    """A variable that was set too late for this process may be meant for its child."""
    if journal.last_kind == "setting":
        journal.record("child")


def _child_takes_probe(program: str | bytes, argv: Sequence[Any]) -> bool:
    command = [os.fsdecode(argument) for argument in (program, *argv[1:])]
    return takes_probe(command, os.environ.get("PATH", os.defpath))


def _child_env(env: Mapping[Any, Any] | None, folder: str) -> dict[str, str]:
    """Add the probe to a child's environment. None means that the child inherits this one's."""
    if env is None:
        env = _native_env()
    decoded = {os.fsdecode(name): os.fsdecode(value) for name, value in env.items()}
    return decoded if SITE_FOLDER in decoded.get("PYTHONPATH", "") else with_probe(decoded, folder)


def _native_env() -> dict[bytes, bytes]:
    """Read C's `environ`, since `os.environ` lacks the variables that native libraries have set."""
    import ctypes  # not built in, so it is imported only when it is needed

    environ = ctypes.POINTER(ctypes.c_char_p).in_dll(ctypes.CDLL(None), "environ")
    entries: list[bytes] = []
    while (entry := environ[len(entries)]) is not None:
        entries.append(entry)
    return _parse_env(entries)


def _parse_env(entries: list[bytes]) -> dict[bytes, bytes]:
    parts = (entry.partition(b"=") for entry in entries)
    return {name: value for name, _, value in parts}
