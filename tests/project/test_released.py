"""What the user docs of the last release show still works.

`tests/data/released.json` lists that release's options, JSON fields, routes and cause ids. The
stored formats are opened in the tests of their readers.
"""

import inspect
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import logdoctor
from logdoctor.cli.main import cli as commands
from logdoctor.report import Document
from logdoctor.web.app import create_app
from logdoctor.web.submission import Settings
from tests.runs.logs import OOM, traceback
from tests.support import CUBLAS, ROOT, SITE_LOG, cli, smi_table

RELEASED = json.loads((ROOT / "tests/data/released.json").read_text())
# It uses every name that the page on writing rules shows.
DOCUMENTED_RULE = """
from logdoctor.sdk import Advice, Case, Verdict, events, planner, remedies, shortage

READS = ("pool_exhausted", "machine.packages", "watch.exit_status")
APPLIES_TO = ("jax", "cuda", "slurm")
STACK = "framework release runtime platform cuda_major capability driver system python installer launcher scheduler container notebook work sources pool_style uses_xla"


def diagnose(case: Case) -> Verdict | None:
    found = case.all(events.PoolExhausted)
    card, stack, story, watch = case.card(found[0]), case.stack, case.story, case.watch
    assert case.has(events.PoolExhausted) and case.messages("pool_exhausted")
    assert case.cuda("ASSERT") == case.library("BAD_PARAM") == []
    assert card.total == card.job + card.others + card.free and card.safe_fraction() > 0
    assert not (case.env or case.knows("XLA_FLAGS") or case.version("jax"))
    assert all(hasattr(stack, name) for name in STACK.split())
    assert stack.runs("jax") and "--time" in stack.option("time")
    assert story.ending and story.has_failed and not (story.was_stopped or story.outlived(found[0]))
    assert not (watch.exit_status or watch.steps or watch.stall or watch.settings or watch.holdings)
    assert shortage(case, "workload-too-large") and isinstance(found[0], events.Event)
    fixes = [
        Advice("own", env={"SEATS": "1"}, applies_to=["jax"], keeps_results=True, wording="other"),
        remedies.planned("planned", "align-versions", planner.Plan(["true"])),
    ]
    return Verdict(
        case.severity_of(found), "likely", found, fixes, alternatives=["gpu-busy"], grade="specific",
        explains=["workload-too-large"], details=["a line"], facts={"ranks": [0, 1]}, wording="other",
    )
"""
DOCUMENTED_TEMPLATE = """
{% block title %}No{% endblock %}
{% block title__other %}{{ 1024 | size }} {{ 0.5 | percent }} {{ ranks | numbered("rank") }}{% endblock %}
{% block explanation %}{{ severity }} {{ evidence | length }} {{ stack.uses_xla }} ¶ {{ case.knows("A") }}{% endblock %}
{% block check %}{{ say("title", "other") }}{% endblock %}
{% block fix_own__other %}Own.{% endblock %}
{% block fix_planned %}Planned. {{ say("plan") }}{% endblock %}
"""


def test_options():
    options = {
        " ".join(filter(None, ["logdoctor", name, spelling, choice]))
        for name, command in {"": commands, **commands.commands}.items()
        for option in command.params
        for spelling in option.opts
        for choice in getattr(option.type, "choices", [""])
    }
    assert set(RELEASED["options"]) - options == set()


def test_json_fields():
    models = Document.model_json_schema(mode="serialization")["$defs"]
    fields = {f"{name}.{field}" for name, model in models.items() for field in model["properties"]}
    assert set(RELEASED["json"]) - fields == set()


def test_routes():
    app = create_app(Settings())
    routes = {f"{verb} {route.path}" for route in app.routes for verb in route.methods}
    assert set(RELEASED["routes"]) - routes == set()


def test_cause_ids():
    assert set(RELEASED["causes"]) - set(cli("explain").stdout.decode().split()) == set()


def test_the_python_functions(tmp_path):
    log = tmp_path / "train.log"
    log.write_text(CUBLAS)
    options = {"gpu": None, "rules": [], "ignore": ["unexplained"], "redact": True}
    for given in (log, CUBLAS, CUBLAS.encode(), RuntimeError(CUBLAS)):
        assert logdoctor.diagnose(given, **options).root_cause.fixes[0].env
    with ThreadPoolExecutor() as executor:
        (report,) = logdoctor.diagnose_files([tmp_path], job=True, executor=executor, **options)
    assert isinstance(report, logdoctor.Report)
    inspect.signature(logdoctor.watch).bind()
    with pytest.raises(logdoctor.LogdoctorError):
        logdoctor.diagnose(tmp_path / "missing.log")


def test_the_documented_site_rules():
    assert (
        logdoctor.diagnose(SITE_LOG, rules=[ROOT / "docs/site-rules"]).root_cause.cause
        == "storage-lost"
    )


def test_the_documented_names_of_the_sdk(tmp_path):
    (tmp_path / "own.py").write_text(DOCUMENTED_RULE)
    (tmp_path / "own.j2").write_text(DOCUMENTED_TEMPLATE)
    log = smi_table((0, 16000)) + traceback(OOM, "jax")
    report = logdoctor.diagnose(log, rules=[tmp_path])
    assert report.error is None
    finding = report.root_cause
    assert (finding.cause, finding.check, finding.explanation) == (
        "own",
        finding.title,
        "error 1 True\n\nFalse",
    )
    assert [fix.safety for fix in finding.fixes] == ["safe", "review"]
