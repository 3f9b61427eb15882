"""Choose a follow-up question: a command whose output would settle an uncertain root cause.

The page asks only if the finding's `check` names a command whose output logdoctor can read.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass

from logdoctor.environment.model import Machine
from logdoctor.output.view import CODE_SPAN
from logdoctor.report import Report

# The checks of these causes name such a command too, but their rules do not use its output.
CAUSES_WITHOUT_QUESTION = ("container-runtime-missing", "fork-after-init")


@dataclass(frozen=True)
class Question:
    key: str
    text: str
    where: str  # completes the sentence "Run this ..."
    command: str
    # The question is asked if a command in the check starts with one of these.
    # A final backtick means that the command must end there.
    check_prefixes: tuple[str, ...]
    is_answered_by: Callable[[Machine], bool]
    answer_is_log: bool = False  # otherwise the answer is machine state

    @property
    def answer_name(self) -> str:
        """The file name under which the answer joins the job."""
        return f"output of {self.key}"


QUESTIONS = {
    question.key: question
    for question in (
        Question(
            key="nvidia-smi",
            text="Which GPU is it, and what else is on it?",
            where="where the job ran",
            command="nvidia-smi",
            check_prefixes=("nvidia-smi`", "nvidia-smi --query-gpu", "logdoctor run"),
            is_answered_by=lambda machine: bool(machine.gpus or machine.driver_fault),
        ),
        Question(
            key="snapshot",
            text="What is installed, and what is on the library path?",
            where="in the job's environment",
            command="logdoctor snapshot",
            check_prefixes=("logdoctor env",),
            is_answered_by=lambda machine: machine.packages_are_complete,
        ),
        Question(
            key="dmesg",
            text="What did the kernel see?",
            where="on the node that failed",
            command="dmesg -T | tail -n 50",
            check_prefixes=("dmesg",),
            is_answered_by=lambda _machine: False,
            answer_is_log=True,
        ),
    )
}
QUESTIONS_BY_ANSWER_NAME = {question.answer_name: question for question in QUESTIONS.values()}


def question_for(report: Report, machine: Machine, file_names: Collection[str]) -> Question | None:
    """Return the first question on the root cause that neither the machine nor a file answers."""
    root = report.root_cause
    if not root or not root.check or root.cause in CAUSES_WITHOUT_QUESTION:
        return None
    for command in CODE_SPAN.findall(root.check):
        for question in QUESTIONS.values():
            is_answered = question.answer_name in file_names or question.is_answered_by(machine)
            if f"{command}`".startswith(question.check_prefixes) and not is_answered:
                return question
    return None
