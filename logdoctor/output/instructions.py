"""Write each fix of a report as snippets to paste, for the place where the job runs."""

from __future__ import annotations

import difflib
from collections.abc import Sequence

from logdoctor.output import containers
from logdoctor.output.cells import cell_for, hosted_library_cell
from logdoctor.output.changes import (
    STARTUP_VARIABLES,
    Snippet,
    Step,
    VariableChange,
    changes_of,
    snippet_for,
)
from logdoctor.output.commands import translate
from logdoctor.output.sh_syntax import assignments_of
from logdoctor.output.shells import AUTO, SHELLS
from logdoctor.output.windows import to_cmd
from logdoctor.report import Fix, Place, PlaceKind, Report

Replacement = tuple[str, str]  # a variable that is unset, and the one that is set in its place

SHELL_BY_PLACE: dict[PlaceKind, str] = {
    "windows": "powershell",
    "notebook": "notebook",
    "notebook-command": "notebook",
    "container": "docker",
    "compose": "compose",
    "apptainer": "apptainer",
    "kubernetes": "kubernetes",
    "scripted-image": "dockerfile",
    "image-build": "dockerfile",
}
CONTAINER_SHELLS = ("docker", "compose", "apptainer", "kubernetes", "dockerfile")
IN_TERMINAL = "Run this in a terminal."
IN_BATCH_SCRIPT = "Set the variables in the batch script, above the line that starts the job."
IN_BAT_FILE = "Set the variables in the .bat file, above the line that starts the job."
IN_FAILED_BUILD = "Add this to the Dockerfile, above the step that failed."
BEFORE_JUPYTER = "A running kernel cannot do this. Run it in a terminal, and start Jupyter there."
NOT_IN_CMD = "cmd cannot run this. Run it in PowerShell, and start the job from there."


class Instructions:
    """The snippets for each fix in a report.

    What several fixes share is shown only with the first of them: where a snippet goes, and
    unsetting a variable that another replaces.
    """

    def __init__(self, report: Report, shell: str) -> None:
        detected = shell_for(report.place)
        shell = detected if shell == AUTO else shell
        place = report.place if shell == detected else None
        fixes = [fix for finding in report.findings for fix in finding.fixes]
        self._snippets: dict[int, list[Snippet]] = {}
        shown_replacements: set[Replacement] = set()
        shown_hints = {""}
        for index, fix in enumerate(fixes):
            replacements = _replacements(fix)
            already_unset = {old for old, _ in replacements & shown_replacements}
            changes = [change for change in changes_of(fix) if change.name not in already_unset]
            snippets = []
            for lines, notes, hint in _steps(changes, fix.commands, shell, place):
                if lines and hint not in shown_hints:
                    shown_hints.add(hint)
                    notes = [*notes, hint]
                if lines or notes:
                    snippets.append(Snippet(lines, notes))
            in_later_fixes = set().union(*map(_replacements, fixes[index + 1 :]))
            for old, new in sorted((replacements & in_later_fixes) - shown_replacements):
                snippets[0].notes.append(f"Any fix below that sets {new} also needs {old} unset.")
            shown_replacements |= replacements
            self._snippets.setdefault(id(fix), snippets)

    def for_fix(self, fix: Fix) -> list[Snippet]:
        return self._snippets[id(fix)]


def shell_for(place: Place | None) -> str:
    """Return the `--shell` that suits a place."""
    if place is None:
        return "sh"
    return SHELL_BY_PLACE.get(place.kind) or (place.name if place.name in SHELLS else None) or "sh"


def _steps(
    changes: Sequence[VariableChange], commands: Sequence[str], shell: str, place: Place | None
) -> list[Step]:
    if shell == "notebook":
        if cell := cell_for(changes, commands, place):
            return [cell]
        terminal = _terminal_step(changes, commands, "sh", BEFORE_JUPYTER)
        return [terminal, *hosted_library_cell(changes, commands)]
    if shell in CONTAINER_SHELLS:
        return _container_steps(changes, commands, shell, place)
    if not SHELLS[shell].runs_commands:
        variables = Step(*snippet_for(changes, shell), _variables_hint(changes, shell))
        return [variables, Step(list(commands), [IN_TERMINAL] if commands else [])]
    if shell == "cmd" and not all(map(to_cmd, commands)):
        return [_terminal_step(changes, commands, "powershell", NOT_IN_CMD)]
    lines, notes, _ = _terminal_step(changes, commands, shell)
    if place is None:
        hint = _variables_hint(changes, shell) if changes else ""
    elif place.kind == "batch" and (changes or any(map(assignments_of, commands))):
        hint = IN_BAT_FILE if shell == "cmd" else IN_BATCH_SCRIPT
    elif place.kind == "windows" and lines != _terminal_step(changes, commands, "cmd").lines:
        hint = "This is for PowerShell. `--shell cmd` writes it for cmd."
    else:
        hint = ""
    return [Step(lines, notes, hint)]


def _terminal_step(
    changes: Sequence[VariableChange], commands: Sequence[str], shell: str, note: str = ""
) -> Step:
    lines, notes = snippet_for(changes, shell)
    return Step([*lines, *translate(commands, shell)], [*notes, note] if note else notes)


def _container_steps(
    changes: Sequence[VariableChange], commands: Sequence[str], shell: str, place: Place | None
) -> list[Step]:
    exported, commands = containers.literal_changes(commands)
    variables = Step(*snippet_for([*changes, *exported], shell), SHELLS[shell].hint)
    if place and place.kind == "container" and place.name:
        variables = variables._replace(hint=variables.hint.replace("docker", place.name))
    steps = containers.command_steps(commands, is_apptainer=shell == "apptainer")
    if shell != "dockerfile":
        return [variables, *steps]
    # Variables and packages go into the same file.
    is_build = place is not None and place.kind == "image-build"
    hint = IN_FAILED_BUILD if is_build else containers.IN_DOCKERFILE
    in_file = [variables, *(step for step in steps if step.hint == containers.IN_DOCKERFILE)]
    lines = [line for step in in_file for line in step.lines]
    notes = [note for step in in_file for note in step.notes]
    if variables.lines and place and place.kind == "scripted-image":
        hint += f" If {place.name} sets the same variable, change it there instead."
    return [Step(lines, notes, hint), *(step for step in steps if step not in in_file)]


def _variables_hint(changes: Sequence[VariableChange], shell: str) -> str:
    startup_names = [change.name for change in changes if change.name in STARTUP_VARIABLES]
    if startup_names and shell != "python":
        return f"{startup_names[0]} is read when Python starts, so os.environ is too late."
    return SHELLS[shell].hint


def _replacements(fix: Fix) -> set[Replacement]:
    """Pair each variable that a fix unsets with the most similarly named one that it sets."""
    changes = changes_of(fix)
    assigned = [change.name for change in changes if change.value is not None]
    return {
        (change.name, new)
        for change in changes
        if change.value is None
        for new in difflib.get_close_matches(change.name, assigned, n=1)
    }
