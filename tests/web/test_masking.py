"""Masking the whole log view, and the masked copy of a job."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logdoctor.input.cleaning import MAX_LINE_BYTES
from logdoctor.output.redaction.redactor import Redactor
from logdoctor.web import responses
from logdoctor.web.display import MAX_LINE_CHARS
from logdoctor.web.form import EXAMPLE_FOLDER, Form
from logdoctor.web.masking import mask_log_view
from logdoctor.web.submission import Job, Settings, diagnose_for_api, diagnose_for_page
from logdoctor.web.uploads import Upload
from tests.output.redaction.private_texts import PRIVATE_TEXTS, RANDOM, leaked_part, words
from tests.support import CUBLAS
from tests.web.conftest import page_diagnosis, page_for
from tests.web.logs import PRIVATE, SMI, steps, traceback_for


def test_a_name_found_in_one_line_is_masked_in_all():
    log = (
        "hello alice\n"
        + steps(99)
        + "in /home/alice/x\n"
        + steps(99)
        + traceback_for("KeyError: alice")
    )
    diagnosis = page_diagnosis({"a": log}, redact=True)
    assert "alice" not in repr(diagnosis)
    assert diagnosis.view.logs[0].lines[0] == "hello USER"


def test_a_line_that_is_not_searched_in_time_is_omitted():
    view = mask_log_view(page_diagnosis({"a": PRIVATE}).view, Redactor([], []), timeout_s=-1)
    assert (view.logs[0].lines, view.omitted_lines) == (["…", "…"], 2)


def test_the_page_and_the_download_say_how_many_lines_were_left_out():
    page, form = page_for({"a": PRIVATE}, redact=True), Form(Job([], redact=True))
    view = mask_log_view(page.result.view, Redactor([], []), timeout_s=-1)
    result = replace(page.result, view=view)
    for response in (
        responses.form_page(form, Settings(), replace(page, result=result)),
        responses.download(form, Settings(), result),
    ):
        page = response.body.decode()
        assert "would take too long, so 2 are shown as “…”" in page


def test_a_masked_copy_of_each_example_gets_the_same_causes():
    for path in EXAMPLE_FOLDER.glob("*.log"):
        first = page_for({"a": path.read_bytes()}, redact=True)
        again = diagnose_for_page(Job([row.upload for row in first.rows]), Settings())
        causes = [
            [finding.cause for finding in page.result.report.findings] for page in (first, again)
        ]
        assert causes[0] == causes[1], path


def test_a_name_in_the_gpu_state_is_masked_in_the_log():
    files = {"a": f"hello alice\n{CUBLAS}", "smi": f"alice@zeus:~$ nvidia-smi\n{SMI}"}
    assert "alice" not in repr(page_for(files, redact=True))


def test_the_api_masks_a_name_from_the_gpu_state_too():
    log = Upload("a", traceback_for("KeyError: alice").encode())
    state = Upload("smi", f"alice@zeus:~$ nvidia-smi\n{SMI}".encode(), "gpu")
    assert "alice" not in repr(diagnose_for_api(Job([log, state], redact=True), Settings()))


def test_the_host_of_every_snapshot_is_masked():
    snapshots = {
        name: json.dumps({"snapshot": 1, "host": host})
        for name, host in (("older", "zeus"), ("newer", "hera"))
    }
    page = repr(page_for({"a": CUBLAS, **snapshots}, redact=True))
    assert ("zeus" in page, "hera" in page) == (False, False)


@pytest.mark.parametrize(
    ("bytes_before", "bytes_after"),
    [(MAX_LINE_BYTES - 18, 20), (2 * MAX_LINE_BYTES - 18, MAX_LINE_CHARS // 2 - 24)],
    ids=["by the reader", "for display"],
)
def test_a_token_is_masked_where_a_long_line_is_cut(bytes_before, bytes_after):
    token = "hf_" + "aB3dE9xQ" * 4 + "Zk"
    line = "x " * (bytes_before // 2) + token + " y" * (bytes_after // 2)
    assert "aB3dE9xQ" not in repr(page_diagnosis({"a": line}, redact=True))


@pytest.mark.parametrize("side", ["start", "end"])
@settings(max_examples=20)
@given(data=st.data())
def test_no_part_of_a_secret_is_left_beside_the_gap_in_a_long_line(side, data):
    text, private = data.draw(st.sampled_from(PRIVATE_TEXTS))
    near = words(MAX_LINE_CHARS // 2 - data.draw(st.integers(0, len(text))))
    far = words(MAX_LINE_CHARS)
    line = f"{near}{text} {far}" if side == "start" else f"{far}{text} {near}"
    (shown,) = page_diagnosis({"a": line}, redact=True).view.logs[0].lines
    assert leaked_part(private, shown) is None


def test_masking_a_masked_copy_leaves_out_no_more_of_a_long_line():
    first = page_for({"a": words(2 * MAX_LINE_CHARS)}, redact=True)
    again = diagnose_for_page(Job([first.rows[0].upload], redact=True), Settings())
    assert again.rows[0].upload.text.count("pad") == first.rows[0].upload.text.count("pad") > 4000


@pytest.mark.parametrize("token", [f"hf_{RANDOM[:34]}", "eyJ" + f"{RANDOM[:20]}_" * 12])
def test_a_token_that_a_terminal_wrapped_is_masked_on_every_line(token):
    line = words(74) + token
    log = "\n".join(line[start : start + 80] for start in range(0, len(line), 80))
    assert leaked_part(token, repr(page_diagnosis({"a": log}, redact=True))) is None
