"""Every output format: escaping, redaction, the JSON schema and stored files."""

import json
import re
import subprocess
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

import logdoctor
from logdoctor.cli.common import FORMATS
from logdoctor.environment.lookup import parse_saved
from logdoctor.output.formats import render
from logdoctor.output.text import TextRenderer
from logdoctor.report import Document
from tests.support import CUBLAS, ROOT, fixture, smi_table

PAYLOAD = "<script>alert(1)</script><img src=x> ``` `` [a](javascript:x) ![b](http://x/y) \x1b]0;t\x07\x1b[2J\x9b2J\u202e ::error::x %0A ##[error]x $(touch pwned)"
HOSTILE_LOGS = [
    f"{CUBLAS.strip()} {PAYLOAD}\n",
    f"ValueError: {PAYLOAD}\n",
    f"F0301 10:00:00.000001 1 a.cc:1] Unknown flag in XLA_FLAGS: --x={PAYLOAD.replace(' ', '')}\n",
    f"export XLA_FLAGS='--bad {PAYLOAD}'\nUnknown flag in XLA_FLAGS: --bad\n",
    f'Could not open file "xla_a=1;{PAYLOAD}" to read flags for environment variable "XLA_FLAGS"\n',
    f'XLA_PYTHON_CLIENT_ALLOCATOR env var must be one of "bfc", got "`{PAYLOAD}"\n',
    f"Jax plugin configuration error\nValueError: could not convert string to float: '{PAYLOAD}'\n",
    CUBLAS
    + smi_table((16000, 16384), processes=[(0, 5, "*a* <b>x</b> [a](b) `touch pwned`", 16000)]),
]
ALLOWED_MARKDOWN_TAGS = {"h2", "h3", "p", "pre", "code", "strong"}
SECRETS = [
    "alice",
    "gpu-box7",
    "192.0.2.44",
    "2001:db8::7",
    "hf_abcdefghijklmnopqrstu",
    "s3cr3t",
    "db.corp.example.com",
    "Bob",
]


def contains(opened, stored):
    """Return True if `opened` has every value in `stored`. It may have more fields."""
    if isinstance(stored, dict):
        return all(contains(opened[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return all(contains(*pair) for pair in zip(opened, stored, strict=True))
    return opened == stored


def output(log, output_format, **options):
    return render([logdoctor.diagnose(log, **options)], output_format, TextRenderer())


def html_tags(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _attributes: found.append(tag)
    parser.feed(html)
    return found


@pytest.mark.parametrize("log", HOSTILE_LOGS, ids=range(len(HOSTILE_LOGS)))
def test_text_from_a_log_stays_text(log, tmp_path):
    for output_format in FORMATS:
        assert not re.search("[\0-\x09\x0b-\x1f\x7f-\x9f\u202e]", output(log, output_format))
    assert html_tags(output(log, "html")).count("script") == 1
    assert not {"img", "a"} & set(html_tags(output(log, "html")))
    assert set(html_tags(MarkdownIt().render(output(log, "markdown")))) <= ALLOWED_MARKDOWN_TAGS
    (annotation,) = output(log, "github").splitlines()
    assert "##[" not in annotation
    subprocess.run(["sh", "-c", output(log, "env")], cwd=tmp_path, check=True)
    assert list(tmp_path.iterdir()) == []


def test_env_is_only_the_root_causes_first_fix():
    assert (
        output(fixture("cublas-not-initialized"), "env")
        == "export XLA_PYTHON_CLIENT_PREALLOCATE=false\n"
    )
    assert output(fixture("hidden-75-percent-cap"), "env") == ""
    assert output(fixture("context-oom"), "env") == ""


def test_an_annotation_gives_the_file_and_line(tmp_path):
    (tmp_path / "a,b.log").write_text("x\n" + CUBLAS)
    assert output(tmp_path / "a,b.log", "github").startswith(
        f"::error file={tmp_path}/a%2Cb.log,line=2,title=logdoctor no-headroom::"
    )


def test_a_command_is_never_wrapped():
    lines = TextRenderer(width=50).render([logdoctor.diagnose(fixture("linking"))]).splitlines()
    assert (
        "export XLA_FLAGS='--xla_dump_to=/tmp/d --xla_gpu_force_compilation_parallelism=1'"
        in map(str.strip, lines)
    )


def test_an_unexplained_failure_gets_no_all_clear():
    assert "No known GPU problem" in output("step 1\n", "text")
    for output_format in ("text", "markdown", "html"):
        assert "No known GPU problem" not in output("KeyError: 3\n", output_format)


def test_stored_files_of_format_1_open_without_losing_a_field():
    report = (ROOT / "tests/data/report-1.json").read_text()
    assert contains(
        Document.model_validate_json(report).model_dump(mode="json"), json.loads(report)
    )
    snapshot = (ROOT / "tests/data/snapshot-1.json").read_bytes()
    assert contains(
        parse_saved(snapshot, "").model_dump(mode="json"),
        json.loads(snapshot) | {"origin": "snapshot"},
    )


@pytest.mark.parametrize("output_format", FORMATS)
def test_redaction_applies_to_every_format(output_format, tmp_path):
    log = tmp_path / "home/alice/alice-on-gpu-box7.log"
    log.parent.mkdir(parents=True)
    details = "/home/alice/x C:\\Users\\Bob\\y 192.0.2.44:80 [2001:db8::7] hf_abcdefghijklmnopqrstu password=s3cr3t db.corp.example.com"
    log.write_text(
        f"gpu-box7:1:2 [0] NCCL WARN no socket interface found {details}\nKeyError: {details}\n"
    )
    assert output_format == "env" or "alice" in output(log, output_format)
    masked = output(log, output_format, redact=True)
    assert [secret for secret in SECRETS if secret in masked] == []


def test_redaction_leaves_versions_and_advice_alone():
    for name in ("driver-older-than-ptx", "cublas-not-initialized", "jax-check", "remat-on-a-t4"):
        log = fixture(name).read_bytes()
        assert logdoctor.diagnose(log, redact=True).findings == logdoctor.diagnose(log).findings
