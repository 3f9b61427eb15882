"""What a diagnosis says. As JSON, these models are the published schema."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Severity = Literal["error", "warning", "info"]
Confidence = Literal["certain", "likely", "possible"]
Outcome = Literal["failed", "continued", "unknown"]

SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")
UNEXPLAINED = "unexplained"


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, serialize_by_alias=True)


class Line(Part):
    source: str
    line: int
    text: str


class Evidence(Line):
    count: int = 1
    ranks: list[int] = []


class Fix(Part):
    action: str
    text: str
    safety: Literal["safe", "review"] = Field(
        description="`safe` if it only changes variables, and results cannot change."
    )
    env: dict[str, str | None] = Field({}, description="Whole values; null unsets.")
    append: dict[str, str] = Field({}, description="To add after a value that is unknown.")
    prepend: dict[str, str] = Field({}, description="To add before a value that is unknown.")
    commands: list[str] = Field([], description="Shown, never run.")

    @property
    def changes_variables(self) -> bool:
        return bool(self.env or self.append or self.prepend)


class Memory(Part):
    """A GPU's memory in bytes."""

    label: str
    total: int
    job: int
    others: int
    free: int
    holders: str | None = None
    requested: int | None = None


class Finding(Part):
    cause: str
    severity: Severity
    confidence: Confidence
    title: str
    explanation: str
    evidence: list[Evidence] = []
    fixes: list[Fix] = []
    alternatives: list[str] = []
    check: str | None = Field(None, description="What settles a finding that is not certain.")
    consequences: list[str] = Field([], description="What followed from it.")
    rank: int | None = None
    host: str | None = None
    gpu: int | None = Field(None, description="The CUDA ordinal that the log names.")
    memory: Memory | None = None


class EventRecord(Part):
    """Only `kind`, `line` and `count` are promised; the other fields may change."""

    model_config = ConfigDict(extra="allow")

    kind: str
    line: int
    count: int


class Report(Part):
    sources: list[str]
    outcome: Outcome = "unknown"
    error: str | None = Field(None, description="Why a file or a rule could not be used.")
    notes: list[str] = []
    findings: list[Finding] = []
    unexplained: list[Line] = []
    events: list[EventRecord] = []

    @property
    def root_cause(self) -> Finding | None:
        """The first finding, unless it only informs."""
        return next((each for each in self.findings if each.severity != "info"), None)

    def fails(self, fail_on: str) -> bool:
        """Whether there is an unexplained failure, or a finding at this severity or above."""
        if fail_on == "never":
            return False
        failing = {"error", fail_on}
        return bool(self.unexplained) or any(each.severity in failing for each in self.findings)


class Document(Part):
    model_config = ConfigDict(title="logdoctor report")

    version: Literal[1] = Field(1, alias="schema")
    reports: list[Report]
