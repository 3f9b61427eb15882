"""Find the options that size a job, such as its batch size, in its command and its log."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from logdoctor.analysis.case import Case

Kind = Literal["batch", "environments", "length", "accumulation", "workers", "share", "context"]

# Matches `--name 8`, `name=8`, `name: 8`, `"name": 8` and `'--name', '8'`.
NAME_AND_VALUE = re.compile(
    r"(?<![\w./-])(?P<name>(?:--)?[A-Za-z][\w.-]{0,79})"
    r"[\"']?(?: *[=:] *| +|, (?=[\"']))[\"']?"
    r"(?P<value>\d{0,9}\.\d{1,9}|\d{1,9})(?![\w/*-]|\.\d)"
)
BATCH_IN_PROSE = re.compile(r"(?:(total|global|effective|eval\w*) )?batch size( per \w+)?", re.I)
PROSE_NAME = "batch-size-in-prose"
# How the name of each kind of option ends, in lower case and with underscores.
NAME_ENDINGS: dict[Kind, str] = {
    "batch": r"batch_?size(_per_\w+|_train|_in_prose)?|^(batch|bs|bsz)",
    "environments": r"num_envs",
    "length": r"seq(uence)?_len(gth)?|model_max_length|cutoff_len",
    "accumulation": r"gradient_accumulation_steps|accumulate_grad_batches",
    "workers": r"num_workers|^workers",
    "share": r"memory_utilization|mem_fraction_static|memory_fraction|cache_max_entry_count",
    "context": r"max_model_len|context_length|max_total_tokens|session_len",
}
FOR_EVALUATION = re.compile(r"(^|_)(eval\w*|val|valid\w*|test|predict\w*|infer\w*)_")
PER_DEVICE = re.compile(r"micro|per_(device|gpu|core|replica)")
OVER_ALL_DEVICES = re.compile(r"(^|_)(total|global|effective)_")


class Option(NamedTuple):
    """An option as the job spells it. `name` is None if the log gives it only in prose."""

    name: str | None
    value: float
    key: str  # the name in lower case, with underscores
    is_in_command: bool


def option_of(case: Case, kind: Kind) -> Option | None:
    """Return the job's option of this kind, or None if it shows none or several values."""
    return _only_value(_options_of(case, kind))


def batch_option(case: Case, *, is_evaluating: bool = False) -> Option | None:
    """Return the option that sets how many examples one device holds at a time."""
    batches = [option for option in _options_of(case, "batch") if option.value >= 1]
    for_training = [option for option in batches if not FOR_EVALUATION.search(option.key)]
    if is_evaluating:
        for_both = [option for option in for_training if "train" not in option.key]
        batches = [option for option in batches if option not in for_training] or for_both
    else:
        batches = for_training
    # Lowering a total changes only the number of accumulation steps, if there are any.
    batches = [option for option in batches if not OVER_ALL_DEVICES.search(option.key)]
    named = [option for option in batches if option.name] or batches
    per_device = [option for option in named if PER_DEVICE.search(option.key)]
    return _only_value(per_device or named) if named else option_of(case, "environments")


def _only_value(options: list[Option]) -> Option | None:
    """The command overrides the log. A log with several values may be of a sweep or a search."""
    options = [option for option in options if option.is_in_command] or options
    return options[0] if len({option.value for option in options}) == 1 else None


def _options_of(case: Case, kind: Kind) -> list[Option]:
    ending = re.compile(rf"({NAME_ENDINGS[kind]})$")
    return [option for option in case.cached(_all_options) if ending.search(option.key)]


def _all_options(case: Case) -> list[Option]:
    options = list(_options_in(" ".join(case.watch.command), is_in_command=True))
    suggestions = {(event.source, event.line) for event in case.messages("suggestion_sign")}
    for sign in case.messages("option_sign"):
        if (sign.source, sign.line) in suggestions:
            continue
        for text in sign.fields.values():
            if "def " not in text:  # a default in quoted source code may not be the job's value
                options += _options_in(text, is_in_command=False)
    return options


def _options_in(text: str, *, is_in_command: bool) -> Iterator[Option]:
    text = BATCH_IN_PROSE.sub(lambda prose: "-".join(filter(None, [prose[1], PROSE_NAME])), text)
    for match in NAME_AND_VALUE.finditer(text):
        name = match["name"]
        key = re.sub(r"[.-]", "_", name.lstrip("-").lower())
        yield Option(
            None if PROSE_NAME in name else name, float(match["value"]), key, is_in_command
        )
