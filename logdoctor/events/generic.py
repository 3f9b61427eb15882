"""The events of messages that have no class of their own."""

from __future__ import annotations

from types import ModuleType
from typing import TYPE_CHECKING

from logdoctor.events.base import Event


class GenericEvent(Event):
    identity = ("name", "form")

    name: str  # the message's, without its form
    form: str | None = None
    captured: tuple[tuple[str, str], ...] = ()

    if not TYPE_CHECKING:  # to mypy, `kind` stays the plain attribute that it is everywhere else

        @property
        def kind(self) -> str:
            return self.name.replace("_", "-")

    @property
    def fields(self) -> dict[str, str]:
        """Each subrule's text, by its name."""
        return dict(self.captured)

    def converted_to(self, event_type: type[Event]) -> Event:
        values = vars(self) | self.fields
        known = event_type.model_fields
        return event_type.model_validate(
            {n: v for n, v in values.items() if n in known and v is not None}
        )


class RunMarker(GenericEvent):
    """A point in a run's story that is no trouble in itself. Its message's name begins `run_`."""

    is_problem = False
    is_incidental = True


class SiteEvent(GenericEvent):
    """A site's message changes nothing that the built-in rules see."""

    is_problem = False
    is_incidental = True


class IssueEvent(GenericEvent):
    """A match of a known issue's grammar. `form` is the issue's id. It hides no other message."""

    is_incidental = True

    numbers: tuple[tuple[str, int], ...] = ()  # the fields that are sizes in bytes, or integers
    matched: int = 0  # how many characters its grammar recognised, not counting gaps

    @property
    def values(self) -> dict[str, str | int]:
        return {**self.fields, **dict(self.numbers)}


class IssueNote(IssueEvent):
    """A match of a known issue that only informs."""

    is_problem = False


def issue_message(issue: str) -> str:
    """The name under which `Case.messages` finds a known issue's events."""
    return f"known_issue__{issue}"


class Sign(GenericEvent):
    """Text that tells of the stack wherever it stands. Its message's name ends `_sign`."""

    is_problem = False
    is_incidental = True
    is_read_in_source = True
    is_per_process = False


def site_classes(module: ModuleType) -> list[type[Event]]:
    """Scanning runs no site's code, so a site's own event classes are applied afterwards."""
    classes = (each for each in vars(module).values() if isinstance(each, type))
    return [
        c
        for c in classes
        if issubclass(c, Event) and not c.__module__.startswith(f"{__package__}.")
    ]
