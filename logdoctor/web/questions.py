"""The one fact to ask for: a finding's own check, where logdoctor can read what it prints."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import NamedTuple

from logdoctor.environment.model import Machine
from logdoctor.output.view import CODE_SPAN
from logdoctor.report import Report


class Question(NamedTuple):
    key: str
    asks: str
    where: str
    command: str
    checks: tuple[str, ...]  # how the commands start that it stands in for
    is_known: Callable[[Machine], bool]
    is_log: bool = False  # whether the answer is more log, and not the machine's state

    @property
    def answer_name(self) -> str:
        return f"output of {self.key}"


QUESTIONS = {
    each.key: each
    for each in (
        Question(
            "nvidia-smi",
            "Which GPU is it, and what else is on it?",
            "where the job ran",
            "nvidia-smi",
            ("nvidia-smi`", "nvidia-smi --query-gpu", "logdoctor run"),
            lambda machine: bool(machine.gpus or machine.driver_fault),
        ),
        Question(
            "snapshot",
            "What is installed, and what is on the library path?",
            "in the job's environment",
            "logdoctor snapshot",
            ("logdoctor env",),
            lambda machine: machine.packages_are_complete,
        ),
        Question(
            "dmesg",
            "What did the kernel see?",
            "on the node that failed",
            "dmesg -T | tail -n 50",
            ("dmesg",),
            lambda _machine: False,
            is_log=True,
        ),
    )
}
# Their checks name such a command too, but their rules make nothing of what it prints.
JUDGED_BY_THE_USER = ("container-runtime-missing", "fork-after-init")
ANSWERS = {each.answer_name: each for each in QUESTIONS.values()}


def question_for(report: Report, machine: Machine, given: Collection[str]) -> Question | None:
    """About the root cause. `given` names the files that were sent, answers among them."""
    root = report.root_cause
    check = root.check if root and root.cause not in JUDGED_BY_THE_USER else None
    asked = (
        question
        for command in CODE_SPAN.finditer(check or "")
        for question in QUESTIONS.values()
        if command[0][1:].startswith(question.checks)
    )
    unanswered = (each for each in asked if each.answer_name not in given)
    return next((each for each in unanswered if not each.is_known(machine)), None)
