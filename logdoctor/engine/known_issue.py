"""A known issue as a rule: match its messages, check its conditions, and build its fixes."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from logdoctor import events as ev
from logdoctor.analysis import attribution
from logdoctor.analysis.case import Case
from logdoctor.analysis.verdict import Advice, Verdict
from logdoctor.data.known_issues import IssueFile
from logdoctor.engine.rule import Rule
from logdoctor.engine.template import Template, render_command, render_value
from logdoctor.events.generic import IssueEvent, issue_message
from logdoctor.fixes import planner, remedies
from logdoctor.fixes.porting.frame import failing_frame
from logdoctor.parsing.grammar import issue_grammar, messages_of
from logdoctor.report import Confidence, Edit, Severity

if TYPE_CHECKING:
    from logdoctor.data.issue_format import Conditions, Fix, Issue
    from logdoctor.engine.conditions import Result

LOWER_CONFIDENCE: dict[Confidence, Confidence] = {
    "certain": "likely",
    "likely": "possible",
    "possible": "possible",
}
# If these conditions are unknown, a fix begins as a Python rule's does, with "With JAX:".
PROFILE_KEYS = ("framework", "platform", "scheduler")
ASSUMPTIONS = "{% if assumptions %}This assumes that {{ assumptions }}.{% endif %} "
# A fix with its own text still says what else the planner's commands change.
PLAN_NOTES = '{% if plan is defined %} {{ say("plan") }}{% endif %}'


class KnownIssue(Rule):
    """A rule that is defined by one YAML file. See docs/known-issues.md."""

    def __init__(self, file: IssueFile) -> None:
        self.file = file
        shared = [name for name, _ in shared_triggers(file.summary.get("events", []))]
        reads = (issue_message(file.id), *shared)
        super().__init__(file.summary["cause"], reads, is_custom=file.is_custom)
        self.issue = file.id

    @property
    def path(self) -> Path:
        return self.file.path

    @functools.cached_property
    def definition(self) -> Issue:
        from logdoctor.data.issue_format import Issue  # only if a log has the message

        return Issue.model_validate(self.file.data)

    @functools.cached_property
    def fields(self) -> set[str]:
        """The names that its grammar can capture."""
        grammar = issue_grammar(self.file)
        messages = messages_of(grammar) if grammar else []
        return {name for message in messages for name in message.fields}

    @property
    def names_in_conditions(self) -> list[str]:
        """The messages and known issues that its `present` and `absent` conditions name."""
        whens = [self.definition.when, *(fix.when for fix in self.definition.fixes)]
        return [name for when in whens for name in (*when.present, *when.absent)]

    @property
    def references(self) -> Sequence[str]:
        return self.definition.references

    @functools.cached_property
    def template(self) -> Template:
        entry = self.definition
        blocks = {"title": entry.title, "explanation": entry.explanation}
        blocks["check"] = ASSUMPTIONS + (entry.check or "")
        for number, fix in enumerate(entry.fixes):
            if fix.text:
                has_notes = 'say("plan")' in fix.text
                blocks[f"fix_{number}"] = fix.text + ("" if has_notes else PLAN_NOTES)
        return Template(self.path, blocks)

    def diagnose(self, case: Case) -> Verdict | None:
        entry = self.definition
        evidence = self._evidence(case)
        if not evidence:
            return None
        results = _evaluate(entry.when, case, evidence[0])
        if any(result.holds is False for result in results):
            return None
        unknown = [result.claim for result in results if result.holds is None]
        facts = {"event": evidence[0], "assumptions": " and ".join(unknown)}
        facts["traceback"] = attribution.traceback_of(case, evidence[0])
        facts |= dict.fromkeys(self.fields) | _captured(evidence)
        return Verdict(
            self._severity(case, evidence),
            LOWER_CONFIDENCE[entry.confidence] if unknown else entry.confidence,
            evidence,
            [_advice(case, evidence[0], str(n), fix, facts) for n, fix in enumerate(entry.fixes)],
            alternatives=entry.alternatives,
            grade=entry.grade,
            explains=entry.supersedes,
            facts=facts,
            specificity=(
                self.is_custom,
                sum(result.holds is True for result in results),
                max(getattr(event, "matched", 0) for event in evidence),
            ),
        )

    def _evidence(self, case: Case) -> list[ev.Event]:
        found: list[ev.Event] = case.messages(issue_message(self.file.id))
        for name, values in shared_triggers(self.definition.events):
            found += (event for event in case.messages(name) if _has_values(event, values))
        if self.definition.ignore_if_survived:
            found = [event for event in found if not case.story.outlived(event)]
        return found

    def _severity(self, case: Case, evidence: Sequence[ev.Event]) -> Severity:
        if self.file.is_note:
            return "info"
        if self.definition.severity == "warning":
            return "warning"
        may_go_on = self.definition.survivable or all(
            event.is_info_or_warning for event in evidence
        )
        return case.severity_of(evidence) if may_go_on else "error"


def shared_triggers(events: str | Sequence[Any]) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Yield each message that `events` names, with the values that its fields may have."""
    if isinstance(events, str):
        events = [events]
    for item in events:
        if isinstance(item, str):
            yield item, {}
        else:
            yield from item.items()


def shared_fix_arguments(function: Any, case: Case | None, fix: Fix) -> dict[str, object]:
    """Return the keyword arguments for the function that a fix names in `use`."""
    takes_case = "case" in inspect.signature(function).parameters
    return {**({"case": case} if takes_case else {}), **fix.arguments}


def _has_values(event: ev.Event, values: Mapping[str, Sequence[str]]) -> bool:
    fields = vars(event) | getattr(event, "fields", {})
    return all(str(fields.get(name)) in allowed for name, allowed in values.items())


def _captured(evidence: Sequence[ev.Event]) -> dict[str, object]:
    """Return each field's value, from the first event that has it."""
    own = (event for event in reversed(evidence) if isinstance(event, IssueEvent))
    return {name: value for event in own for name, value in event.values.items()}


def _advice(
    case: Case, event: ev.Event, name: str, fix: Fix, facts: Mapping[str, object]
) -> Advice | None:
    results = _evaluate(fix.when, case, event)
    if any(result.holds is False for result in results):
        return None
    advice = _base_advice(case, name, fix)
    if advice is None:
        return None
    context = {"stack": case.stack, **facts}
    env = {key: value and render_value(value, context) for key, value in fix.env.items()}
    unknown = [r.claim for r in results if r.holds is None and r.key not in PROFILE_KEYS]
    profiles = [*fix.when.framework, *fix.when.platform, *fix.when.scheduler]
    edits = _edits(case, event, fix, context)
    return replace(
        advice,
        edits=[*advice.edits, *edits],
        action=fix.action or advice.action,
        env={**advice.env, **env},
        commands=[*advice.commands, *(render_command(line, context) for line in fix.commands)],
        keeps_results=advice.keeps_results if fix.safe is None else fix.safe,
        applies_to=[*advice.applies_to, *profiles],
        assumption=" and ".join(unknown),
        remark=_describe_edit(case, event, fix, context),
    )


def _evaluate(when: Conditions, case: Case, event: ev.Event) -> list[Result]:
    from logdoctor.engine.conditions import evaluate  # loads the format, as `definition` does

    return evaluate(when, case, event)


def _base_advice(case: Case, name: str, fix: Fix) -> Advice | None:
    """Return the part of a fix that Python computes, or None if it does not apply to this job."""
    if fix.use:
        shared = getattr(remedies, fix.use)
        advice: Advice | None = shared(**shared_fix_arguments(shared, case, fix))
        if advice and fix.text and advice.name != "no_plan":
            return replace(advice, name=name, wording=None)  # use the entry's own text
        return advice
    if fix.xla_flag:
        return remedies.add_flag(case, name, fix.xla_flag)
    if fix.upgrade:
        return remedies.planned(
            name, "align-versions", planner.upgrade_package(case.stack, fix.upgrade)
        )
    if fix.install:
        return remedies.planned(
            name, "align-versions", planner.install_within_bounds(case.stack, *fix.install)
        )
    if fix.env:
        return Advice(name, "set-env")
    return Advice(name, "investigate" if fix.commands else "fix-code")


def _edits(case: Case, event: ev.Event, fix: Fix, context: Mapping[str, object]) -> list[Edit]:
    """Change the line that the traceback printed, if the job's file can be read."""
    if fix.edit is None or (frame := failing_frame(case, event)) is None:
        return []
    old, new = (render_value(text, context) for text in (fix.edit.old, fix.edit.new))
    return frame.edits_replacing(old, new)


def _describe_edit(case: Case, event: ev.Event, fix: Fix, context: Mapping[str, object]) -> str:
    if fix.edit is None:
        return ""
    old, new = (render_value(text, context) for text in (fix.edit.old, fix.edit.new))
    frame = attribution.traceback_of(case, event)
    is_shown = frame is not None and old in (frame.code or "")
    place = f" at {frame.file}:{frame.file_line}" if frame and is_shown else ""
    return f"Replace `{old}` with `{new}`{place}." if new else f"Remove `{old}`{place}."
