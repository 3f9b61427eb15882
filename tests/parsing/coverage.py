"""Find the grammar alternatives that no example matches.

    python -m tests.parsing.coverage [GRAMMAR...]

The examples are the fixtures, the known issues' own, and the files in `examples/`. In those, a line
`# message_name` is followed by that message's examples, separated by blank lines.
"""

import functools
import re
import sys
from pathlib import Path
from unittest import mock

from logdoctor.engine.registry import load_rules
from logdoctor.parsing import scanner
from logdoctor.parsing.grammar import built_in_messages
from logdoctor.sources import scan_bytes
from tests.support import FIXTURES, ROOT

EXAMPLES = Path(__file__).with_name("examples")


def written_examples():
    """Yield each example's message name and text."""
    for path in sorted(EXAMPLES.glob("*.txt")):
        _, *parts = re.split(r"(?m)^# (\w+)\n", path.read_text(encoding="utf-8"))
        for name, texts in zip(parts[::2], parts[1::2], strict=True):
            yield from ((name, f"{text}\n") for text in texts.strip("\n").split("\n\n"))


@functools.cache
def matched_by(log):
    """Return the alternatives that make an event in this log."""
    matched, extract = set(), scanner.extract_events

    def record(*arguments):
        for event, candidate in extract(*arguments):
            matched.add(candidate.match.message)
            yield event, candidate

    with mock.patch.object(scanner, "extract_events", record):
        scan_bytes(log.encode() if isinstance(log, str) else log)
    return frozenset(matched)


@functools.cache
def unmatched():
    files = [*FIXTURES.glob("*/*.log"), *(ROOT / "tests/data/machines").iterdir()]
    logs = [path.read_bytes() for path in files]
    logs += [text for _, text in written_examples()]
    issues = load_rules().issues.values()
    logs += [example.log for issue in issues for example in issue.definition.examples]
    matched = set().union(*map(matched_by, logs))
    return [message for message in built_in_messages() if message not in matched]


def describe(message):
    return f"{Path(message.file.path).name}: {message.source.splitlines()[0]}"


if __name__ == "__main__":
    wanted = {Path(name).stem for name in sys.argv[1:]}
    for name, text in written_examples():
        if name not in {message.name for message in matched_by(text)}:
            print(f"not a {name}: {text.strip()}")
    for message in unmatched():
        if not wanted or Path(message.file.path).stem in wanted:
            print(describe(message))
