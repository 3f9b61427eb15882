"""Write a fix as a notebook cell."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence

from logdoctor.output import sh_syntax
from logdoctor.output.changes import STARTUP_VARIABLES, Step, VariableChange, exact_line
from logdoctor.output.shells import SHELLS, json_quote
from logdoctor.report import Place

LIBRARY_PATH = "LD_LIBRARY_PATH"
MODULES = ("os", "subprocess", "sys")
PIP = re.compile(r"""(?:'[^']*'|"[^"]*"|[^\s=]+) -m pip (?=install|uninstall)""")
PYTHON = re.compile(r"'[^']*'|(?<![\w/\\.-])(?P<python>python)(?= -[cm] )")
# IPython evaluates {name} and $name as Python, even in quotes. A final ? asks for help.
SPECIAL_TO_IPYTHON = re.compile(r"[{}]|\$[\w$.]|[?\\]$")
SHELL_OPERATOR = re.compile(r"[|&;<>$`*~\\]")
# These change the shell that runs them, and each `!` line has a shell of its own.
SHELL_BUILTINS = ("ulimit ", "module ", "source ", "conda activate ", "unset ")
# A new kernel finds the libraries in the loader's cache. Hosted notebooks run as root.
UPDATE_LOADER_CACHE = (
    f'subprocess.run(["ldconfig", "-X", *os.environ["{LIBRARY_PATH}"].split(":")], check=True)'
)
RESTARTS = {"Colab": "restart the session (Runtime > Restart session)"}


def cell_for(
    changes: Sequence[VariableChange], commands: Sequence[str], place: Place | None
) -> Step | None:
    """Return a cell that applies the fix, or None if it must be applied before Jupyter starts."""
    in_kernel = place is None or place.kind == "notebook"
    service = place.name if place else None
    assigned = [pair for command in commands for pair in sh_syntax.assignments_of(command)]
    names = [change.name for change in changes] + [name for name, _ in assigned]
    too_late = [name for name in names if name in STARTUP_VARIABLES] if in_kernel else []
    needs_terminal = any(command.startswith(("sudo ", *SHELL_BUILTINS)) for command in commands)
    if (too_late or needs_terminal) and not service:
        return None

    lines = [line for change in changes if (line := exact_line(change, SHELLS["notebook"]))]
    for command in commands:
        lines += _command_lines(command, in_kernel=in_kernel)
    notes = []
    if too_late == [LIBRARY_PATH] and _only_adds_libraries(changes, assigned):
        lines.append(UPDATE_LOADER_CACHE)
    elif too_late:
        notes.append(
            f"A running kernel cannot change its own {too_late[0]}, only that of the programs "
            "that it starts. So run the job as a script, with `!python`."
        )
    is_lasting = bool(names) or any(map(sh_syntax.installs_packages, commands))
    hint = _hint(service, needs_restart=in_kernel and not notes) if is_lasting else ""
    return Step([*_imports(lines), *lines], notes, hint)


def hosted_library_cell(changes: Sequence[VariableChange], commands: Sequence[str]) -> list[Step]:
    """Return the cell that adds libraries in a hosted notebook, if that is what the fix does."""
    place = Place(kind="notebook", name="Colab or Kaggle", source="")
    cell = cell_for(changes, commands, place)
    if cell is None or UPDATE_LOADER_CACHE not in cell.lines or "conda" in str(commands).lower():
        return []
    return [Step(cell.lines, [f"In {place.name}, run this cell instead, and restart the kernel."])]


def _hint(service: str | None, *, needs_restart: bool) -> str:
    if not needs_restart:
        return "Run this in a cell above the one that starts the job."
    restart = RESTARTS.get(service or "", "restart the kernel")
    return f"{SHELLS['notebook'].hint} Then {restart} and run all cells."


def _only_adds_libraries(
    changes: Sequence[VariableChange], assigned: Sequence[sh_syntax.Assignment]
) -> bool:
    keeps_old_value = [
        change.mode != "replace" for change in changes if change.name == LIBRARY_PATH
    ]
    keeps_old_value += [LIBRARY_PATH in value for name, value in assigned if name == LIBRARY_PATH]
    return all(keeps_old_value)


def _imports(lines: Sequence[str]) -> list[str]:
    code = "\n".join(lines)
    used = [module for module in MODULES if re.search(rf"(?<![\w.]){module}\.\w", code)]
    return [f"import {', '.join(used)}"] if used else []


def _command_lines(command: str, *, in_kernel: bool) -> list[str]:
    if assignments := sh_syntax.assignments_of(command):
        return [
            f'os.environ["{name}"] = {_expression(value, in_kernel=in_kernel)}'
            for name, value in assignments
        ]
    command = sh_syntax.unattended(command)
    if SPECIAL_TO_IPYTHON.search(command):
        return [f"print(subprocess.getoutput({json_quote(command)}))"]
    if not in_kernel:
        return [f"!{command}"]
    # The `python` and the conda environment on a kernel's PATH may not be the kernel's own.
    if command.split()[:2] == ["conda", "install"]:
        return [f'!{command} --prefix "{{sys.prefix}}"']
    if command.startswith("conda "):
        return [f"!{command}"]
    pip = PIP.match(command)
    line = f"%pip {command[pip.end() :]}" if pip else f"!{command}"
    return [PYTHON.sub(lambda word: '"{sys.executable}"' if word["python"] else word[0], line)]


def _expression(word: str, *, in_kernel: bool) -> str:
    """Return a Python expression with the value of an sh word."""
    terms = []
    for kind, text in sh_syntax.parse_word(word):
        if (kind, text) == ("variable", "PWD"):  # a kernel does not keep it up to date
            terms.append("os.getcwd()")
        elif kind == "variable":
            terms.append(f'os.environ.get("{text}", "")')
        elif kind == "path_tail":
            terms.append(f'(":" + os.environ["{text}"] if os.environ.get("{text}") else "")')
        elif kind == "command":
            arguments = _subprocess_arguments(text, in_kernel=in_kernel)
            terms.append(f"subprocess.check_output({arguments}, text=True).strip()")
        else:
            terms.append(json_quote(text))
    return " + ".join(terms)


def _subprocess_arguments(command: str, *, in_kernel: bool) -> str:
    if SHELL_OPERATOR.search(sh_syntax.without_quoted_text(command)):
        return f"{json_quote(command)}, shell=True"
    program, *arguments = shlex.split(command)
    first = "sys.executable" if in_kernel and program == "python" else json_quote(program)
    return f"[{', '.join([first, *map(repr, arguments)])}]"
