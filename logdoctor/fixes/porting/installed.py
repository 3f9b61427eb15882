"""Decide which replacements apply to a job, from its error and its packages' versions."""

from __future__ import annotations

import ast
from dataclasses import dataclass

from packaging.version import Version

from logdoctor.data import names, replacements
from logdoctor.data.replacements import KeywordReplacement, NameReplacement, Replacement
from logdoctor.data.versions import at_least, below, release
from logdoctor.environment.model import Machine

# Other packages that provide the same module.
PROVIDERS = {
    "tensorflow": ("tensorflow-cpu", "tensorflow-gpu", "tensorflow-macos", "tensorflow-rocm"),
    "pytorch-lightning": ("lightning",),
}
TF_KERAS = "tensorflow.keras"  # it keeps some of Keras 2's names that `keras` itself dropped


@dataclass(frozen=True)
class Installed:
    machine: Machine
    missing_name: str = ""  # that the error gives
    rejected_keyword: str = ""
    stated: NameReplacement | None = None  # by the error itself

    def version(self, package: str) -> Version | None:
        found = map(self.machine.packages.get, (package, *PROVIDERS.get(package, ())))
        return release(next(filter(None, found), None))

    def is_absent(self, package: str) -> bool:
        return self.machine.is_installed(package) is False and self.version(package) is None

    def has(self, span: names.Span) -> bool | None:
        version = self.version(span.package)
        if version is None:
            return None
        is_removed = span.removed_in is not None and at_least(version, span.removed_in)
        return not (is_removed or below(version, span.since or "0"))

    def lacks(self, name: str) -> bool:
        """Return True if the name, or a module above it, is known to be missing."""
        spans = filter(None, map(names.span_of, names.prefixes(name)))
        return any(self.has(span) is False for span in spans)

    def is_the_error(self, name: str) -> bool:
        """Return True if this is the missing name, or is inside it."""
        return names.canonical(self.missing_name) in names.prefixes(names.canonical(name))

    def replacement(self, name: str) -> NameReplacement | None:
        """Return the entry for a name that is missing, if what replaces it is installed."""
        entry = replacements.for_name(name)
        if entry is None and self.is_the_error(name):
            return self.stated
        if entry is None or not self._is_removed(name, entry):
            return None
        new = entry.applied_to(name)
        if new == name or ("._" in new and "._" not in entry.new):
            return None
        root = new.partition(".")[0]
        if self.is_absent(root) and root in names.modules() and root != entry.old.partition(".")[0]:
            return None
        return entry if new.startswith(TF_KERAS) or not self.lacks(new) else None

    def keyword_replacements(
        self, call: ast.Call, function: str, *, is_renamed: bool = False
    ) -> list[KeywordReplacement]:
        """Return the entries for a call's keywords. A renamed function needs all of its own."""
        values = {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
        found = []
        for entry in replacements.for_keywords_of(function):
            if entry.matches(values) and (is_renamed or self._is_rejected(entry)):
                found.append(entry)
                for name, _ in entry.keywords:
                    del values[name]
        return found

    def _is_removed(self, name: str, entry: NameReplacement) -> bool:
        if self.is_the_error(name):
            # Inside a module that is replaced, the missing name could be a typo.
            missing = names.canonical(self.missing_name)
            span = names.span_of(missing)
            is_listed = missing in names.prefixes(entry.old) or bool(span and span.removed_in)
            return is_listed and not below(self.version(entry.package), entry.removed_in or "0")
        span = names.span_of(name)
        has_returned = span is not None and span.since is not None and self.has(span)
        return self.lacks(name) or (self._is_past(entry) and not has_returned)

    def _is_rejected(self, entry: KeywordReplacement) -> bool:
        keywords = [name for name, _ in entry.keywords]
        if self.rejected_keyword in keywords:
            return True
        if entry.removed_in:
            return self._is_past(entry)
        span = names.span_of(f"{entry.old}.{keywords[0]}=")
        removed_in = span.removed_in if span else None
        return removed_in is not None and at_least(self.version(entry.package), removed_in)

    def _is_past(self, entry: Replacement) -> bool:
        version = self.version(entry.package)
        return entry.removed_in is not None and at_least(version, entry.removed_in)
