"""The rules and grammars in force: the built-in ones, and those of a site's folders."""

from __future__ import annotations

import functools
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from types import ModuleType

from logdoctor.diagnosis.rule import Rule, module_at
from logdoctor.diagnosis.stack import PROFILE_IDS
from logdoctor.errors import LogdoctorError, suggestion
from logdoctor.events import Event, GenericEvent
from logdoctor.events.base import EVENT_TYPES
from logdoctor.events.generic import SiteEvent
from logdoctor.knowledge import causes
from logdoctor.machine.model import Machine, Watch
from logdoctor.parsing.grammar import GrammarFile, Message, built_in_messages, messages_in
from logdoctor.resources import resource_folder

STATE_FIELDS = [
    f"{model.__name__.lower()}.{field}"
    for model in (Machine, Watch)
    for field in model.model_fields
]


class Rulebook(Mapping[str, Rule]):
    """By cause. A site's rule replaces a built-in one of the same name."""

    def __init__(self, site_folders: Iterable[Path]) -> None:
        rules = _rules_in(resource_folder("rules"), is_sites=False)
        grammars: list[GrammarFile] = []
        for folder in site_folders:
            own = _rules_in(folder, is_sites=True)
            files = [GrammarFile.read(path) for path in _files_in(folder, ".lark")]
            if not own and not files:
                raise LogdoctorError(f"{folder}: no rules here; a rule is CAUSE.py beside CAUSE.j2")
            rules, grammars = rules + own, grammars + files
        self.grammars = tuple(grammars)
        self.site_messages = [each for f in grammars for each in messages_in(f, is_custom=True)]
        self.messages = [*built_in_messages(), *self.site_messages]
        self._rules = {rule.cause: rule for rule in rules}
        self._modules: dict[Rule, ModuleType] = {}
        self._check_declarations(rules)
        self._check_that_messages_are_read(rules)

    def __getitem__(self, cause: str) -> Rule:
        return self._rules[cause]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rules)

    def __len__(self) -> int:
        return len(self._rules)

    @functools.cached_property
    def message_names(self) -> set[str]:
        names = {name for each in self.messages for name in (each.name, each.stem)}
        return names | {kind.replace("-", "_") for kind in EVENT_TYPES}

    def called_for(self, events: Iterable[Event], machine: Machine, watch: Watch) -> list[Rule]:
        """The rules that read something that this job has."""
        held = set()
        for kind, form in {(event.kind, getattr(event, "form", None)) for event in events}:
            held |= {stem := kind.replace("-", "_"), f"{stem}__{form}"}
        for name, state in (("machine", machine), ("watch", watch)):
            held |= {f"{name}.{field}" for field, value in state if value}
        return [
            rule for rule in self.values() if rule.reads is None or held.intersection(rule.reads)
        ]

    def module(self, rule: Rule) -> ModuleType:
        if rule not in self._modules:
            module = module_at(rule.path)
            if not callable(getattr(module, "diagnose", None)):
                raise rule.mistake("a rule must define diagnose(case)")
            if rule.is_sites:  # the tests proofread the built-in ones
                self.proofread(rule, module)
            self._modules[rule] = module
        return self._modules[rule]

    def proofread(self, rule: Rule, module: ModuleType) -> None:
        from logdoctor.diagnosis.proofreading import proofread

        proofread(rule, module, self, self.messages, self.message_names)

    def _check_declarations(self, rules: list[Rule]) -> None:
        for cause in causes.named().difference(self):
            raise LogdoctorError(
                f"{causes.__file__}: there is no cause {cause!r}{suggestion(cause, self)}"
            )
        readable = {*self.message_names, *STATE_FIELDS}
        for rule in rules:
            for name in set(rule.reads or ()) - readable:
                raise rule.mistake(f"READS names no message {name!r}{suggestion(name, readable)}")
            for name in set(rule.applies_to).difference(PROFILE_IDS):
                raise rule.mistake(f"APPLIES_TO: {name!r} is none of {', '.join(PROFILE_IDS)}")

    def _check_that_messages_are_read(self, rules: list[Rule]) -> None:
        read = {name for rule in rules for name in rule.reads or ()}
        undeclared = [rule for rule in rules if rule.reads is None]
        if undeclared or self.site_messages:
            from logdoctor.diagnosis.proofreading import check_parsers, names_in

            check_parsers(self.site_messages)
            read.update(name for rule in undeclared for name in names_in(rule))
        for message in filter(_is_generic, self.messages):
            if read.isdisjoint((message.name, message.stem)):
                known = self.message_names - {message.name, message.stem}
                hint = suggestion(message.stem, known | read)
                raise message.error(f"is a message that no rule reads{hint}")
        for rule in undeclared:
            self.module(rule)


def _is_generic(message: Message) -> bool:
    """Signs and landmarks are read by the stack and the story."""
    return message.event_type in (GenericEvent, SiteEvent)


def load_rules(site_folders: Iterable[str | os.PathLike[str]] = ()) -> Rulebook:
    return _rulebook(tuple(Path(folder).absolute() for folder in site_folders))


_rulebook = functools.cache(Rulebook)


def built_in_module(name: str) -> ModuleType:
    """A file under `rules/`, such as `memory/_classifier`."""
    return module_at(resource_folder("rules") / f"{name}.py")


def _files_in(folder: Path, suffix: str) -> list[Path]:
    paths = sorted([*folder.glob(f"*{suffix}"), *folder.glob(f"*/*{suffix}")])
    return [path for path in paths if not path.name.startswith(("_", "test_"))]


def _rules_in(folder: Path, *, is_sites: bool) -> list[Rule]:
    return [Rule.at(path, is_sites=is_sites) for path in _files_in(folder, ".py")]


def require_cause(cause: str, known: Collection[str], place: str = "") -> None:
    if cause not in known:
        import difflib

        close = difflib.get_close_matches(cause, known, n=1)
        hint = f"did you mean {close[0]}?" if close else "`logdoctor explain` lists them"
        raise LogdoctorError(f"{place}there is no cause {cause!r}; {hint}")
