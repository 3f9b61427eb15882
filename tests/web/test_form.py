"""What the form does with each kind of submission, tested without a browser."""

import base64
import gzip
import html
import io
import random
import re
import tarfile
import zipfile

import httpx
import pytest

from logdoctor.web import requests
from logdoctor.web.errors import MAX_FILES, MAX_JOB_BYTES
from logdoctor.web.form import pack, parse_form
from logdoctor.web.machine_state import read_machine
from logdoctor.web.uploads import LogFile, Upload
from tests.support import CUBLAS, ROOT
from tests.web.conftest import post, request
from tests.web.logs import BINARY, KILLED, PRIVATE, SMI, rank_logs, steps

SNAPSHOT = (ROOT / "tests/data/snapshot-1.json").read_text()
HALF = (b"x" * 99 + b"\n") * (MAX_JOB_BYTES // 200 + 1)  # just over half of the size limit


def send(server, files=(), **fields):
    return post(server, data=fields, files=[("file", file) for file in files] or None)


def kept_fields(page):
    """Return the kept files that a browser would send back, as form fields."""
    return {"kept": re.findall(r'name="kept" value="([^"]+)"', page.text)}


def listed(page):
    """Return the name and description of each input."""
    return re.findall(r'<code>(.*)</code> <span class="muted">(.*)</span>', page.text)


def error_on(page):
    """Return the status, field and message of an error page."""
    found = re.search(r'data-field="(\w+)"[^>]*>(.*)</p>', page.text)
    return page.status_code, found[1], html.unescape(found[2])


def sources(page):
    return re.findall(r"<summary>\s*<code>(.*?)</code>", page.text)


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, content in files.items():
            writer.writestr(name, content)
    return archive.getvalue()


def tarred(files):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as writer:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            writer.addfile(entry, io.BytesIO(content.encode()))
    return archive.getvalue()


@pytest.mark.parametrize("archive", [zipped, tarred])
def test_an_archive_is_a_job_and_is_kept(server, archive):
    page = send(server, [("job", archive(rank_logs()))])
    assert sources(page) == [f"job/rank{n}.log" for n in (5, 0, 1, 2, 3, 4, 6, 7)]
    assert sources(send(server, **kept_fields(page))) == sources(page)


def test_hidden_and_binary_files_in_a_folder_are_skipped_at_any_size(server):
    not_logs = {
        "job/model.bin": BINARY * 4000,
        "job/model.pt": zipped({"version": "3"}),
        "job/arrays.zip": zipped({"a": BINARY}),
        "job/.git/HEAD": "KeyError: 3",
    }
    logs = {"job/a.log": CUBLAS, "job/b.log.gz": gzip.compress(b"step 1\n")}
    page = send(server, (not_logs | logs).items())
    assert sources(page) == list(logs)
    note = re.search("not read: (.*)</p>", page.text)[1]
    assert all(name in note for name in not_logs)


def test_files_of_one_name_are_all_read_and_copies_count_once(server):
    files = [("log", CUBLAS), ("err", "a\n"), ("err", "b\n"), ("err", "a\n")]
    assert sorted(sources(send(server, files, log="c\n"))) == ["err", "err (2)", "log", "log (2)"]


@pytest.mark.parametrize(
    ("files", "fields"),
    [
        ([("smi.txt", SMI)], {"log": CUBLAS}),
        ([("machine.json", SNAPSHOT)], {"log": CUBLAS}),
        ([("a.log", CUBLAS)], {"log": SMI}),
        ([("job.zip", zipped({"a.log": CUBLAS, "smi.txt": SMI}))], {}),
        ([("smi.txt", SMI.encode("utf-16"))], {"log": CUBLAS}),
        ([("smi.txt", SMI)], {"log": CUBLAS, "gpu": '{"snapshot": 1}'}),
    ],
)
def test_gpu_state_is_recognised_in_any_field_and_not_read_as_a_log(server, files, fields):
    page = send(server, files, **fields)
    assert "FRACTION=0.69" in page.text
    assert "read as one job:" not in page.text


@pytest.mark.parametrize("output", [steps(5), "Loading data\n"], ids=["steps", "words"])
def test_a_log_that_starts_with_nvidia_smi_is_a_log(server, output):
    assert sources(send(server, [("a", CUBLAS), ("b", SMI + output)])) == ["a", "b"]


@pytest.mark.parametrize(
    ("files", "fields", "expected"),
    [
        ([], {"log": " \n"}, (422, "log", "no log yet")),
        ([("a.log", b"")], {}, (422, "file", "holds no text")),
        ([("snapshot", SNAPSHOT)], {}, (422, "log", "only describes the machine")),
        ([("a.zip", zipped({"a": BINARY}))], {}, (422, "file", "it holds no logs")),
        ([("a.zip", zipped(rank_logs())[:200])], {}, (422, "file", "a.zip is damaged")),
        ([("a.zip", zipped({}))], {}, (422, "file", "is an empty archive")),
        ([], {"gpu": "nonsense"}, (422, "gpu", "neither a snapshot")),
        ([], {"kept": "abc"}, (422, "file", "is damaged")),
        ([("a.zip", zipped({"a": HALF, "b": HALF}))], {}, (413, "file", "over 25 MB")),
        ([("a", HALF), ("b", HALF + b"b")], {}, (413, "file", "b would take the job over")),
        ([(f"{n}", "x") for n in range(MAX_FILES + 1)], {}, (413, "file", "over 4,096 files")),
    ],
    ids=lambda value: value[2] if isinstance(value, tuple) else "",
)
def test_an_error_is_shown_beside_its_field(server, files, fields, expected):
    page = send(server, files, **fields)
    status, field, message = error_on(page)
    assert (status, field, expected[2] in message) == (*expected[:2], True)
    assert 'id="result"' not in page.text


def test_the_fields_around_a_file_that_is_too_large_come_back(server):
    parts = [
        ("log", (None, "my precious log")),
        ("file", ("large.log", HALF * 4)),
        ("file", ("small.log", CUBLAS)),
        ("redact", (None, "on")),
    ]
    page = post(server, files=parts)
    assert error_on(page)[:2] == (413, "file")
    assert "my precious log" in page.text
    assert re.search(r'id="redact"[^>]* checked', page.text)
    assert "no-headroom" in page.text


def test_adding_never_replaces(server):
    page = send(server, log=PRIVATE, redact="on")
    page = send(server, log="step 1", gpu=SMI, **kept_fields(page))
    assert [name for name, _ in listed(page)] == ["log", "pasted text", "GPU state"]
    assert "FRACTION=0.69" in page.text
    assert listed(send(server, log="step 1", action="new", **kept_fields(page))) == [
        ("log", "1 line")
    ]


def test_an_input_can_be_edited_or_removed(server):
    job = kept_fields(send(server, [("a.log", CUBLAS), ("b.gz", gzip.compress(b"step 1\n"))]))
    editor = send(server, action="edit 1", log="not sent", **job)
    assert re.findall(r"<textarea[^>]*>\n([^<]+)</textarea>", editor.text)[:2] == [
        "step 1\n",
        "not sent",
    ]
    for action, expected in {
        "save": [("a.log", "1 line"), ("b.gz", "2 lines")],
        "cancel": [("a.log", "1 line"), ("b.gz", "1 line")],
        "remove 0": [("b.gz", "1 line")],
        "remove 9": [("a.log", "1 line"), ("b.gz", "1 line")],
        "restart": [],
    }.items():
        assert listed(send(server, action=action, editing="1", edited="a\nb", **job)) == expected


def editor_on(page):
    """Return the position and the text of the input that is open in the editor."""
    return re.search(r'id="edited-(\d+)"[^>]*>\n([^<]*)</textarea>', page.text).groups()


@pytest.mark.parametrize(
    ("files", "fields", "expected"),
    [
        ([], {"action": "show", "shell": "fish"}, ("1", "in /home/bob/x")),
        ([], {"action": "show", "redact": "on"}, ("1", "in /home/USER/x")),
        ([("a.log", CUBLAS)], {"action": "show"}, ("0", "in /home/bob/x")),
        ([("c", HALF), ("d", HALF + b"d")], {"action": "diagnose"}, ("1", "in /home/bob/x")),
    ],
    ids=["apply", "masked", "moved in the list", "over the limit"],
)
def test_unsaved_text_stays_in_the_editor(server, files, fields, expected):
    job = kept_fields(send(server, [("a.log", CUBLAS), ("b.log", "step 1\nstep 2\n")]))
    page = send(server, files, editing="1", edited="in /home/bob/x", **fields, **job)
    assert editor_on(page) == expected
    assert "step 2" in page.text  # the input itself has not changed


def test_a_masked_copy_can_be_edited_if_another_has_its_name(server):
    files = [("/home/alice/a.log", CUBLAS), ("/home/carol/a.log", "step 1\n")]
    job = kept_fields(send(server, files, redact="on"))
    assert editor_on(send(server, action="edit 1", redact="on", **job)) == ("1", "step 1\n")


def test_a_file_name_can_hold_a_quote(server):
    assert "a&#34;b.log" in send(server, [('a"b.log', CUBLAS)]).text


def test_no_other_input_can_be_changed_while_the_editor_is_open(server):
    job = kept_fields(send(server, [("a.log", CUBLAS), ("b.log", "step 1")]))
    page = send(server, action="edit 1", **job)
    assert re.findall(r'value="((?:edit|remove) \d)"', page.text) == ["remove 1"]


def test_a_change_that_is_over_the_limit_leaves_the_job_as_it_was(server):
    job = kept_fields(send(server, log=CUBLAS))
    page = send(server, [("a", HALF), ("b", HALF + b"b")], log="typed", **job)
    assert (page.status_code, listed(page)) == (413, [("log", "1 line")])
    assert ("no-headroom" in page.text, "typed</textarea>" in page.text) == (True, True)


def test_a_newer_table_replaces_only_the_gpus_of_a_snapshot():
    files = [LogFile(text[0], text.encode(), text.encode(), "file") for text in (SNAPSHOT, SMI)]
    machine, replaced = read_machine(files)
    assert (machine.gpus, replaced) == (read_machine(files[1:])[0].gpus, files[:1])
    assert machine.packages == read_machine(files[:1])[0].packages


def test_nothing_else_on_a_masked_result_is_private(server):
    job = kept_fields(send(server, log=PRIVATE))
    files = [("alice.bin", BINARY), ("alice/.hidden", "x")]
    page = send(server, files, action="edit 0", log="in /home/alice/x", redact="on", **job)
    assert ("alice" in page.text, page.text.count("/home/USER/x</textarea>")) == (False, 1)


def test_a_masked_page_masks_file_names(server):
    page = send(server, [("alice/a.log", PRIVATE), ("alice/smi", SMI)], redact="on")
    assert "USER/a.log" in page.text
    assert "alice" not in re.sub(r'value="[^"]*"', "", page.text)


@pytest.mark.parametrize(
    ("files", "fields"),
    [
        ([], {"log": PRIVATE, "gpu": f"alice@zeus:~$ nvidia-smi\n{SMI}"}),
        ([("alice.zip", zipped({"a.log": PRIVATE, "smi": SMI}))], {}),
        ([("a.log", PRIVATE), ("state", SNAPSHOT.replace('"host": "', '"host": "zeus'))], {}),
    ],
    ids=["pasted", "archive", "snapshot"],
)
def test_a_masked_page_holds_only_a_masked_copy_which_gives_the_same_result(server, files, fields):
    page = send(server, files, **fields, redact="on")
    packed = [value for values in kept_fields(page).values() for value in values]
    held = page.text + "".join(
        gzip.decompress(base64.b64decode(value)).decode() for value in packed
    )
    assert [name for name in ("alice", "s3cr3t", "zeus") if name in held] == []
    assert "FRACTION=0.69" in send(server, **kept_fields(page), redact="on").text


def test_an_error_page_keeps_the_input_and_says_that_it_is_not_masked(server):
    page = send(server, gpu=PRIVATE, redact="on")
    assert error_on(page)[:2] == (422, "gpu")
    assert PRIVATE in page.text
    assert re.findall(r"<strong>(Masked|Not masked)\.", page.text) == ["Not masked"]
    assert re.search(r'id="redact"[^>]* checked', page.text)  # so that the retry is masked


def test_a_link_to_a_result_says_why_it_is_empty(server):
    assert "only in the tab that made it" in request("GET", f"{server}?result").text


@pytest.mark.parametrize("parameters", ["", "; boundary=b", "; boundary=other"])
@pytest.mark.parametrize("body", [b"", b"nonsense", b"--b\r\n\xff: \xff\r\n\r\nx\r\n--b--"])
def test_a_broken_form_gets_a_message(server, parameters, body):
    headers = {"Content-Type": f"multipart/form-data{parameters}"}
    assert error_on(post(server, content=body, headers=headers))[:2] == (422, "log")


def test_hidden_members_of_an_archive_get_a_note(server):
    page = send(server, [("job.zip", zipped({"a.log": CUBLAS, ".old.log": CUBLAS}))])
    assert "job.zip/.old.log" in re.search("not read: (.*)</p>", page.text)[1]


def test_the_cause_comes_before_the_controls_the_form_and_the_log(server):
    page = send(server, log=CUBLAS).text
    later = ('id="shell"', 'id="question"', 'id="markdown"', 'id="job"', 'id="whole-log"')
    cause, fix = page.index("<code>no-headroom</code>"), page.index("What to do")
    assert cause < fix < min(map(page.index, later))


def test_a_json_log_that_mentions_a_snapshot_is_a_log(server):
    page = send(server, log=f'{{"step": 1, "phase": "snapshot"}}\n{CUBLAS}')
    assert (page.status_code, listed(page)) == (200, [("log", "2 lines")])


def test_an_edit_that_breaks_a_snapshot_stays_in_a_box(server):
    job = kept_fields(send(server, [("a.log", CUBLAS), ("state", SNAPSHOT)]))
    page = send(server, action="save", editing="1", edited='{"snapshot": 1, typo', **job)
    assert error_on(page)[:2] == (422, "gpu")
    assert "typo</textarea>" in page.text
    page = send(server, action="save", editing="1", edited='{"snapshot": 1, x', gpu="typed", **job)
    assert "x\ntyped</textarea>" in page.text


def test_an_answer_counts_even_if_its_text_was_pasted_before(server):
    dmesg = "[  12.345678] eth0: up\n"
    page = send(server, [("a.log", KILLED)], log=dmesg)
    assert 'name="question" value="dmesg"' in page.text
    page = send(server, answer=dmesg, question="dmesg", **kept_fields(page))
    assert 'name="question"' not in page.text


def test_archives_that_were_accepted_fit_in_the_next_request(monkeypatch):
    monkeypatch.setattr(requests, "MAX_FORM_BYTES", 3000)
    archives = [Upload(name, random.Random(name).randbytes(1400)) for name in "ab"]
    form = httpx.Request("POST", "/", files=[("kept", (None, pack(file))) for file in archives])
    reader = requests._MultipartReader(form.headers["content-type"].partition("=")[2].encode())
    reader.write(form.read())
    assert parse_form(reader.parts).job.inputs == archives
