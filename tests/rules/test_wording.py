"""Reports explain in words, and use a cause's id only as a label."""

import re

import pytest

import logdoctor
from logdoctor.data.causes import SUBJECTS
from logdoctor.engine.registry import load_rules
from logdoctor.output.formats import render
from logdoctor.output.text import TextRenderer
from tests.support import FIXTURES

# A finding's label, a quoted line, code, an entry's name and a file's name may hold an id.
NOT_PROSE = re.compile(
    r"^\w+\[[\w-]+\]|^  \S+:\d+ .*|^ {11}\S.*|`[^`]*`|Known issue\s+\S+|https://\S+|^=== .*|\S+\.log",
    re.MULTILINE,
)
# These ids are also ordinary English.
ORDINARY_WORDS = {"fragmentation", "hangup", "harmless", "preempted", "stalled"}
SITE_ISSUE = """
cause: {cause}
title: {title}
explanation: It did.
grammar: 'start: "{title}"'
confidence: likely
alternatives: [{alternatives}]
check: Ask the help desk.
fixes: [text: Submit the job again.]
examples: [log: {title}]
"""


def test_no_snapshot_has_a_cause_id_in_a_sentence():
    ids = set(load_rules([]).causes) - ORDINARY_WORDS
    found = {
        (path.name, word)
        for path in FIXTURES.glob("*/*.txt")
        for word in re.findall(r"[\w-]+", NOT_PROSE.sub("", path.read_text(encoding="utf-8")))
        if word in ids
    }
    assert found == set()


def test_every_subject_belongs_to_a_cause():
    assert set(SUBJECTS) <= set(load_rules([]).causes)


@pytest.mark.parametrize("output_format", ["text", "markdown", "html"])
def test_alternatives_are_named_in_words(output_format, tmp_path):
    for cause, title, alternatives in [
        ("volume-dropped", "The volume was dropped", "disk-full, host-oom, server-down"),
        ("server-down", "The file server is down", "disk-full"),
    ]:
        entry = SITE_ISSUE.format(cause=cause, title=title, alternatives=alternatives)
        (tmp_path / f"{cause}.yaml").write_text(entry)
    report = logdoctor.diagnose("The volume was dropped\n", rules=[tmp_path])
    assert report.findings[0].alternatives == ["disk-full", "host-oom", "server-down"]
    text = " ".join(render([report], output_format, TextRenderer()).split())
    assert (
        "A full disk or a shortage of host RAM can cause this too. "
        "Another possible cause: The file server is down. Ask the help desk."
    ) in text
    assert "server-down" not in text
