"""What the fixes of a report have in common is said once."""

import pytest

from logdoctor.output.formats import render
from logdoctor.output.shells import Instructions
from logdoctor.output.text import TextRenderer
from logdoctor.report import Finding, Fix, Report

OLD, NEW = "XLA_PYTHON_CLIENT_MEM_FRACTION", "XLA_CLIENT_MEM_FRACTION"


def report_with(*settings):
    """One finding for each."""
    words = {"cause": "pool-limit", "title": "Capped", "explanation": "It is."}
    fixes = [Fix(action="set-env", text="Set it.", safety="safe", env=env) for env in settings]
    findings = [Finding(severity="error", confidence="certain", fixes=[e], **words) for e in fixes]
    return Report(sources=["log"], findings=findings)


@pytest.mark.parametrize("output_format", ["text", "markdown"])
def test_the_place_and_the_unset_are_said_once(output_format):
    report = report_with({NEW: None, OLD: "0.9"}, {NEW: None, OLD: "0.5"}, {"NCCL_DEBUG": "INFO"})
    text = " ".join(render([report], output_format, TextRenderer()).split())
    assert (text.count("Set variables"), text.count("unset"), text.count("export")) == (1, 1, 3)
    assert f"{NEW} must also be gone for any fix below that sets {OLD}." in text


def test_an_unset_that_is_the_fix_itself_stays():
    report = report_with({NEW: None, OLD: "0.9"}, {NEW: None})
    first, second = (Instructions(report, "sh").of(each.fixes[0]) for each in report.findings)
    assert second.lines == [f"unset {NEW}"]
    assert "also" not in " ".join(first.remarks)


def test_the_place_is_told_at_the_first_fix_that_has_a_line():
    report = report_with({"LD_LIBRARY_PATH": None}, {OLD: "0.9"})
    first, second = (Instructions(report, "python").of(each.fixes[0]) for each in report.findings)
    assert (first.lines, len(first.remarks)) == ([], 1)
    assert second.remarks[0].startswith("Set variables at the top of the script")
