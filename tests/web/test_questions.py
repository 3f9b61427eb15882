"""The page asks only for output that logdoctor can read, and only once."""

import pytest

from logdoctor.web.questions import QUESTIONS
from logdoctor.web.submission import Job, Settings, diagnose_for_page
from logdoctor.web.uploads import Upload
from tests.support import CUBLAS, FIXTURES, ROOT, fixture
from tests.web.logs import ECC, SMI

SNAPSHOT = (ROOT / "tests/data/machines/snapshot.json").read_text()
KILLED = (FIXTURES / "host-oom/shell.log").read_text()
OOM_KILL = "[Fri Dec 25 09:23:18 2026] Out of memory: Killed process 4242 (python) total-vm:9kB\n"


def diagnose(log, answers=()):
    files = [Upload(QUESTIONS[key].answer_name, text.encode(), "answer") for key, text in answers]
    return diagnose_for_page(Job([Upload("log", log.encode()), *files]), Settings())


@pytest.mark.parametrize(
    ("log", "key", "answer"),
    [
        (CUBLAS, "nvidia-smi", SMI),
        (fixture("cusolver").read_text(), "snapshot", SNAPSHOT),
        (KILLED, "dmesg", OOM_KILL),
    ],
    ids=QUESTIONS,
)
def test_an_answer_changes_the_finding_and_is_not_asked_for_again(log, key, answer):
    before, after = diagnose(log), diagnose(log, [(key, answer)])
    assert (before.question, after.question == key) == (key, False)
    assert after.report.root_cause != before.report.root_cause


def test_an_answer_that_shows_nothing_is_not_asked_for_again():
    assert diagnose(KILLED, [("dmesg", "eth0: up\n")]).question is None


def test_no_question_if_the_finding_is_certain_or_the_log_has_the_answer():
    assert diagnose(ECC).question is None
    assert diagnose(CUBLAS + SMI).question != "nvidia-smi"
