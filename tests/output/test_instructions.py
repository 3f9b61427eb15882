"""Instructions that several fixes share are shown only once."""

import pytest

from logdoctor.output.formats import render
from logdoctor.output.instructions import Instructions
from logdoctor.output.text import TextRenderer
from logdoctor.report import Finding, Fix, Report

OLD, NEW = "XLA_PYTHON_CLIENT_MEM_FRACTION", "XLA_CLIENT_MEM_FRACTION"


def report_with(*settings):
    """Return a report with one finding for each dict of variables."""
    fields = {"cause": "pool-limit", "title": "Capped", "explanation": "It is."}
    fixes = [Fix(action="set-env", text="Set it.", safety="safe", env=env) for env in settings]
    findings = [
        Finding(severity="error", confidence="certain", fixes=[fix], **fields) for fix in fixes
    ]
    return Report(sources=["log"], findings=findings)


@pytest.mark.parametrize("output_format", ["text", "markdown"])
def test_where_to_set_and_what_to_unset_are_shown_once(output_format):
    report = report_with({NEW: None, OLD: "0.9"}, {NEW: None, OLD: "0.5"}, {"NCCL_DEBUG": "INFO"})
    text = " ".join(render([report], output_format, TextRenderer()).split())
    assert (text.count("Or set it"), text.count("unset X"), text.count("export")) == (1, 1, 3)
    assert f"Any fix below that sets {OLD} also needs {NEW} unset." in text


def test_an_unset_that_is_the_fix_itself_stays():
    report = report_with({NEW: None, OLD: "0.9"}, {NEW: None})
    first, second = (
        Instructions(report, "sh").for_fix(finding.fixes[0])[0] for finding in report.findings
    )
    assert second.lines == [f"unset {NEW}"]
    assert "Any fix below" not in " ".join(first.notes)


def test_where_to_set_is_shown_with_the_first_fix_that_has_a_line():
    report = report_with({"LD_LIBRARY_PATH": None}, {OLD: "0.9"})
    first, second = (
        Instructions(report, "python").for_fix(finding.fixes[0])[0] for finding in report.findings
    )
    assert (first.lines, len(first.notes)) == ([], 1)
    assert second.notes[0].startswith("Set variables at the top of the script")
