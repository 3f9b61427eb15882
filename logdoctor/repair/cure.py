"""Describe a proven change: as the JSON's `cure`, and as the lines that `fix` prints."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from logdoctor.analysis.case import Case
from logdoctor.environment.model import Machine
from logdoctor.fixes.planner import installers
from logdoctor.output import view
from logdoctor.output.changes import script_lines
from logdoctor.output.redaction.variables import MASK
from logdoctor.repair.change import Change
from logdoctor.repair.trials import Trials
from logdoctor.report import Cure, Fix

WIDTH = 100


def cure_of(trials: Trials, change: Change) -> Cure:
    return Cure(
        env=change.masked_env,
        commands=[*_package_commands(trials, change), *change.edit_commands],
        edits=list(change.edits),
        arguments={change.size.name: str(change.size.value)} if change.size else {},
    )


def cure_lines(trials: Trials, change: Change) -> Iterator[str]:
    cure = cure_of(trials, change)
    for edit in cure.edits:
        yield from (f"  {line}" for line in (view.edit_location(edit), *view.diff(edit)))
    yield from (f"  {line}" for line in (*cure.commands, *_variable_lines(cure)))
    if change.size:
        yield f"  {change.size}"
    for note in _notes(trials, change):
        yield from textwrap.wrap(note, WIDTH, break_long_words=False, break_on_hyphens=False)


def _variable_lines(cure: Cure) -> list[str]:
    return script_lines(Fix(action="set-env", text="", safety="review", env=cure.env), "sh")


def _notes(trials: Trials, change: Change) -> Iterator[str]:
    yield from change.reasons
    if change.masked_env != change.env:
        yield f"A value holds a secret. Put yours in place of {MASK}."
    if change.size:
        yield (
            f"Lowering {change.size.name} from {change.size.original} changes the experiment. "
            "For a batch size, accumulate gradients or retune the learning rate."
        )
    if change.packages:
        broken = trials.tools().environment.broken_by(change.packages)
        unmet = sorted(f"{name} needs {wanted.name}{wanted.specifier}" for name, wanted in broken)
        if unmet:
            yield f"It leaves requirements unmet, which this job did not need: {', '.join(unmet)}."


def _package_commands(trials: Trials, change: Change) -> list[str]:
    if not change.packages:
        return []
    stack = Case([], Machine(**trials.tools().environment.facts)).stack
    changes = sorted(change.packages.items())
    removed = [name for name, version in changes if version is None]
    pins = [f"{name}=={version}" for name, version in changes if version]
    commands = [installers.remove(stack, *removed)] if removed else []
    options = ["--no-deps"]
    if change.packages.items() & trials.installed.items():
        options.append("--force-reinstall")
    if pins and change.torch_backend:
        options.append(f"--torch-backend={change.torch_backend}")
        commands += installers.with_uv(stack, *pins, options=options)
    elif pins:
        commands.append(installers.install(stack, *pins, options=options))
    return commands
