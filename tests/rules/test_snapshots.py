"""Every report matches its snapshot. After a change, run `make snapshots` and read the diff."""

import pytest

from tests.snapshots import scenes
from tests.support import FIXTURES

SCENES = scenes()


@pytest.mark.parametrize("path", SCENES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_report_matches_its_snapshot(path):
    assert path.exists(), "run `make snapshots`"
    assert SCENES[path].text() == path.read_text(encoding="utf-8"), "run `make snapshots`"


def test_no_snapshot_is_left_over():
    assert set(FIXTURES.glob("*/*.txt")) <= SCENES.keys()


@pytest.mark.parametrize(
    "path",
    [path for path in SCENES if not path.with_suffix(".log").exists()],
    ids=lambda path: f"{path.parent.name}/{path.stem}",
)
def test_a_state_gets_the_cause_of_its_folder(path):
    assert SCENES[path].report().findings[0].cause == path.parent.name
