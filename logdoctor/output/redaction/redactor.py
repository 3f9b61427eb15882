"""Mask a report for `--redact`, so that it can be posted in public.

Text that the report quotes is searched for secrets and names. Advice, which logdoctor wrote, holds
addresses and settings of its own. There, only users' folders and the names found in the quoted
text are masked.
"""

from __future__ import annotations

import contextlib
import functools
import getpass
import itertools
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from logdoctor.output.redaction import cuts, identities
from logdoctor.output.redaction.credentials import MIN_SECRET_LENGTH
from logdoctor.output.redaction.paths import UserFolderFinder
from logdoctor.output.redaction.patterns import (
    MAX_NAME_LENGTH,
    MIN_NAME_LENGTH,
    NameFinder,
    PatternFinder,
    PrivateSpan,
)
from logdoctor.output.redaction.vocabulary import COMMON_WORDS
from logdoctor.phrases import ELLIPSIS
from logdoctor.report import Report

NEVER_MASKED_FIELDS = {
    "action",
    "alternatives",
    "alternatives_text",
    "cause",
    "confidence",
    "form",
    "issue",
    "kind",
    "origin",
    "outcome",
    "place",
    "references",
    "safety",
    "setting",
    "severity",
}
ADVICE_FIELDS = {"title", "explanation", "check", "fixes", "consequences"}
MASK_BY_KIND = {"GROUP": "USER", "CUT": ELLIPSIS}  # every other kind is its own mask
MAX_NODES_PER_LIST = 256
WORD = re.compile(r"\w(?:[\w.-]*\w)?")
JOINED_BEFORE = re.compile(r"(?<=[\w.-])|(?<=\w\[)")
JOINED_AFTER = re.compile(r"[\w-]")
MANUAL_CHANGE = " {} holds private names, so {} by hand, with yours in place of the masks: `{}`"
MANUAL_ACTIONS = {"env": "set it", "append": "add to its end", "prepend": "add to its start"}


def redactor_for(
    report: Report, own_host: str | None, state: Any, templates: tuple[Path, ...]
) -> Redactor:
    """Return a redactor that knows the names in the report and in `state`.

    `state` is the other JSON data that the report was made from, and `templates` are the files
    that its advice comes from.
    """
    hosts = [finding.host for finding in report.findings]
    hosts += [getattr(event, "host", None) for event in report.events]
    users = []
    if own_host:
        with contextlib.suppress(KeyError, OSError):  # a container's user may have no name
            users.append(getpass.getuser())
    return Redactor([report.model_dump(), state], [*hosts, own_host], users, _words_in(templates))


class Redactor:
    """Masks secrets and names. Once a pattern has found a name, it is masked everywhere."""

    def __init__(
        self,
        quoted: Any,
        hosts: Iterable[str | None],
        users: Iterable[str] = (),
        advice_words: Collection[str] = (),
    ) -> None:
        """Learn the given hosts and users, and the names in the JSON data `quoted`.

        `advice_words` are the words of the rules' templates, which stay unmasked in advice.
        """
        lines = list(_quoted_lines(quoted))
        self._quoted_lines = dict.fromkeys(lines)
        self._advice_words = advice_words
        self._masks: dict[str, str] = {}  # by name
        self._long_secrets: set[str] = set()  # too long for the name finder
        self._secret_starts: set[str] = set()
        self._patterns = PatternFinder()
        self._names = NameFinder()
        self._folders = UserFolderFinder()
        self._host_count = 0
        for host in filter(None, hosts):
            self._add_name(host, "HOST")
        for user in users:
            self._add_name(user, "USER")
        for line in self._quoted_lines:
            self.learn(line)
        for index in range(len(lines)):
            self.learn_wrapped(lines, index)

    def learn(self, line: str) -> None:
        """Remember the secrets and names in a line, to mask them in other text too."""
        for (start, end), kind in self._patterns.find(line):
            self._add_name(line[start:end], MASK_BY_KIND.get(kind, kind))
            if kind == "USER":
                self._folders.users.add(line[start:end])
        for name in self._folders.learn(line):
            self._add_name(name, "USER")

    def learn_wrapped(self, lines: Sequence[str], index: int) -> None:
        """Remember both pieces of a secret that was wrapped onto the line at `index`."""
        for piece in cuts.find_wrapped_secrets(lines, index):
            self._add_name(piece, "TOKEN")

    def mask_report(self, report: Report) -> Report:
        """Return a masked copy of a report."""
        return Report.model_validate(self.mask_data(report.model_dump()))

    def mask_data(self, value: Any, key: str | None = None, *, is_advice: bool = False) -> Any:
        """Return a masked copy of JSON data. `key` is the name of the field that holds it."""
        if key in NEVER_MASKED_FIELDS:
            return value
        if key == "fixes":
            return [self._mask_fix(fix) for fix in value]
        is_advice = is_advice or key in ADVICE_FIELDS
        if isinstance(value, dict):
            return {k: self.mask_data(item, k, is_advice=is_advice) for k, item in value.items()}
        if isinstance(value, list):
            return [self.mask_data(item, is_advice=is_advice) for item in value]
        if not isinstance(value, str):
            return value
        if is_advice:
            return self._mask_advice(value)
        if "\n" in value:  # the patterns are written for one line
            return "\n".join(self.mask_data(line, key) for line in value.split("\n"))
        if key and key.isupper():  # a variable, whose name shows whether its value is private
            return self.mask_text(f"{key}={value}").partition("=")[2]
        spans = [*self._find_private(value), *_find_cuts(value)]
        spans += [(span, "TOKEN") for span in cuts.find_secret_start(value, self._secret_starts)]
        return self._replace(value, spans)

    def mask_text(self, line: str) -> str:
        """Return a masked copy of one line of a log or of a machine's state."""
        spans = self._find_private(line)
        return self._replace(line, spans) if spans else line

    def _find_private(self, line: str) -> list[PrivateSpan]:
        spans = self._patterns.find(line)
        spans += [(span, "USER") for span in self._folders.find(line)]
        spans += [(span, "HOST") for span in self._names.find(line)]
        return spans

    def _add_name(self, name: str, mask: str) -> None:
        if mask == "TOKEN" and name not in self._masks:
            self._secret_starts |= cuts.starts_of(name)
            if len(name) > MAX_NAME_LENGTH:
                self._long_secrets.add(name)
        min_length = MIN_SECRET_LENGTH if mask == "TOKEN" else MIN_NAME_LENGTH
        # A short name or a common word, such as `ubuntu`, is masked only where a pattern finds it.
        if name.lower() in COMMON_WORDS or not min_length <= len(name) <= MAX_NAME_LENGTH:
            return
        if name in self._masks:
            return
        self._names.add(name)
        if mask == "HOST":
            self._add_host(name)
        else:
            self._masks[name] = mask

    def _add_host(self, host: str) -> None:
        """Give a host a numbered mask, so that a report still shows which lines it printed."""
        self._host_count += 1
        mask = f"HOST{self._host_count}"
        short_name = host.partition(".")[0]
        if short_name != host and re.fullmatch(r"[A-Za-z].+\d.*", short_name):
            mask = self._masks.setdefault(short_name, mask)  # node01.example.org is also node01
            self._names.add(short_name)
        self._masks[host] = mask
        for node in itertools.islice(identities.expand_node_list(host), MAX_NODES_PER_LIST):
            self._masks.setdefault(node, mask)
            self._names.add(node)

    def _mask_advice(self, text: str) -> str:
        for secret in sorted(self._long_secrets, key=len, reverse=True):
            text = text.replace(secret, "TOKEN")
        folders = [*identities.find_homes(text), *self._folders.find(text)]
        names = [span for span in self._names.find(text) if self._is_whole_name(text, *span)]
        spans = [(span, "USER") for span in folders] + [(span, "HOST") for span in names]
        private = [(span, kind) for span, kind in spans if not self._is_advice_word(text, *span)]
        private += [cut for cut in _find_cuts(text) if not self._is_own_ellipsis(text, *cut[0])]
        return self._replace(text, private)

    def _is_own_ellipsis(self, text: str, start: int, end: int) -> bool:
        """Return True for an ellipsis that a template wrote, as in `+cuda…` or `$(…)`."""
        last_word = text[start:end].split()[-1]
        return all(word in self._advice_words for word in WORD.findall(last_word))

    def _is_whole_name(self, text: str, start: int, end: int) -> bool:
        """Return False inside a longer name: a host `cu12` must not mask `cudnn-cu12`."""
        is_joined = JOINED_BEFORE.match(text, start) or JOINED_AFTER.match(text, end)
        return text[start:end] in self._masks and not is_joined

    def _is_advice_word(self, text: str, start: int, end: int) -> bool:
        """Return True if the span is a word from the templates, and not a folder in a path."""
        is_folder = text[start - 1 : start] in ("/", "\\") and text[start - 2 : start] != "//"
        return not is_folder and text[start:end] in self._advice_words

    def _replace(self, text: str, spans: list[PrivateSpan]) -> str:
        """Replace each span with its mask. Overlapping spans become one mask."""
        pieces, position = [], 0
        by_start_then_longest = sorted(spans, key=lambda item: (item[0][0], -item[0][1]))
        for (start, end), kind in by_start_then_longest:
            if start >= position:
                pieces += [text[position:start], self._mask_for(text[start:end], kind)]
            position = max(position, end)
        return "".join([*pieces, text[position:]])

    def _mask_for(self, name: str, kind: str) -> str:
        for spelling in (name, name.lower(), name.capitalize()):
            if spelling in self._masks:
                return self._masks[spelling]
        return MASK_BY_KIND.get(kind, kind)

    def _mask_fix(self, fix: dict[str, Any]) -> dict[str, Any]:
        """Mask a fix. A masked value would break the job, so it is described and not set."""
        masked: dict[str, Any] = self.mask_data(fix, is_advice=True)
        # Edits quote the job's own program, so they are searched like a log.
        masked["edits"] = self.mask_data(fix["edits"])
        for field, action in MANUAL_ACTIONS.items():
            for name, value in fix[field].items():
                if masked[field][name] == value:
                    continue
                masked_value = masked[field].pop(name)
                if field == "env" and (flag := self._appended_flag(value)):
                    masked["append"][name] = flag
                else:
                    masked["text"] += MANUAL_CHANGE.format(name, action, masked_value)
                    masked["safety"] = "review"
        return masked

    def _appended_flag(self, value: str) -> str | None:
        """If `value` is the job's old value plus one flag with nothing private, return the flag."""
        old_value, _, flag = value.rpartition(" ")
        return flag if old_value in self._quoted_lines and self._mask_advice(flag) == flag else None


def _find_cuts(text: str) -> list[PrivateSpan]:
    return [(span, "CUT") for span in cuts.find_cut_words(text)]


def _quoted_lines(value: Any, key: str = "") -> Iterator[str]:
    """Yield every line of text in JSON data, except for advice and fields that are not masked."""
    if key == "fixes":
        yield from _quoted_lines([fix["edits"] for fix in value])
    if key in NEVER_MASKED_FIELDS or key in ADVICE_FIELDS:
        return
    if isinstance(value, dict):
        for name, item in value.items():
            if name == "more" and item:  # an exception's further lines continue its first
                yield from _quoted_lines(value.get("text"))
            yield from _quoted_lines(item, name)
    elif isinstance(value, list):
        for item in value:
            yield from _quoted_lines(item)
    elif isinstance(value, str) and value:
        yield from value.split("\n")
        if key.isupper():
            yield f"{key}={value}"


@functools.cache
def _words_in(templates: tuple[Path, ...]) -> frozenset[str]:
    texts = (path.read_text(encoding="utf-8") for path in templates)
    return frozenset(word for text in texts for word in WORD.findall(text))
