"""Every built-in known issue passes its examples."""

import pytest

from logdoctor.api import Diagnoser
from logdoctor.cli.rules import example_failure

DIAGNOSER = Diagnoser.create()


@pytest.mark.parametrize("name", DIAGNOSER.rules.issues)
def test_examples(name):
    entry = DIAGNOSER.rules.issues[name].definition
    assert any(example.matches for example in entry.examples)
    failures = [example_failure(DIAGNOSER, name, example) for example in entry.examples]
    assert [(n, failure) for n, failure in enumerate(failures) if failure] == []
    assert entry.confidence == "certain" or (entry.alternatives and entry.check)
