"""Fixes are written for the place where the job runs."""

import json
import shlex
import subprocess
import sys

import pytest
import yaml

from logdoctor.output.commands import translate
from logdoctor.output.documents import TEMPLATES
from logdoctor.output.formats import as_json, mime_bundle, render
from logdoctor.output.instructions import Instructions
from logdoctor.output.shells import SHELL_CHOICES
from logdoctor.output.text import TextRenderer
from logdoctor.report import Finding, Fix, Place, Report
from tests.output.test_shells import HOSTILE, VALUES, env_after

INSTALL = 'python -m pip install "jax[cuda12]==0.6.2"'
ADD_LIBRARIES = """export LD_LIBRARY_PATH="$(python -c 'print("/new")')${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}\""""


def report_for(kind, name=None, **fix):
    fixes = [Fix(action="set-env", text="Do it.", safety="review", **fix)]
    fields = {"cause": "a", "title": "b", "explanation": "c", "fixes": fixes}
    return Report(
        sources=["log"],
        findings=[Finding(severity="error", confidence="certain", **fields)],
        place=Place(kind=kind, name=name, source="line 1") if kind else None,
    )


def snippets(kind, name=None, shell="auto", **fix):
    """Return the lines of each snippet, with its notes joined."""
    report = report_for(kind, name, **fix)
    found = Instructions(report, shell).for_fix(report.findings[0].fixes[0])
    return [(lines, " ".join(notes)) for lines, notes in found]


@pytest.mark.parametrize(
    ("kind", "name", "lines", "note"),
    [
        (None, None, ["export A=b"], "Or set it in os.environ"),
        ("shell", "csh", ["setenv A b"], ""),
        ("shell", "cmd", ['set "A=b"'], ""),
        ("windows", None, ["$env:A = 'b'"], "This is for PowerShell"),
        ("batch", "cmd", ['set "A=b"'], "in the .bat file"),
        ("batch", None, ["export A=b"], "in the batch script"),
        ("notebook", "Colab", ["import os", 'os.environ["A"] = "b"'], "Restart session"),
        ("notebook-command", None, ["import os", 'os.environ["A"] = "b"'], "in a cell above"),
        ("container", "podman", ["-e A=b"], "`podman run`"),
        ("compose", None, ['A: "b"'], "`environment:`"),
        ("apptainer", None, ["--env A=b"], "before the image's name"),
        ("kubernetes", None, ['- {name: A, value: "b"}'], "`env:`"),
        ("scripted-image", "run_docker.py", ['ENV A="b"'], "If run_docker.py sets the same"),
        ("image-build", None, ['ENV A="b"'], "above the step that failed"),
    ],
)
def test_a_variable_in_each_place(kind, name, lines, note):
    ((shown, notes),) = snippets(kind, name, env={"A": "b"})
    assert shown == lines
    assert note in notes if note else notes == ""


@pytest.mark.parametrize("output_format", ["text", "markdown", "html"])
def test_the_default_follows_the_place_and_the_option_wins(output_format):
    report = report_for("notebook", commands=[INSTALL])
    marker = {"html": '<div data-shell="{}">'}.get(output_format)
    for shell, start in [("auto", "%pip install"), ("sh", "python -m pip install")]:
        text = render([report], output_format, TextRenderer(shell))
        if marker:
            text = text.split(marker.format(shell))[1].split("<div data-shell")[0]
        assert start in text
        assert ("first cell" in text) == (shell == "auto")


def test_formats_for_programs_do_not_depend_on_the_place():
    report = report_for("notebook", env={"A": "b"}, commands=[INSTALL])
    assert render([report], "env", TextRenderer()) == "export A=b\n"
    (fix,) = json.loads(as_json([report]))["reports"][0]["findings"][0]["fixes"]
    assert (fix["env"], fix["commands"]) == ({"A": "b"}, [INSTALL])


def test_a_report_in_a_notebook_follows_its_own_job():
    assert "-e A=b" in mime_bundle(report_for("container", env={"A": "b"}))["text/plain"]
    assert "os.environ" in mime_bundle(report_for(None, env={"A": "b"}))["text/plain"]


def test_the_page_can_show_every_choice():
    style = (TEMPLATES / "page.css").read_text()
    assert [name for name in SHELL_CHOICES if f'[data-shell="{name}"]' not in style] == []


def test_a_container_gets_packages_in_its_image_and_host_commands_stay_outside():
    host = "sudo apt-get install nvidia-container-toolkit"
    commands = ["export CC=gcc-12", "sudo apt-get install g++-12", INSTALL, ADD_LIBRARIES, host]
    variables, image, start, terminal = snippets("container", "docker", commands=commands)
    assert variables[0] == ["-e CC=gcc-12"]
    assert image[0] == ["RUN apt-get update && apt-get install -y g++-12", f"RUN {INSTALL}"]
    assert "rebuild" in image[1]
    assert start[0] == [ADD_LIBRARIES]
    assert "inside the container" in start[1]
    assert terminal == ([host], "")


def test_a_dockerfile_has_variables_and_packages_together():
    ((lines, _),) = snippets("image-build", prepend={"PATH": '/a"$b'}, commands=[INSTALL])
    assert lines == [r'ENV PATH="/a\"\$b${PATH:+:$PATH}"', f"RUN {INSTALL}"]


def test_a_build_cannot_detect_the_gpu():
    ((_, notes),) = snippets("image-build", commands=["uv pip install --torch-backend=auto torch"])
    assert "cannot see the GPU" in notes


def test_compose_gets_each_value_unchanged():
    ((lines, _),) = snippets("compose", env=VALUES)
    parsed = yaml.safe_load("\n".join(lines))
    assert {name: value.replace("$$", "$") for name, value in parsed.items()} == VALUES


@pytest.mark.parametrize("value", ["$(date)", "a=b,c"])
def test_apptainer_refuses_a_value_that_it_would_change(value):
    ((lines, notes),) = snippets("apptainer", env={"A": value})
    assert lines == []
    assert "cannot hold this value" in notes


@pytest.mark.parametrize(
    "fix",
    [
        {"env": {"LD_LIBRARY_PATH": None}},
        {"commands": [ADD_LIBRARIES]},
        {"commands": ["ulimit -l unlimited"]},
        {"commands": ["sudo apt-get install build-essential"]},
    ],
)
def test_what_a_cell_cannot_do_is_done_before_jupyter_starts(fix):
    (lines, notes), *_ = snippets("notebook", **fix)
    assert lines == fix.get("commands", ["unset LD_LIBRARY_PATH"])
    assert "start Jupyter there" in notes


def test_a_notebook_that_may_be_hosted_also_gets_a_cell_that_adds_libraries():
    _, (lines, notes) = snippets(
        "notebook", commands=['export LD_LIBRARY_PATH="$PWD/lib:$LD_LIBRARY_PATH"']
    )
    assert lines[1].startswith('os.environ["LD_LIBRARY_PATH"] = os.getcwd() + "/lib:"')
    assert "ldconfig" in lines[2]
    assert "In Colab or Kaggle" in notes


def test_a_hosted_kernel_cannot_lose_its_library_path():
    ((lines, notes),) = snippets("notebook", "Colab", env={"LD_LIBRARY_PATH": None})
    assert "ldconfig" not in " ".join(lines)
    assert "`!python`" in notes


def test_a_command_that_only_looks_needs_no_restart():
    assert snippets("notebook", commands=["nvidia-smi"]) == [(["!nvidia-smi"], "")]


def test_cmd():
    python = r'"C:\Program Files\Python312\python.exe"'
    ((lines, _),) = snippets(
        "shell",
        "cmd",
        env={"A": None},
        append={"XLA_FLAGS": "--new"},
        commands=[f"FORCE=TRUE {python} -m pip install 'a & b'", "which -a ptxas"],
    )
    assert lines == [
        'set "A="',
        'if defined XLA_FLAGS (set "XLA_FLAGS=%XLA_FLAGS% --new") else (set "XLA_FLAGS=--new")',
        'set "FORCE=TRUE"',
        f'{python} -m pip install "a & b"',
        "where ptxas",
    ]


@pytest.mark.parametrize("command", ["echo $(date)", "echo '%PATH%'", "echo 'a\" & b'"])
def test_what_cmd_would_change_is_left_to_powershell(command):
    ((lines, notes),) = snippets("shell", "cmd", env={"A": "b"}, commands=[command])
    assert lines[0] == "$env:A = 'b'"
    assert "Run it in PowerShell" in notes


def test_powershell_runs_a_quoted_interpreter_and_needs_no_grep(tmp_path):
    python = tmp_path / "Program Files" / "python"
    python.parent.mkdir()
    python.symlink_to(sys.executable)
    (tmp_path / "listing.py").write_text("print('jax==1', 'flax==2', 'torch==3', sep='\\n')")
    (tmp_path / "record.py").write_text("import sys; print(sys.argv[1:], file=open('calls', 'a'))")
    listing, record = f'"{python}" listing.py', f'"{python}" record.py'
    commands = [
        f"""{record} "numpy<2" $({listing} | grep -E '^(jax|torch)==')""",
        f"{listing} | grep flax || {record} unwanted",
        f"{listing} | grep cuda12 || {record} wanted",
        f"{record} {shlex.quote(HOSTILE)}",
    ]
    lines = translate(commands, "powershell")
    assert "grep" not in " ".join(lines)
    env_after(lines, "powershell", tmp_path)
    calls = (tmp_path / "calls").read_text().splitlines()
    assert calls == [str(["numpy<2", "jax==1", "torch==3"]), "['wanted']", str([HOSTILE])]
    assert not (tmp_path / "pwned").exists()


@pytest.mark.parametrize("shell", ["powershell", "cmd"])
def test_an_embedded_python_is_run_by_its_relative_path(shell):
    (line,) = translate([r"python_embeded\python.exe -m pip list"], shell)
    assert line == r".\python_embeded\python.exe -m pip list"


def test_a_cell_sets_each_value_unchanged():
    ((lines, _),) = snippets("notebook", env=VALUES)
    code = "\n".join([*lines, "import json; print(json.dumps(dict(os.environ)))"])
    after = json.loads(subprocess.check_output([sys.executable, "-c", code]))
    assert {name: after[name] for name in VALUES} == VALUES
