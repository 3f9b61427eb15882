"""What a rule returns. Its text is rendered later, from the rule's template."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from logdoctor.analysis.gpu_memory import Card
from logdoctor.environment.stack import PROFILE_IDS
from logdoctor.errors import suggestion
from logdoctor.events import Event
from logdoctor.report import SEVERITIES, Confidence, Edit, Severity

# How much a verdict's evidence says. An error's verdict folds in those of lower grades.
Grade = Literal[
    "specific",  # the message names this cause
    "generic",  # the message has several causes, and this is the usual one
    "vague",  # something failed, and the message does not say why
    "fallout",  # one process noticed that another had failed
]
GRADES: tuple[Grade, ...] = ("specific", "generic", "vague", "fallout")
CAUSE_ID = re.compile(r"[\w-]+")


@dataclass(frozen=True)
class Advice:
    """A fix that a rule proposes. Its text is the template block `fix_<name>`."""

    name: str
    action: str = "set-env"
    env: Mapping[str, str | None] = field(default_factory=dict)
    append: Mapping[str, str] = field(default_factory=dict)
    prepend: Mapping[str, str] = field(default_factory=dict)
    commands: Sequence[str] = ()
    keeps_results: bool | None = None  # None: look each variable up in `data.variables`
    facts: Mapping[str, object] = field(default_factory=dict)  # variables for the template
    wording: str | None = None  # chooses the block `fix_<name>__<wording>`
    applies_to: Sequence[str] = ()  # the frameworks, platforms or schedulers that it is for
    edits: Sequence[Edit] = ()  # `env` adds more, for variables that the program itself sets
    assumption: str = ""  # a clause, shown before the text as "If CLAUSE:"
    remark: str = ""  # a sentence that is shown after the text


@dataclass(frozen=True)
class Verdict:
    """A rule's conclusion about a job. See docs/writing-rules.md."""

    severity: Severity
    confidence: Confidence
    evidence: Sequence[Event]
    fixes: Sequence[Advice | None] = ()  # best first; None stands for one that does not apply
    alternatives: Sequence[str] = ()  # other causes that it could be
    grade: Grade = "specific"
    explains: Sequence[str] = ()  # causes that are consequences of this one
    accounts_for: Sequence[Event] = ()  # further events that follow from it
    card: Card | None = None  # the GPU whose memory the report shows
    requested: int | None = None  # bytes
    rank: int | None = None  # the rank that failed, if not the one that printed the evidence
    facts: Mapping[str, object] = field(default_factory=dict)  # variables for the template
    wording: str | None = None  # chooses blocks such as `title__<wording>`, if they exist
    details: Sequence[str] = ()  # lines that are shown as they are, such as a stack
    specificity: tuple[int, ...] = ()  # orders known issues on the same line, largest first

    def validate(self, causes: Collection[str]) -> None:
        """Raise `ValueError` for an unknown severity, confidence, grade, cause or profile."""
        arguments = [(name, getattr(self, name)) for name in ("severity", "confidence", "grade")]
        arguments += [("alternatives", cause) for cause in _as_sequence(self.alternatives)]
        arguments += [("explains", cause) for cause in _as_sequence(self.explains)]
        arguments += [("applies_to", name) for fix in self.fixes if fix for name in fix.applies_to]
        for parameter, value in arguments:
            if error := argument_error(parameter, value, causes):
                raise ValueError(error)


def argument_error(parameter: str, value: str, causes: Collection[str]) -> str | None:
    """Return what is wrong with a string that is passed to `Verdict` or `Advice`, if anything."""
    choices: dict[str, Collection[str]] = {
        "severity": SEVERITIES,
        "confidence": get_args(Confidence),
        "grade": GRADES,
        "applies_to": PROFILE_IDS,
    }
    if parameter in choices and value not in choices[parameter]:
        return f"{parameter} {value!r} is none of {', '.join(choices[parameter])}"
    # An alternative may also be a phrase, for a cause that has no rule.
    names_cause = parameter in ("alternatives", "explains") and CAUSE_ID.fullmatch(value)
    if names_cause and value not in causes:
        return f"{parameter} names no cause {value!r}{suggestion(value, causes)}"
    return None


def _as_sequence(names: Sequence[str]) -> Sequence[str]:
    return [names] if isinstance(names, str) else names
