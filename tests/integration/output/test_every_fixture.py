"""Every fixture in every output: each format, with masking, and in the web form's log view."""

import json

import jsonschema

import logdoctor
from logdoctor.cli.common import FORMATS
from logdoctor.output.formats import render
from logdoctor.output.text import TextRenderer
from logdoctor.report import Document
from tests.output.redaction.test_redactor import advice
from tests.support import ROOT, expectations, report_of
from tests.web.conftest import page_diagnosis


def test_every_fixture_renders_in_every_format_and_fits_the_schema():
    reports = [report_of(log) for log in expectations()]
    for output_format in FORMATS:
        assert render(reports, output_format, TextRenderer(colour=True)) or output_format == "env"
    text = render(reports, "json", TextRenderer())
    jsonschema.validate(
        json.loads(text), json.loads((ROOT / "docs/report.schema.json").read_text())
    )
    assert Document.model_validate_json(text).reports == reports


def test_no_fixtures_advice_changes_unless_it_names_something_private():
    for log in expectations():
        plain, masked = (advice(logdoctor.diagnose(log, redact=on)) for on in (False, True))
        for before, after in zip(plain, masked, strict=True):
            assert before == after or any(
                root in str(before) for root in ("/home/", "/scratch/")
            ), log


def test_every_line_of_every_fixture_is_there_once_and_all_evidence_is_open():
    for path in expectations():
        diagnosis = page_diagnosis({"log": path.read_bytes()})
        assert diagnosis.report == logdoctor.diagnose(path.read_bytes()), path
        for log in diagnosis.view.logs:
            numbers = [n for section in log.sections for page in section.pages for n in page]
            assert numbers == list(range(1, len(log.lines) + 1)), path
            shown = {
                n for section in log.sections if section.fold_label is None for n in section.lines
            }
            assert shown >= set(log.marks), path
        root = diagnosis.report.root_cause
        assert all(map(diagnosis.view.find_log, root.evidence if root else [])), path
