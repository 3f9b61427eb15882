"""The note on what was left out of a folder or an archive."""

from __future__ import annotations

from collections import defaultdict
from typing import Literal

Reason = Literal["hidden", "binary", "linked", "special"]
MAX_NAMES = 5  # for each reason


class Skipped:
    def __init__(self) -> None:
        self._names: dict[Reason, dict[str, None]] = defaultdict(dict)

    def add(self, reason: Reason, name: str) -> None:
        self._names[reason][name] = None

    @property
    def names(self) -> list[str]:
        return [name for names in self._names.values() for name in names]

    def notes(self, place: str) -> list[str]:
        parts = [f"{_listed(list(names))} ({reason})" for reason, names in self._names.items()]
        return [f"Not read in {place}: {'; '.join(parts)}."] if parts else []


def _listed(names: list[str]) -> str:
    more = len(names) - MAX_NAMES
    return ", ".join(names[:MAX_NAMES]) + (f" and {more:,} more" if more > 0 else "")
