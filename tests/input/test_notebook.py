"""Saved notebooks, in every encoding and of any size."""

import gzip
import json
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

import logdoctor
from logdoctor.input import notebook
from tests.input.test_archives import make_archive
from tests.support import CUBLAS, cli

TRACEBACK = ["KeyError  Traceback (most recent call last)", "Cell In[1], line 1\n----> 1 f()", "KeyError: 3"]  # fmt: skip


def notebook_json(*outputs, indent=1):
    cells = [
        {"cell_type": "code", "execution_count": number, "outputs": [output], "source": ["# café"]}
        for number, output in enumerate(outputs, 1)
    ]
    return json.dumps({"cells": cells, "nbformat": 4}, indent=indent, ensure_ascii=False)


FAILED = notebook_json({"traceback": TRACEBACK}, *[{}] * 5)
FORMS = {
    **{name: FAILED.encode(name) for name in ("utf-8-sig", "utf-16", "utf-32", "cp1252")},
    **{name: FAILED.encode(name) for name in ("utf-16-le", "utf-16-be", "utf-32-le")},
    **{f"marked {name}": f"\ufeff{FAILED}".encode(name) for name in ("utf-16-be", "utf-32-be")},
    "crlf": FAILED.replace("\n", "\r\n").encode("utf-16"),
    "gzip": gzip.compress(FAILED.encode()),
    "xz of utf-16": lzma.compress(FAILED.encode("utf-16")),
    "zip of utf-16": make_archive("zip", {"a.ipynb": FAILED.encode("utf-16")}),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_encoding_and_compression_gives_the_same_story(form):
    report = logdoctor.diagnose(FORMS[form])
    assert "(cell 1): KeyError: 3" in " ".join(report.story)
    assert (report.story, report.notes) == (logdoctor.diagnose(FAILED).story, [])


def test_the_command_gives_a_utf_16_notebook_the_same_report():
    plain, wide = (cli("check", "-", stdin=FAILED.encode(name)) for name in ("utf-8", "utf-16"))
    assert (wide.returncode, wide.stdout) == (plain.returncode, plain.stdout)


def test_a_legacy_character_does_not_hide_its_output():
    log = notebook_json({"text": [f"café {CUBLAS}"]}).encode("cp1252")
    assert logdoctor.diagnose(log).root_cause.cause == "no-headroom"


def test_an_error_that_rich_displayed():
    log = notebook_json({"data": {"text/plain": [CUBLAS]}, "output_type": "display_data"})
    assert logdoctor.diagnose(log).root_cause.cause == "no-headroom"


@pytest.mark.parametrize("indent", [1, None])
def test_the_last_cell_of_a_large_notebook(indent):
    image = {"data": {"image/png": "A" * (17 << 20)}}
    long_output = {"text": 'a "quoted" \\ line\n' * 60_000 + CUBLAS}
    report = logdoctor.diagnose(notebook_json(image, image, long_output, indent=indent))
    assert (report.root_cause.evidence[0].cell, report.notes) == (3, [])


def test_a_notebook_that_is_truncated_in_its_last_output():
    text = notebook_json({"text": [CUBLAS + "and more"]})
    report = logdoctor.diagnose(text[: text.index("and more")])
    assert report.root_cause.cause == "no-headroom" and "cut short" in report.notes[0]


@given(st.lists(st.text('a"\\\n{}: é', max_size=90), max_size=4), st.integers(1, 99))
def test_chunking_changes_nothing(texts, size):
    data = notebook_json(*({"text": [text]} for text in texts)).encode()
    whole, chunked = notebook.NotebookReader(data), notebook.NotebookReader(data)
    pieces = [chunked.feed(data[at : at + size]) for at in range(0, len(data), size)]
    assert b"".join(pieces) + chunked.feed(b"", final=True) == whole.feed(data, final=True)
    assert chunked.cells == whole.cells and len(whole.cells) == len(texts)


def test_only_known_settings_from_a_cells_code_reach_the_report():
    source = [
        'os.environ["XLA_PYTHON_CLIENT_MEM_FRACTION"] = "80%"; os.environ["HF_TOKEN"] = "s3cret"\n',
        "!export WANDB_API_KEY=s3cret CUDA_VISIBLE_DEVICES=0\n",
    ]
    cell = {"cell_type": "code", "execution_count": 1, "outputs": [], "source": source}
    report = logdoctor.diagnose(json.dumps({"cells": [cell], "nbformat": 4}, indent=1))
    assert report.root_cause.cause == "bad-config"
    assert "s3cret" not in report.model_dump_json()
