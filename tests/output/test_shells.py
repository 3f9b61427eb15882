"""Each spelling of a fix, run by the real shell."""

import io
import itertools
import json
import shlex
import shutil
import subprocess
import sys

import pytest

from logdoctor.cli.common import SHELL_NAMES
from logdoctor.output.commands import commands_for
from logdoctor.output.formats import render
from logdoctor.output.shells import SHELLS, changes_of, setting_lines, spell
from logdoctor.output.text import TextRenderer
from logdoctor.report import Finding, Fix, Report
from tests.support import clean_env, need_module, need_program

HOSTILE = "--a='1' \"2\" $(touch pwned) `touch pwned`; touch pwned & $HOME !! \\ \\' * ~ ’😀; touch pwned #"
FIX = Fix(
    action="set-env",
    text="",
    safety="review",
    env={"GONE": None, "VALUE": HOSTILE},
    append={"XLA_FLAGS": "--new=$(touch pwned)"},
    prepend={"LD_LIBRARY_PATH": "/new", "PATH": "/new"},
)
SHOW = "import json, os; print(json.dumps(dict(os.environ)))"
PROGRAMS = {
    "sh": ["sh"],
    "fish": ["fish"],
    "csh": ["tcsh", "-f"],
    "python": [sys.executable],
    "powershell": ["pwsh", "-NoProfile", "-File"],
}


# Every string of up to three characters that some shell treats specially.
AWKWARD = [
    *("".join(each) for n in (1, 2, 3) for each in itertools.product("'\"$\\!`a #{", repeat=n)),
    *("%self", "=ls", "a:=ls", "~", "${HOME}", "$HOME", "$(HOME)", "a\nb", "a\\nb", "*", "-n"),
]
VALUES = {f"V{number}": value for number, value in enumerate(AWKWARD)}


def env_after(lines, shell, folder, **before):
    program, *options = PROGRAMS[shell]
    if shell == "powershell":
        program = shutil.which(program) or pytest.skip("needs pwsh on PATH")
    show = {"python": SHOW, "powershell": f"& '{sys.executable}' -c '{SHOW}'"}.get(
        shell, shlex.join([sys.executable, "-c", SHOW])
    )
    script = folder / "fix.ps1"
    script.write_text("\n".join([*lines, show, ""]), encoding="utf-8")
    env = clean_env(
        **before, LC_ALL="C.UTF-8", POWERSHELL_TELEMETRY_OPTOUT="1", POWERSHELL_UPDATECHECK="Off"
    )
    command = [need_program(program), *options, script]
    return json.loads(subprocess.check_output(command, env=env, cwd=folder))


@pytest.mark.parametrize("is_set", [True, False], ids=["set before", "unset before"])
@pytest.mark.parametrize("shell", PROGRAMS)
def test_the_lines_work_as_pasted_and_run_nothing(shell, is_set, tmp_path):
    before = {"GONE": "1", "XLA_FLAGS": "--old --older", "LD_LIBRARY_PATH": "/old:/older"}
    after = env_after(setting_lines(FIX, shell), shell, tmp_path, **(before if is_set else {}))
    assert after["VALUE"] == HOSTILE
    assert "GONE" not in after
    assert after["XLA_FLAGS"].strip() == ("--old --older " * is_set) + "--new=$(touch pwned)"
    assert after["PATH"].startswith("/new:")
    if shell != "python":
        assert after["LD_LIBRARY_PATH"] == "/new" + ":/old:/older" * is_set
    assert not (tmp_path / "pwned").exists()


def spelled(shell, **changes):
    return spell(changes_of(Fix(action="set-env", text="", safety="safe", **changes)), shell)


@pytest.mark.parametrize(
    ("shell", "expected"),
    [
        ("dotenv", ["A='--x --y'", "XLA_FLAGS=--z"]),
        ("docker", ["-e 'A=--x --y' -e XLA_FLAGS=--z"]),
        ("kubernetes", ['- {name: A, value: "--x --y"}', '- {name: XLA_FLAGS, value: "--z"}']),
    ],
)
def test_a_list_of_values_says_what_it_cannot_do(shell, expected):
    lines, remarks = spelled(shell, env={"A": "--x --y", "B": None}, append={"XLA_FLAGS": "--z"})
    assert lines == expected
    assert "cannot unset B" in remarks[0]
    assert "replaces XLA_FLAGS" in remarks[1]


@pytest.mark.parametrize("shell", ["python", "dotenv", "docker", "kubernetes"])
def test_adding_to_the_library_path_is_left_to_a_shell(shell):
    lines, (remark,) = spelled(shell, prepend={"LD_LIBRARY_PATH": "/new"})
    assert lines == []
    assert "cannot" in remark
    assert "`export LD_LIBRARY_PATH=/new" in remark


def test_a_container_empties_the_library_path():
    assert spelled("docker", env={"LD_LIBRARY_PATH": None}) == (["-e LD_LIBRARY_PATH="], [])


def test_the_option_lists_every_shell():
    assert tuple(SHELLS) == SHELL_NAMES


@pytest.mark.parametrize("shell", PROGRAMS)
def test_no_shell_changes_a_value(shell, tmp_path):
    after = env_after(spelled(shell, env=VALUES).lines, shell, tmp_path)
    assert {name: after[name] for name in VALUES} == VALUES


def test_a_dotenv_file_holds_a_value_unchanged_or_says_that_it_cannot():
    need_module("dotenv")
    import dotenv

    fix = Fix(action="set-env", text="", safety="safe", env=VALUES)
    text = "\n".join(setting_lines(fix, "dotenv"))
    read = dotenv.dotenv_values(stream=io.StringIO(text))
    assert read == {name: VALUES[name] for name in read}
    assert {"a'a", "$HOME", "a\\a"} <= set(read.values())
    assert all(f"cannot hold this value of {name} " in text for name in VALUES.keys() - read.keys())


def test_docker_gets_each_value_unchanged():
    (line,) = spelled("docker", env=VALUES).lines
    words = subprocess.check_output(["sh", "-c", f"printf '%s\\0' {line}"], text=True).split("\0")
    assert words[1::2] == [f"{name}={value}" for name, value in VALUES.items()]


def test_kubernetes_expands_nothing_in_a_value():
    assert spelled("kubernetes", env={"A": "$$ $(B)"}).lines == ['- {name: A, value: "$$$$ $$(B)"}']


def test_an_empty_value_in_powershell_gets_a_remark():
    assert "removes A" in spelled("powershell", env={"A": ""}).remarks[0]


def with_commands(*commands):
    return Fix(action="install", text="Do it.", safety="review", commands=list(commands))


@pytest.mark.parametrize("shell", ["sh", "fish", "csh", "powershell"])
def test_commands_do_the_same_in_every_shell(shell, tmp_path):
    python = tmp_path / "my env" / "python"
    python.parent.mkdir()
    python.symlink_to(sys.executable)
    fix = with_commands(
        f"""FOLDER="$('{python}' -c 'print("/a b", *["/c"], sep=":")')\"""",
        'export XLA_FLAGS="$XLA_FLAGS --dir=$FOLDER" LIBS="$OLD/lib:$UNSET"',
        "export CC=gcc-12 OTHER='a b'",
        f"""FORCE=TRUE '{python}' -c 'import os; os.mkdir(os.environ["FORCE"])'""",
        """mkdir "$(echo made | awk '{print $NF}')\"""",
    )
    after = env_after(commands_for(fix, shell), shell, tmp_path, OLD="/old")
    assert (after["XLA_FLAGS"], after["LIBS"]) == (" --dir=/a b:/c", "/old/lib:")
    assert (after["CC"], after["OTHER"]) == ("gcc-12", "a b")
    assert (tmp_path / "TRUE").is_dir()
    assert (tmp_path / "made").is_dir()


@pytest.mark.parametrize("output_format", ["text", "markdown", "html"])
def test_a_report_spells_its_commands_for_the_shell(output_format):
    words = {"cause": "a", "title": "b", "explanation": "c", "fixes": [with_commands("export A=b")]}
    report = Report(
        sources=["log"], findings=[Finding(severity="error", confidence="certain", **words)]
    )
    assert "setenv A b" in render([report], output_format, TextRenderer("csh"))
