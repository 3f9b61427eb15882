"""Load the grammar files, validate their messages, and choose the event class of each message."""

from __future__ import annotations

import functools
import re
import typing
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from logdoctor.data.known_issues import IssueFile, built_in_issue_files
from logdoctor.data.variables import name_prefixes
from logdoctor.errors import LogdoctorError, suggestion
from logdoctor.events import Event
from logdoctor.events.base import event_type_of
from logdoctor.events.generic import (
    GenericEvent,
    IssueEvent,
    IssueNote,
    RunMarker,
    Sign,
    SiteEvent,
    issue_message,
)
from logdoctor.index import indexed
from logdoctor.parsing.outline import (
    LINE_END,
    MIN_ANCHOR_LENGTH,
    Alternative,
    GrammarError,
    outline_messages,
    outline_terminals,
)
from logdoctor.resources import read_text, resource_folder

SHARED_FILE = "fields.lark"
PREFIX_FILE = "prefixes.lark"
PATTERN_FILE = "tracebacks.lark"
ISSUE_RULE = "start"
FILES_WITHOUT_MESSAGES = (SHARED_FILE, PREFIX_FILE, PATTERN_FILE)


class GrammarFile(NamedTuple):
    """A grammar with its text, so that a worker on another machine needs no copy of the file."""

    path: str
    text: str
    is_custom: bool = True  # from a site's folder
    issue: str | None = None  # the id of the known issue whose `grammar` key this is
    is_note: bool = False  # True if that issue is only informational

    @classmethod
    def read(cls, path: Path, *, is_custom: bool) -> GrammarFile:
        return cls(str(path), read_text(path), is_custom)

    def error(self, line: int, message: str) -> LogdoctorError:
        place = f"{self.path}: grammar, line {line}" if self.issue else f"{self.path}:{line}"
        return LogdoctorError(f"{place}: {message}")


class Message:
    """One alternative of a rule that no other rule uses. Each has a parser of its own."""

    def __init__(
        self,
        alternative: Alternative,
        event_type: type[Event],
        definitions: Mapping[str, str],
        file: GrammarFile,
    ) -> None:
        self._alternative = alternative
        self._definitions = definitions
        self.file = file
        self.rule = alternative["name"]
        # The name is a stem and an optional form, as in `pool_exhausted__tensor`.
        self.name = issue_message(file.issue) if file.issue else self.rule
        self.stem, _, form = self.name.partition("__")
        self.form = form or None
        self.event_type = event_type
        self.fields = alternative["fields"]
        self.anchors = alternative["anchors"]
        self.required_literals = alternative["required_literals"]
        self.is_literal = alternative["is_literal"]
        self.starts_line = alternative["starts_line"]
        self.number_fields = alternative["number_fields"]
        # Only known issues distinguish digits. Other messages match shapes, which can be cached.
        self.has_exact_digits = bool(file.issue) and alternative["has_digits"]

    @property
    def may_overlap(self) -> bool:
        """True if it may overlap another message, with neither hiding the other."""
        return self.starts_line or self.event_type.may_overlap

    @property
    def is_multiline(self) -> bool:
        return LINE_END in self._alternative["uses"]

    @property
    def source(self) -> str:
        """A grammar of this message alone."""
        definitions = (self._definitions[name] for name in self._alternative["uses"])
        return "\n".join([f"{self.rule}: {self._alternative['source']}", *definitions])

    def error(self, message: str) -> LogdoctorError:
        return self.file.error(self._alternative["line"], f"{self.rule} {message}")


def built_in_grammar(name: str) -> GrammarFile:
    return GrammarFile.read(resource_folder("grammars") / name, is_custom=False)


@functools.cache
def _built_in_grammars() -> list[GrammarFile]:
    names = sorted(path.name for path in resource_folder("grammars").glob("*.lark"))
    files = (built_in_grammar(name) for name in names if name not in FILES_WITHOUT_MESSAGES)
    return [*files, *filter(None, map(issue_grammar, built_in_issue_files()))]


def issue_grammar(file: IssueFile) -> GrammarFile | None:
    text = file.summary.get("grammar")
    return GrammarFile(file.filename, text, file.is_custom, file.id, file.is_note) if text else None


def all_grammars(site_grammars: Sequence[GrammarFile]) -> list[GrammarFile]:
    """Return the built-in grammars and a site's. A site's issue replaces one of its id."""
    replaced = {file.issue for file in site_grammars if file.issue}
    return [*(file for file in _built_in_grammars() if file.issue not in replaced), *site_grammars]


def all_messages(site_grammars: Sequence[GrammarFile]) -> list[Message]:
    return [message for file in all_grammars(site_grammars) for message in messages_of(file)]


def built_in_messages() -> list[Message]:
    return all_messages(())


@functools.cache
def messages_of(file: GrammarFile) -> list[Message]:
    """Return the file's messages. Raise `LogdoctorError` if a site's file has an invalid one."""
    messages = _read_messages(file)
    if file.is_custom:  # the tests validate the built-in ones, so a run does not have to
        validate_messages(file, messages)
    return messages


def validate_messages(file: GrammarFile, messages: Sequence[Message]) -> None:
    if file.issue and not any(message.rule == ISSUE_RULE for message in messages):
        raise file.error(1, f"the rule {ISSUE_RULE} is missing")
    for message in messages:
        if problem := next(_problems(message), None):
            raise message.error(problem)


@functools.cache
def _shared_text() -> str:
    """Return the definitions that every grammar may use."""
    prefixes = " | ".join(f'"{prefix}"' for prefix in name_prefixes())
    return f"{built_in_grammar(SHARED_FILE).text}\n_variable_prefix: {prefixes}\n"


def _read_messages(file: GrammarFile) -> list[Message]:
    try:
        outline = indexed(outline_messages, file.text, _shared_text())
    except GrammarError as error:
        raise file.error(error.line, str(error)) from error
    messages = []
    for alternative in outline["alternatives"]:
        event_type = _event_type(file, alternative["name"])
        messages.append(Message(alternative, event_type, outline["definitions"], file))
    return messages


def _event_type(file: GrammarFile, name: str) -> type[Event]:
    if file.issue:
        return IssueNote if file.is_note else IssueEvent
    stem = name.partition("__")[0]
    if own_class := event_type_of(stem):
        return own_class
    if file.is_custom:
        return SiteEvent
    if stem.endswith("_sign"):
        return Sign
    return RunMarker if stem.startswith("run_") else GenericEvent


def _problems(message: Message) -> Iterator[str]:
    """Yield what is wrong with the message, as phrases that follow its name."""
    if message.file.issue and message.rule != ISSUE_RULE:
        yield f"is not used by {ISSUE_RULE}"
    if not message.anchors:
        yield (
            "is a field that no message uses, or a message that cannot be found: each "
            f"alternative must begin with a literal of at least {MIN_ANCHOR_LENGTH} characters"
        )
    if issubclass(message.event_type, GenericEvent):
        return
    event = message.event_type
    fields = {*message.fields, *(["form"] if message.form else [])}
    accepted = {*event.model_fields, *event.field_aliases}
    for field in fields - accepted:
        yield f"fills {field}, which {event.__name__} does not have{suggestion(field, accepted)}"
    fields |= {event.field_aliases[name] for name in fields & event.field_aliases.keys()}
    required = {name for name, field in event.model_fields.items() if field.is_required()}
    for field in required - fields:
        yield f"does not fill {field}, which {event.__name__} needs"
    if message.form and (forms := _forms(event)) and message.form not in forms:
        yield f"is not a form of {event.__name__}, which has {', '.join(forms)}"


def _forms(event: type[Event]) -> tuple[str, ...]:
    """Return the forms that the event class allows, or none if it allows any."""
    annotation = event.model_fields["form"].annotation
    return typing.get_args(annotation) if typing.get_origin(annotation) is typing.Literal else ()


@functools.cache
def _pattern_sources() -> dict[str, str]:
    return indexed(outline_terminals, built_in_grammar(PATTERN_FILE).text)["patterns"]


@functools.cache
def pattern(name: str) -> re.Pattern[str]:
    """Compile the terminal of `grammars/tracebacks.lark` that has this name."""
    return re.compile(_pattern_sources()[name])
