import gzip
import json

import pytest

import logdoctor
from logdoctor.output.redaction.redactor import Redactor
from logdoctor.web import responses
from logdoctor.web.form import EXAMPLE_FOLDER, Form
from logdoctor.web.log_view import shown_lines
from logdoctor.web.masking import masked_view
from logdoctor.web.submission import Job, Settings, diagnosis_for_page
from logdoctor.web.uploads import Upload
from tests.support import CUBLAS, ROOT, expectations
from tests.web.jobs import ECC, PRIVATE, TIMEOUT, raised, rank_logs, steps


def diagnosed(files, **options):
    uploads = [Upload(k, v.encode() if isinstance(v, str) else v) for k, v in files.items()]
    return diagnosis_for_page(Job(uploads, **options), Settings())


def failed_first(files):
    return [log.name for log in diagnosed(files).view.logs if log.failed_first]


def test_every_line_of_every_fixture_is_there_once_and_all_evidence_is_open():
    for path in expectations():
        diagnosis = diagnosed({"log": path.read_bytes()})
        assert diagnosis.report == logdoctor.diagnose(path.read_bytes()), path
        for log in diagnosis.view.logs:
            numbers = [n for each in log.stretches for page in each.pages for n in page]
            assert numbers == list(range(1, len(log.lines) + 1)), path
            shown = {n for each in log.stretches if each.folded_as is None for n in each.lines}
            assert shown >= set(log.marks), path
        root = diagnosis.report.root_cause
        assert all(map(diagnosis.view.log_with, root.evidence if root else [])), path


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: b"caf\xe9 \x1b[31m10%\r20%\x1b[0m" + text.encode(),
        lambda text: "\n".join(
            json.dumps({"log": each}) for each in text.splitlines(True)
        ).encode(),
    ],
    ids=["gzip", "utf-16", "carriage returns", "a terminal's", "JSON lines"],
)
def test_a_mark_is_on_its_line_in_any_form_of_log(encode):
    (log,) = diagnosed({"a": encode(steps(9) + CUBLAS + steps(1))}).view.logs
    assert list(log.marks) == [10]
    assert "failed to create cublas handle" in log.lines[9]


def test_a_bar_is_shown_as_it_was_left_and_a_message_after_it_stays():
    assert shown_lines(b"\r 1%|#  | 1/9\r90%|###| 8/9\rKilled\n") == ["90%|###| 8/9 ↵ Killed"]


def test_an_endless_line_keeps_both_ends():
    words = " ".join(f"{n:x}" for n in range(100_000))
    (log,) = diagnosed({"a": f"first {words} last\n"}).view.logs
    (line,) = log.lines
    assert (line[:5], line[-4:], "are not shown]" in line) == ("first", "last", True)
    assert len(line) < 30_000


def test_the_rank_that_failed_first():
    assert failed_first(rank_logs()) == ["rank5.log"]
    assert failed_first(rank_logs() | {"rank5.log": steps(40)}) == ["rank5.log"]  # the silent one
    assert failed_first({"rank0.log": TIMEOUT, "rank1.log": TIMEOUT}) == []
    assert failed_first({"rank0.log": steps(5), "rank1.log": steps(5)}) == []


def test_the_rank_with_an_ordinary_bug_failed_first():
    files = {each.name: each.read_bytes() for each in (ROOT / "tests/data").glob("jax-distr*/*")}
    (name,) = failed_first(files)
    assert b"KeyError" in files[name]


def test_files_of_an_earlier_attempt_say_so():
    files = {f"logs/attempt_{n}/0/stderr.log": raised(ECC if n else "KeyError: 3") for n in (0, 1)}
    endings = [log.ending for log in diagnosed(files).view.logs]
    assert endings == ["is of an earlier attempt", "ended with an exception"]


def test_a_name_that_one_line_gives_away_is_masked_in_all():
    log = "hello alice\n" + steps(99) + "in /home/alice/x\n" + steps(99) + raised("KeyError: alice")
    diagnosis = diagnosed({"a": log}, redact=True)
    assert "alice" not in repr(diagnosis)
    assert diagnosis.view.logs[0].lines[0] == "hello USER"


def test_a_line_that_there_is_no_time_to_mask_is_left_out():
    view = masked_view(diagnosed({"a": PRIVATE}).view, Redactor([], []), seconds=-1)
    assert (view.logs[0].lines, view.unmasked_lines) == (["…", "…"], 2)


def test_the_page_and_the_download_say_how_many_lines_were_left_out():
    diagnosis = diagnosed({"a": PRIVATE}, redact=True)
    diagnosis = diagnosis._replace(view=masked_view(diagnosis.view, Redactor([], []), seconds=-1))
    for respond in (responses.form_page, responses.download):
        page = respond(Form(redact=True), Settings(), diagnosis).body.decode()
        assert "would take too long, so 2 are shown as “…”" in page


def test_a_masked_copy_of_each_example_gets_the_same_causes():
    for path in EXAMPLE_FOLDER.glob("*.log"):
        first = diagnosed({"a": path.read_bytes()}, redact=True, wants_masked_copy=True)
        again = diagnosis_for_page(Job(first.masked_copy), Settings())
        causes = [[finding.cause for finding in each.report.findings] for each in (first, again)]
        assert causes[0] == causes[1], path
