"""What every event has."""

# Annotations are not postponed here: pydantic would evaluate them again for every subclass.
import re
from collections.abc import Mapping
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict

EVENT_TYPES: dict[str, type["Event"]] = {}


def kind_of(class_name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "-", class_name).lower()


class Event(BaseModel):
    """One message of a log, or several that say the same.

    The grammar rule `pool_exhausted__tensor` makes a `PoolExhausted` whose `form` is `tensor`.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    kind: ClassVar[str]
    # False for an event that only describes the job or its machine.
    is_problem: ClassVar[bool] = True
    # True if it may lie inside another message without being part of it.
    is_incidental: ClassVar[bool] = False
    # True if it counts even as source code in a traceback.
    is_read_in_source: ClassVar[bool] = False
    # False if it says the same whichever process prints it.
    is_per_process: ClassVar[bool] = True
    # Repeats are folded together only if they agree in these fields.
    identity: ClassVar[tuple[str, ...]] = ("form", "status", "library", "code")
    # True if two of them are repeats only when their texts agree too.
    is_told_by_text: ClassVar[bool] = False
    # Of folded repeats, the one that is largest in this field is always kept.
    measure: ClassVar[str | None] = None
    # What a grammar may capture besides the fields, and the field that each stands in for.
    other_inputs: ClassVar[Mapping[str, str]] = {}

    source: str = ""
    line: int = 0
    last_line: int = 0
    count: int = 1
    text: str = ""
    level: str | None = None  # I, W, E or F
    outer: str | None = None  # INFO from a Python logger, which may be relaying the line
    stamp: str | None = None
    rank: int | None = None
    host: str | None = None
    device: int | None = None  # a CUDA ordinal, not a physical index
    printed_by: str | None = None  # the framework that printed it, if its line shows that
    recent_lines: tuple[int, ...] = ()  # of its last few repeats
    last_text: str = ""  # of its last repeat, if that differs

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if cls.__module__ == f"{__package__}.generic":
            return  # each of those events has the kind of its own message
        cls.kind = kind_of(cls.__name__)
        if cls.__module__.startswith(f"{__package__}."):
            EVENT_TYPES[cls.kind] = cls
        elif cls.kind in EVENT_TYPES:
            raise TypeError(f"{cls.__name__} is the name of a built-in event; choose another")

    @property
    def is_info_or_warning(self) -> bool:
        """Whether its own logger rated it below an error."""
        return self.level in ("I", "W")

    @property
    def known_lines(self) -> tuple[int, ...]:
        """Its first line, and those of its last few repeats."""
        return tuple(dict.fromkeys((self.line, *self.recent_lines, self.last_line)))

    def text_at(self, line: int) -> str:
        return self.last_text if self.last_text and line == self.last_line else self.text

    def same_process(self, other: "Event") -> bool:
        """Launchers do not prefix every line, so a line without a rank may be anyone's."""
        ranks = {self.rank, other.rank}
        return self.source == other.source and (len(ranks) == 1 or None in ranks)

    def follows(self, other: "Event") -> bool:
        return self.same_process(other) and self.last_line >= other.line


class Context(Event):
    is_problem = False


def event_type_of(message: str) -> type[Event] | None:
    return EVENT_TYPES.get(message.replace("_", "-"))
