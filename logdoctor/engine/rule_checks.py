"""Check that rules and grammars fit the rest of a registry. `validation.py` checks one file."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence

from logdoctor.engine import validation
from logdoctor.engine.known_issue import KnownIssue
from logdoctor.engine.rule import PythonRule, Rule
from logdoctor.environment.model import Machine, Watch
from logdoctor.environment.stack import PROFILE_IDS
from logdoctor.errors import suggestion
from logdoctor.events.base import EVENT_TYPES
from logdoctor.events.generic import GenericEvent, SiteEvent
from logdoctor.parsing.grammar import Message
from logdoctor.parsing.parsers import parser_for

# What a rule's READS may name besides messages, such as `machine.packages`.
STATE_FIELDS = [
    f"{model.__name__.lower()}.{field}"
    for model in (Machine, Watch)
    for field in model.model_fields
]
TYPO_SIMILARITY = 0.85  # a new cause that is this similar to a known one is taken for a typo


class RuleChecker:
    """Raises `LogdoctorError` for a name that nothing defines, or a message that no rule reads.

    `rules` are those in use. `built_in` also has the ones that a site has replaced.
    """

    def __init__(
        self, rules: Sequence[Rule], built_in: Sequence[Rule], messages: Sequence[Message]
    ) -> None:
        self._all_rules = [*built_in, *rules]
        self._python_rules = [rule for rule in rules if isinstance(rule, PythonRule)]
        self._issues = {rule.file.id: rule for rule in rules if isinstance(rule, KnownIssue)}
        self._causes = {rule.cause for rule in rules}
        self._established_causes = {rule.cause for rule in (*built_in, *self._python_rules)}
        self._messages = messages
        self._names = {name for message in messages for name in (message.name, message.stem)}
        self._names |= {kind.replace("-", "_") for kind in EVENT_TYPES}
        self._checked_sources: set[PythonRule] = set()

    def check(self, rules: Iterable[Rule], messages: Sequence[Message]) -> None:
        """Check these rules and messages. A Python rule that declares READS is not imported."""
        for message in messages:
            if not message.is_literal:
                parser_for(message)
        for rule in rules:
            if isinstance(rule, KnownIssue):
                self._check_issue(rule)
            elif isinstance(rule, PythonRule):
                self._check_declarations(rule)
        self._check_that_messages_are_read(messages)
        for rule in self._python_rules:
            if rule.reads is None:
                self.check_source(rule)

    def check_source(self, rule: PythonRule) -> None:
        """Import a Python rule, and check the names that its code uses."""
        if rule not in self._checked_sources:
            validation.validate_source(rule, self._causes, self._messages, self._names)
            self._checked_sources.add(rule)

    def _check_issue(self, issue: KnownIssue) -> None:
        known = self._established_causes
        if issue.cause not in known and (hint := suggestion(issue.cause, known, TYPO_SIMILARITY)):
            raise issue.error(f"cause: there is no cause {issue.cause!r}{hint}")
        validation.validate_issue(issue, self._causes, self._issues, self._messages, self._names)

    def _check_declarations(self, rule: PythonRule) -> None:
        readable = {*self._names, *STATE_FIELDS}
        for name in rule.reads or ():
            if name not in readable:
                raise rule.error(f"READS names no message {name!r}{suggestion(name, readable)}")
        for name in rule.applies_to:
            if name not in PROFILE_IDS:
                raise rule.error(f"APPLIES_TO: {name!r} is none of {', '.join(PROFILE_IDS)}")

    def _check_that_messages_are_read(self, messages: Iterable[Message]) -> None:
        read = {name for rule in self._all_rules for name in rule.reads or ()}
        for rule in self._python_rules:
            if rule.reads is None:
                read.update(validation.possible_message_names(rule))
        # Stack detection and `runs` read the `*_sign` and `run_*` messages.
        generic = (m for m in messages if m.event_type in (GenericEvent, SiteEvent))
        for message in generic:
            names = (message.name, message.stem)
            if read.isdisjoint(names) and self._names_in_conditions.isdisjoint(names):
                hint = suggestion(message.stem, self._names.difference(names) | read)
                raise message.error(f"is a message that no rule reads{hint}")

    @functools.cached_property
    def _names_in_conditions(self) -> set[str]:
        """The names that known issues' conditions use. Loading them takes a third of a second."""
        return {name for issue in self._issues.values() for name in issue.names_in_conditions}
