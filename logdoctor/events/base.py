"""The base classes of all events."""

# Annotations are not postponed here: pydantic would evaluate them again for every subclass.
import re
from collections.abc import Mapping
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict

EVENT_TYPES: dict[str, type["Event"]] = {}


def kind_of(class_name: str) -> str:
    """Convert a class name such as `PoolExhausted` to its kind, `pool-exhausted`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "-", class_name).lower()


class Event(BaseModel):
    """One message in a log, or several repeats of it.

    The grammar rule `pool_exhausted__tensor` makes a `PoolExhausted` whose `form` is `tensor`.
    """

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, protected_namespaces=()
    )

    kind: ClassVar[str]
    # False for an event that only describes the job or its machine.
    is_problem: ClassVar = True
    # True if it may overlap another message, with neither hiding the other.
    may_overlap: ClassVar = False
    # True if it counts even inside the source code that a traceback quotes.
    is_read_in_source: ClassVar = False
    # False if repeats from different processes are folded together.
    is_per_process: ClassVar = True
    # Repeats are folded together only if they agree in these fields.
    identity: ClassVar[tuple[str, ...]] = ("form", "status", "library", "code")
    # True if two events are repeats only when their texts are equal too.
    compares_text: ClassVar = False
    # When repeats are folded, the one with the largest value in this field is always kept.
    size_field: ClassVar[str | None] = None
    # Other names that a grammar may capture, each with the field that it is converted to.
    field_aliases: ClassVar[Mapping[str, str]] = {}

    source: str = ""
    line: int = 0
    last_line: int = 0
    count: int = 1
    text: str = ""
    level: str | None = None  # I, W, E or F
    outer: str | None = None  # INFO from a Python logger, which may be relaying the line
    relay: str | None = None  # from a prefix that shows a container: `pod`, or a launcher script
    server: str | None = None  # the vLLM process that a prefix names, such as `EngineCore`
    stamp: str | None = None  # the timestamp, as the line has it
    rank: int | None = None
    host: str | None = None
    device: int | None = None  # a CUDA ordinal, not a physical index
    printed_by: str | None = None  # the framework that printed it, if its line shows that
    recent_lines: tuple[int, ...] = ()  # of its last few repeats
    last_text: str = ""  # of its last repeat, if that differs

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if cls.__module__ == f"{__package__}.generic":
            return  # a generic event takes its kind from its message's name
        cls.kind = kind_of(cls.__name__)
        if cls.__module__.startswith(f"{__package__}."):
            EVENT_TYPES[cls.kind] = cls
        elif cls.kind in EVENT_TYPES:
            raise TypeError(f"{cls.__name__} is the name of a built-in event; choose another")

    @property
    def is_info_or_warning(self) -> bool:
        """True if its logger gave it a level below error."""
        return self.level in ("I", "W")

    @property
    def known_lines(self) -> tuple[int, ...]:
        """The line numbers of its first occurrence and of its last few repeats."""
        return tuple(dict.fromkeys((self.line, *self.recent_lines, self.last_line)))

    def text_at(self, line: int) -> str:
        return self.last_text if self.last_text and line == self.last_line else self.text

    def same_process(self, other: "Event") -> bool:
        """Return True if both may be from one process. A line without a rank may be from any."""
        ranks = {self.rank, other.rank}
        return self.source == other.source and (len(ranks) == 1 or None in ranks)

    def follows(self, other: "Event") -> bool:
        """Return True if it last occurred at or after the other event, in the same process."""
        return self.same_process(other) and self.last_line >= other.line


class InfoEvent(Event):
    """An event that describes the job or its machine, and is not a problem in itself."""

    is_problem = False


def event_type_of(message: str) -> type[Event] | None:
    """Return the built-in class for a message name such as `pool_exhausted`, if there is one."""
    return EVENT_TYPES.get(message.replace("_", "-"))
