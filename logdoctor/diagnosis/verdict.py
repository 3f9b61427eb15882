"""What a rule returns. The words come later, from its template."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from logdoctor.diagnosis.card import Card
from logdoctor.events import Event
from logdoctor.report import Confidence, Severity

# How much a verdict's evidence says. An error of one grade makes the lower grades its consequences.
#   specific: the message names this cause
#   generic: the message has several causes, and this is the usual one
#   vague: something failed, and the message does not say why
#   fallout: one process noticed that another had failed
Grade = Literal["specific", "generic", "vague", "fallout"]
GRADES: tuple[Grade, ...] = ("specific", "generic", "vague", "fallout")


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
