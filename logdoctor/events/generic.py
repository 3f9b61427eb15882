"""Events for messages that have no class of their own."""

from __future__ import annotations

from types import ModuleType
from typing import TYPE_CHECKING

from logdoctor.events.base import Event


class GenericEvent(Event):
    """Keeps its message's name, and each captured field as text."""

    identity = ("name", "form")

    name: str  # the message's name, without its form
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
        """Return this event as an instance of a site's own event class."""
        values = vars(self) | self.fields
        known = event_type.model_fields
        return event_type.model_validate(
            {name: value for name, value in values.items() if name in known and value is not None}
        )


class RunMarker(GenericEvent):
    """Marks a stage of a run, such as its start. Its message's name begins with `run_`."""

    is_problem = False
    may_overlap = True


class SiteEvent(GenericEvent):
    """A message from a site's grammar. It changes nothing that the built-in rules see."""

    is_problem = False
    may_overlap = True


class IssueEvent(GenericEvent):
    """A match of a known issue's grammar. `form` is the issue's id. It hides no other message."""

    may_overlap = True

    numbers: tuple[tuple[str, int], ...] = ()  # the fields that are sizes in bytes, or integers
    matched: int = 0  # how many characters its grammar recognised, not counting gaps

    @property
    def values(self) -> dict[str, str | int]:
        return {**self.fields, **dict(self.numbers)}


class IssueNote(IssueEvent):
    """A match of a known issue that is only informational."""

    is_problem = False


def issue_message(issue: str) -> str:
    """Return the name under which `Case.messages` finds a known issue's events."""
    return f"known_issue__{issue}"


class Sign(GenericEvent):
    """Text that shows what the job ran on, such as a path. Its message's name ends in `_sign`."""

    is_problem = False
    may_overlap = True
    is_read_in_source = True
    is_per_process = False


def site_classes(module: ModuleType) -> list[type[Event]]:
    """Return the event classes that a site's rule defines or imports.

    Scanning runs no site code, so these classes are applied to its events afterwards.
    """
    classes = (value for value in vars(module).values() if isinstance(value, type))
    return [
        cls
        for cls in classes
        if issubclass(cls, Event) and not cls.__module__.startswith(f"{__package__}.")
    ]
