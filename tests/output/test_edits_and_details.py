"""A fix's code edits and a finding's preformatted details, in text, Markdown and HTML."""

import pytest

from logdoctor.api import Diagnoser
from logdoctor.output import view
from logdoctor.output.formats import render
from logdoctor.output.text import TextRenderer
from logdoctor.report import Edit, Finding, Fix, Report

FORMATS = ["text", "markdown", "html"]
EDIT = Edit(path="Cell In[3]", line=4, old="    cap = 0.1", new="    cap = 0.9")
STACK = ["Thread 1   (main)", "  " + "a long frame " * 20 + "ends"]


def report_with(edit=EDIT, details=STACK):
    fix = Fix(action="edit-code", text="Raise it.", safety="review", edits=[edit])
    fields = {"cause": "pool-limit", "title": "Capped", "explanation": "It is.", "details": details}
    finding = Finding(severity="error", confidence="certain", fixes=[fix], **fields)
    return Report(sources=["log"], findings=[finding])


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("  a", "  b", ["-   a", "+   b"]),
        ("a\nb\n", "", ["- a", "- b"]),
        ("import jax", "cap()\nimport jax", ["+ cap()", "  import jax"]),
    ],
)
def test_diff(old, new, shown):
    assert view.diff(Edit(path="a.py", line=1, old=old, new=new)) == shown


@pytest.mark.parametrize(
    ("output_format", "expected"),
    [
        ("text", "Cell In[3]:4\n           -     cap = 0.1\n           +     cap = 0.9\n"),
        ("markdown", "Cell In\\[3\\]:4\n\n```diff\n-     cap = 0.1\n+     cap = 0.9\n```"),
        ("html", "<del>    cap = 0.1</del>\n  <ins>    cap = 0.9</ins>"),
    ],
)
def test_an_edit_is_shown_without_a_note_on_variables(output_format, expected):
    text = render([report_with()], output_format, TextRenderer())
    assert expected in text
    assert "Or set it" not in text


@pytest.mark.parametrize("output_format", FORMATS)
def test_details_follow_the_explanation_unwrapped(output_format):
    text = render([report_with()], output_format, TextRenderer(width=50))
    assert text.index("It is.") < text.index(STACK[0]) < text.index(STACK[1])


@pytest.mark.parametrize("output_format", FORMATS)
def test_edits_and_details_are_escaped(output_format):
    hostile = "\x1b[2J```\n</pre><img src=x>"
    edit = Edit(path="\x1b[2J.py", line=1, old=hostile, new="")
    text = render([report_with(edit, [hostile])], output_format, TextRenderer())
    assert "\x1b" not in text
    assert output_format != "html" or "<img" not in text
    assert output_format != "markdown" or "````diff" in text


def test_edits_and_details_are_masked():
    old = 'password = "s3cret-one\nlogin(token="s3cret-two")'
    edit = Edit(path="/home/alice/a.py", line=1, old=old, new=f"alice = 1\n{old}")
    report = report_with(edit, ['  File "/home/bobby/b.py"'])
    masked = Diagnoser.create().redactor(report).mask_report(report).model_dump_json()
    assert [name for name in ("s3cret", "alice", "bobby") if name in masked] == []
