"""Listing the packages of a real interpreter, whose packages are only metadata."""

import os
import venv

import pytest

import logdoctor
from logdoctor.environment.lookup import machine_from, this_machine
from logdoctor.environment.model import Machine
from logdoctor.environment.packages import without_private_packages
from tests.support import ROOT, cli, first_report

EDITABLE = '{"url": "file:///home/me/project", "dir_info": {"editable": true}}'
FROM_GIT = '{"url": "https://example.org/a.git", "vcs_info": {"vcs": "git", "commit_id": "1"}}'
PRINTING_RULE = """
from logdoctor.sdk import Verdict

def diagnose(case):
    return Verdict("error", "certain", [], facts={"version": case.version("some-library")})
"""


def metadata(name, version):
    return f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n\nVersion: 0 of the README\n"


def install(site, name, version, installer="pip", direct_url=None):
    folder = site / f"{name}-{version}.dist-info"
    folder.mkdir(parents=True)
    (folder / "METADATA").write_text(metadata(name, version))
    (folder / "INSTALLER").write_text(f"{installer}\n")
    if direct_url:
        (folder / "direct_url.json").write_text(direct_url)


@pytest.fixture
def python(tmp_path):
    venv.create(tmp_path / "env", symlinks=True)
    return str(tmp_path / "env/bin/python")


@pytest.fixture
def site(python, tmp_path):
    return next(tmp_path.glob("env/lib/*/site-packages"))


def test_every_kind_of_installation_is_listed_by_its_canonical_name(python, site, tmp_path):
    install(site, "Flash_Attn", "2.6.3")
    install(site, "ruamel.yaml", "0.18.6")
    install(site, "my_project", "0.1", direct_url=EDITABLE)
    (site / "distutils_style-1.0-py3.11.egg-info").write_text(metadata("distutils-style", "1.0"))
    (tmp_path / "src/developed.egg-info").mkdir(parents=True)
    (tmp_path / "src/developed.egg-info/PKG-INFO").write_text(metadata("developed", "3.0.dev0"))
    (site / "easy-install.pth").write_text(f"{tmp_path / 'src'}\n")
    machine = this_machine(python, "none")
    assert machine.packages == {
        "developed": "3.0.dev0",
        "distutils-style": "1.0",
        "flash-attn": "2.6.3",
        "my-project": "0.1",
        "ruamel-yaml": "0.18.6",
    }
    assert (machine.is_installed("flash-attn"), machine.is_installed("triton")) == (True, False)


def test_the_first_copy_on_the_path_wins(python, site, tmp_path, monkeypatch):
    install(site, "triton", "3.1.0")
    install(tmp_path / "overlay", "triton", "2.0.0")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "overlay"))
    assert this_machine(python, "none").packages == {"triton": "2.0.0"}


def test_broken_metadata_is_skipped(python, site):
    install(site, "triton", "3.1.0")
    (site / "triton-2.0.0.dist-info").mkdir()
    (site / "garbled-1.0.dist-info").mkdir()
    (site / "garbled-1.0.dist-info/METADATA").write_bytes(b"\xff\xfe")
    assert this_machine(python, "none").packages == {"triton": "3.1.0"}


def test_no_module_of_the_job_is_imported_and_start_up_output_is_ignored(python, site, tmp_path, monkeypatch):  # fmt: skip
    install(site, "triton", "3.1.0")
    (site / "chatty.pth").write_text("import atexit; print('3.9', end=''); atexit.register(print, 1)")  # fmt: skip
    for name in ("json", "platform", "ast"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('it must not be imported')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert this_machine(python, "none").packages == {"triton": "3.1.0"}


def test_a_rule_sees_any_package_under_run(python, site, tmp_path):
    install(site, "Some_Library", "1.2.3")
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/seen.py").write_text(PRINTING_RULE)
    (tmp_path / "rules/seen.j2").write_text(
        "{% block title %}Saw {{ version }}{% endblock %}{% block explanation %}{% endblock %}"
    )
    options = ["--gpu", "none", "--rules", tmp_path / "rules", "--report", tmp_path / "report.json"]
    cli("run", *options, "--", python, "-c", "raise SystemExit(1)")
    assert first_report((tmp_path / "report.json").read_bytes())["findings"][0]["title"] == "Saw 1.2.3"  # fmt: skip


def test_other_packages_do_not_decide_the_stack():
    packages = {"torch": "2.5.1", "cupy-cuda11x": "13.0.0", "torchvision": "0.20.1+rocm6.1"}
    report = logdoctor.diagnose("step 1\n", gpu=Machine(packages=packages | {"nvidia-ml-py": "12"}))
    facts = {fact.name: fact.value for fact in report.stack}
    assert (facts.get("platform"), facts["CUDA of the build"]) == (None, "12")


@pytest.fixture
def mixed_origins(python, site):
    install(site, "einops", "0.8.0")
    install(site, "certifi", "2024.2.2", installer="conda", direct_url='{"url": "file:///build"}')
    install(site, "transformers", "4.50.0.dev0", direct_url=FROM_GIT)
    install(site, "acme_editable", "0.1", direct_url=EDITABLE)
    install(site, "acme_git", "0.1", installer="uv", direct_url=FROM_GIT)
    (site / "acme_old.egg-info").write_text(metadata("acme-old", "0.1"))
    return python


@pytest.mark.parametrize(
    ("redact", "listed", "has_triton"),
    [(False, ["certifi", "einops", "transformers"], False), (True, ["transformers"], None)],
)
def test_a_snapshot_leaves_out_names_that_may_be_private(mixed_origins, redact, listed, has_triton):
    machine = this_machine(mixed_origins, "none")
    machine = without_private_packages(machine, mixed_origins, os.environ, redact=redact)
    assert "acme" not in machine.model_dump_json()
    assert list(machine.packages) == listed
    answers = [machine.is_installed(name) for name in ("acme-git", "torch", "triton")]
    assert answers == [None, False, has_triton]


def test_a_snapshot_that_leaves_nothing_out_knows_what_is_missing(python, site, tmp_path):
    install(site, "einops", "0.8.0")
    (tmp_path / "state.json").write_bytes(cli("snapshot", "--python", python).stdout)
    machine = machine_from(tmp_path / "state.json")
    assert (machine.is_installed("einops"), machine.is_installed("anything")) == (True, False)


def test_a_snapshot_from_the_first_release_knows_only_the_stack_packages():
    machine = machine_from(ROOT / "tests/data/snapshot-1.json")
    assert machine.packages_are_complete
    assert machine.is_installed("tensorflow-rocm") is False
    assert machine.is_installed("transformers") is None


@pytest.mark.parametrize("options", [[], ["--redact"]])
def test_the_snapshot_command_leaves_out_private_names(mixed_origins, options):
    saved = cli("snapshot", "--python", mixed_origins, *options).stdout
    assert (b"acme" in saved, b"transformers" in saved) == (False, True)
    assert (b"einops" in saved) == (not options)


def test_env_lists_only_the_stack_packages(python, site):
    install(site, "torch", "2.8.0")
    install(site, "einops", "0.8.0")
    done = cli("env", "--gpu", "none", "--python", python, "--format", "json")
    assert first_report(done.stdout)["notes"] == ["Installed: torch 2.8.0."]
    assert b"einops" not in done.stdout


def test_a_package_that_is_named_like_jax_is_not_its_plugin():
    machine = Machine(packages={"jax": "0.6.2", "jaxlib": "0.6.2", "jaxtyping": "0.2.0"})
    assert logdoctor.diagnose("step 1\n", gpu=machine).findings == []


@pytest.mark.parametrize(("coverage", "confidences"), [("stack", ["likely"]), ("all", [])])
def test_a_condition_on_a_package_that_is_not_listed(tmp_path, coverage, confidences):
    (tmp_path / "own.yaml").write_text("""
cause: package-mismatch
title: Old
explanation: It is old.
references: [https://example.org]
grammar: 'start: "the library is too old"'
when: {packages: {einops: "<1"}}
fixes: [{text: Upgrade it.}]
examples: [{log: the library is too old}]
""")
    machine = Machine(packages_are_complete=True, package_coverage=coverage)
    report = logdoctor.diagnose("the library is too old\n", gpu=machine, rules=[tmp_path])
    assert [finding.confidence for finding in report.findings] == confidences
