"""Masking what a report should not take into a public bug report."""

from __future__ import annotations

import ipaddress
import re
from collections.abc import Iterable
from typing import Any

from logdoctor.report import Report

SECRET_WORDS = "token|secret|passw(?:or)?d|api[_-]?key|access[_-]?key|credentials?|auth"
TOKEN_OPENINGS = "hf_|gh[pousr]_|github_pat_|glpat-|sk-|xox[abp]-|AKIA|ASIA|AIza|eyJ"
DOMAINS = "com|net|org|edu|gov|io|ai|local|internal|cluster|lan"
MASK_OF_PATTERN = {
    r"\b(Bearer|Basic) [\w.~+/=-]{8,}": r"\1 TOKEN",
    rf"""((?:{SECRET_WORDS})(?:_\w+)?["']? ?[=:] ?["']?)[^\s"',;]+""": r"\1TOKEN",
    rf"(--[\w-]*(?:{SECRET_WORDS}) )\S+": r"\1TOKEN",
    rf"\b(?:{TOKEN_OPENINGS})[\w.-]{{12,}}": "TOKEN",
    r"\b[0-9a-f]{40}\b": "TOKEN",
    r"(?<=://)[^\s/]+": "HOST",
    r"(?<![\w.+-])[\w.+-]+@[a-z][\w-]*(?:\.[\w-]+)*": "USER@HOST",
    r"(/(?:home\w*|users?|scratch)/|\\+Users\\+)[^/\\\s'\":]+": r"\1USER",
    r"\b(user(?:name)?[=:] ?)[\w.-]+": r"\1USER",
    r"\b(host(?:name)? ?[=:] ?)[a-z][\w.-]*": r"\1HOST",
    rf"(?<![\w.-])(?:[a-z][\w-]*\.)+(?:{DOMAINS})\b(?![.(]\w)": "HOST",
    r"(\*\*\* (?:JOB|STEP) \S+ ON )\S+": r"\1HOST",
    r"\b(peer |connect to \(?|slurmstepd-)[a-z][\w.-]*(?=[<:,])": r"\1HOST",
    r"(?<![\w.-])[a-z][\w.-]*(?=:\d+:\d+ \[\d|<\d+>)": "HOST",
}
MASKS = [(re.compile(pattern, re.IGNORECASE), mask) for pattern, mask in MASK_OF_PATTERN.items()]
IPV4 = r"(?<![\w.])(?<!==)(?<!version )\d{1,3}(?:\.\d{1,3}){3}(?!\w|\.\d)"
IPV6 = r"(?<![\w:])[0-9a-f]*(?::[0-9a-f]*){2,7}(?![\w:])"
ADDRESS = re.compile(f"{IPV4}|{IPV6}", re.IGNORECASE)
HOME = re.compile(r"(?:/(?:home\w*|Users)/|\\+Users\\+)([\w.-]{3,})")
NEVER_MASKED = {"kind", "form", "cause", "severity", "confidence", "action", "safety", "outcome"}
COMMON_WORDS = {"user", "root", "data", "work", "python", "ubuntu", "shared"}


class Redactor:
    """Names that were seen in a telling place are then masked wherever else they stand."""

    def __init__(self, text: str, hosts: Iterable[str | None]) -> None:
        self._masks = dict.fromkeys(set(HOME.findall(text)) - COMMON_WORDS, "USER")
        # Numbered, so that a report still shows which lines come from one host.
        named = dict.fromkeys(host for host in hosts if host and len(host) > 2)
        self._masks |= {host: f"HOST{number}" for number, host in enumerate(named, 1)}
        names = sorted(self._masks, key=len, reverse=True)
        self._names = re.compile(
            rf"(?<![^\W_])(?:{'|'.join(map(re.escape, names)) or '(?!)'})(?![^\W_])"
        )

    def text(self, text: str) -> str:
        for pattern, mask in MASKS:
            text = pattern.sub(mask, text)
        return ADDRESS.sub(_mask_address, self._names.sub(lambda name: self._masks[name[0]], text))

    def report(self, report: Report) -> Report:
        return Report.model_validate(self.data(report.model_dump()))

    def data(self, value: Any, key: str | None = None) -> Any:
        if key in NEVER_MASKED:
            return value
        if isinstance(value, dict):
            return {name: self.data(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [self.data(each) for each in value]
        return self.text(value) if isinstance(value, str) else value


def _mask_address(candidate: re.Match[str]) -> str:
    try:
        address = ipaddress.ip_address(candidate[0])
    except ValueError:
        return candidate[0]
    return candidate[0] if address.is_loopback or address.is_unspecified else "ADDRESS"


def redactor_for(report: Report, own_host: str | None = None) -> Redactor:
    hosts = [finding.host for finding in report.findings]
    hosts += [getattr(event, "host", None) for event in report.events]
    return Redactor(report.model_dump_json(), [*hosts, own_host])
