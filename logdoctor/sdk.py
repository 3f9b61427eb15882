"""All that a rule may import. `docs/writing-rules.md` shows it in use."""

from logdoctor import events
from logdoctor.diagnosis import remedies
from logdoctor.diagnosis.card import Card
from logdoctor.diagnosis.case import Case
from logdoctor.diagnosis.ending import final_failures
from logdoctor.diagnosis.mistakes import logged_mistakes
from logdoctor.diagnosis.ranks import silent_ranks
from logdoctor.diagnosis.shortage import Shortage
from logdoctor.diagnosis.shortages import shortage
from logdoctor.diagnosis.verdict import Advice, Verdict
from logdoctor.knowledge import audit, flags, pool, variables, versions
from logdoctor.report import Confidence, Severity

__all__ = [
    "Advice",
    "Card",
    "Case",
    "Confidence",
    "Severity",
    "Shortage",
    "Verdict",
    "audit",
    "events",
    "final_failures",
    "flags",
    "logged_mistakes",
    "pool",
    "remedies",
    "shortage",
    "silent_ranks",
    "variables",
    "versions",
]
