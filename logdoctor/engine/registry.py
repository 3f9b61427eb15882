"""The registry of rules, grammars and causes: the built-in ones, and those of a site's folders."""

from __future__ import annotations

import functools
import os
from collections.abc import Collection, Iterable
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from logdoctor.data.known_issues import built_in_issue_files, issue_files_in
from logdoctor.engine.known_issue import KnownIssue
from logdoctor.engine.rule import Declarations, PythonRule, Rule, declarations_of, import_rule_file
from logdoctor.environment.model import Machine, Watch
from logdoctor.errors import LogdoctorError, suggestion
from logdoctor.events import Event
from logdoctor.index import indexed_for_package
from logdoctor.parsing.grammar import GrammarFile, Message, all_messages, issue_grammar, messages_of
from logdoctor.resources import resource_folder

if TYPE_CHECKING:
    from logdoctor.engine.rule_checks import RuleChecker


class Registry:
    """All rules: the built-in ones, and those in a site's folders.

    A site's Python rule replaces the built-in rules of its cause. A site's known issue replaces the
    built-in one with the same id.
    """

    def __init__(self, site_folders: Iterable[Path]) -> None:
        self._site_templates: dict[str, Path] = {}
        self.python_rules = _built_in_python_rules()
        self.issues = {file.id: KnownIssue(file) for file in built_in_issue_files()}
        self._built_in = self.rules
        self.grammars: tuple[GrammarFile, ...] = ()  # only the site's own
        for folder in site_folders:
            self._add_site(folder)
        self.causes: set[str] = {rule.cause for rule in self.rules}
        self._check_site()

    @property
    def rules(self) -> list[Rule]:
        return [*self.python_rules.values(), *self.issues.values()]

    @property
    def ids(self) -> set[str]:
        """What `--ignore` and `explain` take: causes, and the ids of known issues."""
        return self.causes | self.issues.keys()

    @functools.cached_property
    def templates(self) -> dict[str, Path]:
        """Each cause's template, whose `summary` and `about` blocks describe it."""
        return _templates_in(resource_folder("rules").glob("*/*.j2")) | self._site_templates

    @functools.cached_property
    def messages(self) -> list[Message]:
        return all_messages(self.grammars)

    @functools.cached_property
    def checker(self) -> RuleChecker:
        from logdoctor.engine.rule_checks import RuleChecker  # only a site's rules need it

        return RuleChecker(self.rules, self._built_in, self.messages)

    def rules_for(self, events: Iterable[Event], machine: Machine, watch: Watch) -> list[Rule]:
        """Return the rules that read something that this job has."""
        present = set()
        for kind, form in {(event.kind, getattr(event, "form", None)) for event in events}:
            stem = kind.replace("-", "_")
            present |= {stem, f"{stem}__{form}"}
        for name, state in (("machine", machine), ("watch", watch)):
            present |= {f"{name}.{field}" for field, value in state if value}
        return [
            rule for rule in self.rules if rule.reads is None or present.intersection(rule.reads)
        ]

    def load(self, rule: Rule) -> None:
        """Import a site's Python rule and check its source. The tests check the built-in ones."""
        if isinstance(rule, PythonRule) and rule.is_custom:
            self.checker.check_source(rule)

    def load_all(self) -> None:
        for rule in self.rules:
            self.load(rule)

    def _check_site(self) -> None:
        rules = [rule for rule in self.rules if rule.is_custom]
        messages = [message for file in self.grammars for message in messages_of(file)]
        if rules or messages:
            self.checker.check(rules, messages)

    def _add_site(self, folder: Path) -> None:
        python_rules = _site_python_rules(folder)
        files = issue_files_in(folder, is_custom=True)
        grammars = [GrammarFile.read(path, is_custom=True) for path in _files_in(folder, ".lark")]
        if not (python_rules or files or grammars):
            reason = "no rules here" if folder.is_dir() else "not a folder"
            raise LogdoctorError(
                f"{folder}: {reason}; a rule is ID.yaml, or CAUSE.py beside CAUSE.j2"
            )
        self.python_rules = {
            name: rule for name, rule in self.python_rules.items() if rule.cause not in python_rules
        } | python_rules
        self._site_templates |= _templates_in(_files_in(folder, ".j2"))
        kept = {
            name: issue
            for name, issue in self.issues.items()
            if issue.is_custom or issue.cause not in python_rules
        }
        self.issues = kept | {file.id: KnownIssue(file) for file in files}
        self.grammars += (*grammars, *filter(None, map(issue_grammar, files)))


def load_rules(site_folders: Iterable[str | os.PathLike[str]] = ()) -> Registry:
    """Return the registry for these folders. It is loaded once in a process."""
    return _cached_registry(tuple(Path(folder).absolute() for folder in site_folders))


_cached_registry = functools.cache(Registry)


def built_in_module(name: str) -> ModuleType:
    """Import a file under `rules/`, such as `memory/_classifier`."""
    return import_rule_file(resource_folder("rules") / f"{name}.py")


def require_cause(cause: str, known: Collection[str], place: str = "") -> None:
    """Raise `LogdoctorError` if the cause is unknown. `place` begins the message."""
    if cause not in known:
        hint = suggestion(cause, known) or "; `logdoctor explain` lists them"
        raise LogdoctorError(f"{place}there is no cause {cause!r}{hint}")


def _files_in(folder: Path, suffix: str) -> list[Path]:
    paths = sorted([*folder.glob(f"*{suffix}"), *folder.glob(f"*/*{suffix}")])
    return [path for path in paths if not path.name.startswith(("_", "test_"))]


def _built_in_python_rules() -> dict[str, PythonRule]:
    root = resource_folder("rules")
    declared = indexed_for_package(_built_in_declarations)
    rules = (PythonRule(root / name, declared[name], is_custom=False) for name in declared)
    return {_id_of(rule.path): rule for rule in rules}


def _built_in_declarations() -> dict[str, Declarations]:
    root = resource_folder("rules")
    paths = _files_in(root, ".py")
    return {path.relative_to(root).as_posix(): declarations_of(path) for path in paths}


def _site_python_rules(folder: Path) -> dict[str, PythonRule]:
    paths = _files_in(folder, ".py")
    return {_id_of(path): PythonRule(path, declarations_of(path), is_custom=True) for path in paths}


def _templates_in(paths: Iterable[Path]) -> dict[str, Path]:
    return {_id_of(path): path for path in paths}


def _id_of(path: Path) -> str:
    return path.stem.replace("_", "-")
