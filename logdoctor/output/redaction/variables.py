"""Keep secrets in the job's environment variables out of a report, even without `--redact`.

The job never printed these values. A fix that repeated one would copy it into the job's log.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from logdoctor.output.redaction.credentials import MIN_SECRET_LENGTH, find_secrets
from logdoctor.report import Report

MASK = "TOKEN"
MANUAL_CHANGE = " {} holds a secret, so change it by hand, with yours in place of TOKEN: `{}`"


def without_secrets(report: Report, variables: Iterable[tuple[str, str]]) -> Report:
    """Mask the secrets in `variables`, the names and values that the job inherited or set.

    A masked value would break the job, so a fix that holds one describes its change in words.
    """
    variables = list(variables)
    any_secret = _secret_pattern(variables)
    if any_secret is None:
        return report
    data = report.model_dump()
    for finding in data["findings"]:
        for fix in finding["fixes"]:
            _remove_secret_values(fix, any_secret, variables)
            _remove_secret_edits(fix, any_secret)
        for field in ("title", "explanation", "details", "check", "fixes"):
            finding[field] = _mask(finding[field], any_secret)
    return Report.model_validate(data)


def mask_variables(env: dict[str, str]) -> dict[str, str]:
    """Return a copy of the variables with the secrets in their values masked."""
    any_secret = _secret_pattern(list(env.items()))
    if any_secret is None:
        return dict(env)
    return {name: any_secret.sub(MASK, value) for name, value in env.items()}


def _secret_pattern(variables: list[tuple[str, str]]) -> re.Pattern[str] | None:
    """Return a pattern that matches each secret in the variables, or None if they hold none."""
    assignments = [f"{name}={value}" for name, value in variables]
    secrets = {text[start:end] for text in assignments for start, end in find_secrets(text)}
    if any(re.search(rf"\b{MASK}\b", value) for _, value in variables):
        secrets.add(MASK)  # a snapshot's values are masked already
    if not secrets:
        return None
    # A short secret is masked only as a whole word, since its letters may occur in any text.
    patterns = (
        re.escape(secret) if len(secret) >= MIN_SECRET_LENGTH else rf"\b{re.escape(secret)}\b"
        for secret in sorted(secrets, key=len, reverse=True)
    )
    return re.compile("|".join(patterns))


def _remove_secret_values(
    fix: dict[str, Any], any_secret: re.Pattern[str], variables: list[tuple[str, str]]
) -> None:
    for name, value in list(fix["env"].items()):
        if value and any_secret.search(value):
            del fix["env"][name]
            fix["safety"] = "review"
            old_value, _, flag = value.rpartition(" ")
            if (name, old_value) in variables and not any_secret.search(flag):
                fix["append"][name] = flag
            else:
                fix["text"] += MANUAL_CHANGE.format(name, value)


def _remove_secret_edits(fix: dict[str, Any], any_secret: re.Pattern[str]) -> None:
    private = [edit for edit in fix["edits"] if any_secret.search(f"{edit['old']}\n{edit['new']}")]
    if private:
        fix["edits"] = []  # applying only some of a fix's edits could break the program
    for edit in private:
        old_lines = edit["old"].split("\n")
        new_lines = [line.strip() for line in edit["new"].split("\n") if line not in old_lines]
        if code := "; ".join(new_lines):
            subject = f"The setting at {edit['path']}:{edit['line']}"
            fix["text"] += MANUAL_CHANGE.format(subject, code)


def _mask(value: Any, any_secret: re.Pattern[str]) -> Any:
    """Return a copy of JSON data with every secret masked."""
    if isinstance(value, dict):
        return {key: _mask(item, any_secret) for key, item in value.items()}
    if isinstance(value, list):
        return [_mask(item, any_secret) for item in value]
    return any_secret.sub(MASK, value) if isinstance(value, str) else value
