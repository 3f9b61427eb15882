"""Keeping secrets in the job's variables out of a report, with or without `--redact`.

The job never printed these values. A fix that repeats one would copy it into the job's log.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from logdoctor.output.redaction.credentials import SHORTEST_SECRET, secrets_in
from logdoctor.report import Report

MASK = "TOKEN"
BY_HAND = " {} holds a secret, so change it by hand, with yours in place of TOKEN: `{}`"


def without_secrets(report: Report, variables: Iterable[tuple[str, str]]) -> Report:
    """`variables` are the names and values that the job had or set."""
    variables = list(variables)
    assignments = [f"{name}={value}" for name, value in variables]
    secrets = {text[start:end] for text in assignments for start, end in secrets_in(text)}
    if not secrets:
        return report
    # A short secret is masked only as a whole word, since its letters may turn up in any text.
    patterns = (
        re.escape(secret) if len(secret) >= SHORTEST_SECRET else rf"\b{re.escape(secret)}\b"
        for secret in sorted(secrets, key=len, reverse=True)
    )
    secret = re.compile("|".join(patterns))
    data = report.model_dump()
    for finding in data["findings"]:
        for fix in finding["fixes"]:
            _withhold_changes(fix, secret, variables)
        for field in ("title", "explanation", "details", "check", "fixes"):
            finding[field] = _masked(finding[field], secret)
    return Report.model_validate(data)


def _withhold_changes(
    fix: dict[str, Any], secret: re.Pattern[str], variables: list[tuple[str, str]]
) -> None:
    """A masked value would break the job that it was pasted into, so none is offered."""
    for name, value in list(fix["env"].items()):
        if value and secret.search(value):
            del fix["env"][name]
            fix["safety"] = "review"
            before, _, added = value.rpartition(" ")
            if (name, before) in variables and not secret.search(added):
                fix["append"][name] = added
            else:
                fix["text"] += BY_HAND.format(name, value)
    if private := [edit for edit in fix["edits"] if secret.search(f"{edit['old']}\n{edit['new']}")]:
        fix["edits"] = []  # some of a fix's edits could break the program without the others
        for edit in private:
            old = edit["old"].split("\n")
            if code := "; ".join(
                line.strip() for line in edit["new"].split("\n") if line not in old
            ):
                fix["text"] += BY_HAND.format(f"The setting at {edit['path']}:{edit['line']}", code)


def _masked(value: Any, secret: re.Pattern[str]) -> Any:
    if isinstance(value, dict):
        return {key: _masked(each, secret) for key, each in value.items()}
    if isinstance(value, list):
        return [_masked(each, secret) for each in value]
    return secret.sub(MASK, value) if isinstance(value, str) else value
