"""What a rule returns. The words come later, from its template."""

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

# How much a verdict's evidence says. An error of one grade makes the lower grades its consequences.
#   specific: the message names this cause
#   generic: the message has several causes, and this is the usual one
#   vague: something failed, and the message does not say why
#   fallout: one process noticed that another had failed
Grade = Literal["specific", "generic", "vague", "fallout"]
GRADES: tuple[Grade, ...] = ("specific", "generic", "vague", "fallout")
CAUSE_ID = re.compile(r"[\w-]+")


@dataclass(frozen=True)
class Advice:
    """A fix. Its words are the template block `fix_<name>`."""

    name: str
    action: str = "set-env"
    env: Mapping[str, str | None] = field(default_factory=dict)
    append: Mapping[str, str] = field(default_factory=dict)
    prepend: Mapping[str, str] = field(default_factory=dict)
    commands: Sequence[str] = ()
    keeps_results: bool | None = None  # None: as the table of variables says
    facts: Mapping[str, object] = field(default_factory=dict)
    wording: str | None = None  # chooses the block `fix_<name>__<wording>`
    applies_to: Sequence[str] = ()  # frameworks, platforms or schedulers; it is left out for others
    edits: Sequence[Edit] = ()  # beyond those that `env` comes to where the program sets a variable
    assumption: str = ""  # a clause that it rests on, shown as "If CLAUSE:"
    remark: str = ""  # a sentence to follow its text


@dataclass(frozen=True)
class Verdict:
    severity: Severity
    confidence: Confidence
    evidence: Sequence[Event]
    fixes: Sequence[Advice | None] = ()  # best first; None stands for one that does not apply
    alternatives: Sequence[str] = ()
    grade: Grade = "specific"
    explains: Sequence[str] = ()  # causes that are consequences of this one
    accounts_for: Sequence[Event] = ()  # further events that follow from it
    card: Card | None = None
    requested: int | None = None
    rank: int | None = None  # at fault, where that is not the rank of the evidence
    facts: Mapping[str, object] = field(default_factory=dict)
    wording: str | None = None  # chooses blocks such as `title__<wording>`, where there are any
    details: Sequence[str] = ()  # lines that are shown as they are, such as a stack
    specificity: tuple[int, ...] = ()  # of a known issue: the larger comes first on the same line

    def check(self, causes: Collection[str]) -> None:
        words = [(name, getattr(self, name)) for name in ("severity", "confidence", "grade")]
        words += [
            (name, each)
            for name in ("alternatives", "explains")
            for each in _listed(getattr(self, name))
        ]
        words += [("applies_to", each) for fix in self.fixes if fix for each in fix.applies_to]
        for fault in filter(None, (fault_in(name, word, causes) for name, word in words)):
            raise ValueError(fault)


def _listed(words: Sequence[str]) -> Sequence[str]:
    return [words] if isinstance(words, str) else words


def fault_in(argument: str, word: str, causes: Collection[str]) -> str | None:
    """What is wrong with a word that is given for this argument of a `Verdict` or an `Advice`."""
    choices: dict[str, Collection[str]] = {
        "severity": SEVERITIES,
        "confidence": get_args(Confidence),
        "grade": GRADES,
        "applies_to": PROFILE_IDS,
    }
    if argument in choices and word not in choices[argument]:
        return f"{argument} {word!r} is none of {', '.join(choices[argument])}"
    # An alternative may also be plain words, for a cause that has no rule.
    names_cause = argument in ("alternatives", "explains") and CAUSE_ID.fullmatch(word)
    if names_cause and word not in causes:
        return f"{argument} names no cause {word!r}{suggestion(word, causes)}"
    return None
