"""Masking what a report should not take into a public bug report.

What was quoted is searched for secrets and names. What logdoctor wrote is not, because advice
holds addresses and settings of its own: there, only what the quotations gave away is masked.
"""

from __future__ import annotations

import contextlib
import functools
import getpass
import itertools
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any

from logdoctor.output.redaction import identities
from logdoctor.output.redaction.credentials import SHORTEST_SECRET
from logdoctor.output.redaction.paths import Owners
from logdoctor.output.redaction.patterns import (
    MAX_NAME_LENGTH,
    SHORTEST_NAME,
    KnownNames,
    Mask,
    TellingPlaces,
)
from logdoctor.output.redaction.vocabulary import ORDINARY
from logdoctor.report import Report

NEVER_MASKED = {"kind", "form", "cause", "severity", "confidence", "action", "safety", "outcome"}
NEVER_MASKED |= {"alternatives", "setting", "origin", "issue", "references"}
ADVICE = {"title", "explanation", "check", "fixes", "consequences"}
MASK_OF = {"GROUP": "USER"}  # any other kind is its own mask
MAX_LISTED_NODES = 256
WORD = re.compile(r"\w(?:[\w.-]*\w)?")
JOINED_BEFORE = re.compile(r"(?<=[\w.-])|(?<=\w\[)")
JOINED_AFTER = re.compile(r"[\w-]")
WITHHELD = "{} holds private names, so {} by hand, with yours in place of the masks: {}"
HOW_TO_CHANGE = {"env": "set it", "append": "add to its end", "prepend": "add to its start"}


class Redactor:
    """Whatever was seen in a telling place is then masked wherever else it stands."""

    def __init__(
        self,
        quoted: Any,
        hosts: Iterable[str | None],
        users: Iterable[str] = (),
        own_words: Collection[str] = (),
    ) -> None:
        """`quoted` is JSON data, and `own_words` are those that advice is written in."""
        self._known = dict.fromkeys(_strings(quoted))
        self._found = TellingPlaces().within
        self._own_words = own_words
        self._masks: dict[str, str] = {}
        self._names = KnownNames()
        self._owners = Owners()
        self._hosts = 0
        for host in filter(None, hosts):
            self._learn(host, "HOST")
        for user in users:
            self._learn(user, "USER")
        for text in self._known:
            self.study(text)

    def study(self, text: str) -> None:
        """Learn the names that this line gives away."""
        for (start, end), kind in self._found(text):
            self._learn(text[start:end], MASK_OF.get(kind, kind))
            if kind == "USER":
                self._owners.accounts.add(text[start:end])
        for name in self._owners.study(text):
            self._learn(name, "USER")

    def _learn(self, name: str, kind: str) -> None:
        shortest = SHORTEST_SECRET if kind == "TOKEN" else SHORTEST_NAME
        # An ordinary word, such as `ubuntu`, is masked only in the place that gave it away.
        is_distinct = name.lower() not in ORDINARY and shortest <= len(name) <= MAX_NAME_LENGTH
        if name in self._masks or not is_distinct:
            return
        self._masks[name] = kind
        self._names.add(name)
        if kind == "HOST":
            # Numbered, so that a report still shows which lines come from one host.
            self._hosts += 1
            short = name.partition(".")[0]
            is_machines = short != name and re.fullmatch(r"[A-Za-z].+\d.*", short)
            mask = f"HOST{self._hosts}"
            if is_machines:
                mask = self._masks.setdefault(short, mask)
                self._names.add(short)
            self._masks[name] = mask
            for node in itertools.islice(identities.nodes_of(name), MAX_LISTED_NODES):
                self._masks.setdefault(node, mask)
                self._names.add(node)

    def text(self, text: str) -> str:
        """Of a log, or of a machine's state."""
        masks = [*self._found(text), *self._folders(text)]
        masks += [(span, "HOST") for span in self._names.within(text)]
        return self._masked(text, masks) if masks else text

    def _folders(self, text: str) -> list[Mask]:
        return [(span, "USER") for span in self._owners.within(text)]

    def advice(self, text: str) -> str:
        masks = [*((span, "USER") for span in identities.homes_in(text)), *self._folders(text)]
        masks += [
            (span, "HOST") for span in self._names.within(text) if self._is_alone(text, *span)
        ]
        foreign = [((a, b), kind) for (a, b), kind in masks if self._is_foreign(text, a, b)]
        return self._masked(text, foreign)

    def _is_alone(self, text: str, start: int, end: int) -> bool:
        """Not as part of another name: a node may be called cu12, and so is a package's end."""
        is_joined = JOINED_BEFORE.match(text, start) or JOINED_AFTER.match(text, end)
        return text[start:end] in self._masks and not is_joined

    def _is_foreign(self, text: str, start: int, end: int) -> bool:
        is_folder = text[start - 1 : start] in ("/", "\\") and text[start - 2 : start] != "//"
        return is_folder or text[start:end] not in self._own_words

    def _masked(self, text: str, masks: list[Mask]) -> str:
        pieces, done = [], 0
        for (start, end), kind in sorted(masks, key=lambda mask: (mask[0][0], -mask[0][1])):
            if start >= done:
                name = text[start:end]
                mask = self._masks.get(name) or self._like(name) or MASK_OF.get(kind, kind)
                pieces += [text[done:start], mask]
            done = max(done, end)
        return "".join([*pieces, text[done:]])

    def _like(self, name: str) -> str | None:
        return self._masks.get(name.lower()) or self._masks.get(name.capitalize())

    def report(self, report: Report) -> Report:
        return Report.model_validate(self.data(report.model_dump()))

    def data(self, value: Any, key: str | None = None, *, is_advice: bool = False) -> Any:
        if key in NEVER_MASKED:
            return value
        if key == "fixes":
            return list(map(self._fix, value))
        is_advice = is_advice or key in ADVICE
        if isinstance(value, dict):
            return {k: self.data(each, k, is_advice=is_advice) for k, each in value.items()}
        if isinstance(value, list):
            return [self.data(each, is_advice=is_advice) for each in value]
        if not isinstance(value, str):
            return value
        if is_advice:
            return self.advice(value)
        if "\n" in value:  # the patterns are written for one line
            return "\n".join(self.data(line, key) for line in value.split("\n"))
        # A variable's name is what tells of its value.
        lead = f"{key}=" if key and key.isupper() else ""
        return self.text(lead + value).partition("=")[2] if lead else self.text(value)

    def _fix(self, fix: dict[str, Any]) -> dict[str, Any]:
        """A masked value would break the job that it was pasted into, so none is offered."""
        masked: dict[str, Any] = self.data(fix, is_advice=True)
        # These quote the job's own program, so they are searched as a log is.
        masked["edits"] = self.data(fix["edits"])
        for field, how in HOW_TO_CHANGE.items():
            for name, value in fix[field].items():
                if masked[field][name] == value:
                    continue
                shown = masked[field].pop(name)
                if field == "env" and (addition := self._public_addition(value)):
                    masked["append"][name] = addition
                else:
                    masked["text"] += " " + WITHHELD.format(name, how, f"`{shown}`")
                    masked["safety"] = "review"
        return masked

    def _public_addition(self, value: str) -> str | None:
        """The flag that this adds to the value that the job had."""
        before, _, added = value.rpartition(" ")
        return added if before in self._known and self.advice(added) == added else None


def _strings(value: Any, key: str = "") -> Iterator[str]:
    if key == "fixes":
        yield from _strings([fix["edits"] for fix in value])
    if key in NEVER_MASKED or key in ADVICE:
        return
    if isinstance(value, dict):
        for name, each in value.items():
            yield from _strings(each, name)
    elif isinstance(value, list):
        for each in value:
            yield from _strings(each)
    elif isinstance(value, str) and value:
        yield from value.split("\n")
        if key.isupper():
            yield f"{key}={value}"


@functools.cache
def _words_in(templates: tuple[Path, ...]) -> frozenset[str]:
    texts = (path.read_text(encoding="utf-8") for path in templates)
    return frozenset(word for text in texts for word in WORD.findall(text))


def redactor_for(
    report: Report, own_host: str | None, state: Any, templates: tuple[Path, ...]
) -> Redactor:
    """`state` is whatever else the report drew on, as JSON data."""
    hosts = [finding.host for finding in report.findings]
    hosts += [getattr(event, "host", None) for event in report.events]
    users = []
    if own_host:
        with contextlib.suppress(KeyError, OSError):  # a container's user may have no name
            users.append(getpass.getuser())
    return Redactor([report.model_dump(), state], [*hosts, own_host], users, _words_in(templates))
