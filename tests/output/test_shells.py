"""A fix's variables and commands in each shell's syntax, run by the real shell."""

import io
import itertools
import json
import shlex
import shutil
import subprocess
import sys

import pytest

from logdoctor.cli.common import SHELL_NAMES
from logdoctor.output.changes import changes_of, script_lines, snippet_for
from logdoctor.output.commands import commands_for
from logdoctor.output.formats import render
from logdoctor.output.shells import SHELL_CHOICES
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
PRINT_ENV = "import json, os; print(json.dumps(dict(os.environ)))"
PROGRAMS = {
    "sh": ["sh"],
    "fish": ["fish"],
    "csh": ["tcsh", "-f"],
    "python": [sys.executable],
    "powershell": ["pwsh", "-NoProfile", "-File"],
}


# Every string of up to three characters that some shell treats specially.
SPECIAL_VALUES = [
    *(
        "".join(characters)
        for n in (1, 2, 3)
        for characters in itertools.product("'\"$\\!`a #{", repeat=n)
    ),
    *("%self", "=ls", "a:=ls", "~", "${HOME}", "$HOME", "$(HOME)", "a\nb", "a\\nb", "*", "-n"),
]
VALUES = {f"V{number}": value for number, value in enumerate(SPECIAL_VALUES)}


def env_after(lines, shell, folder, **before):
    """Run the lines in a real shell, and return the environment variables afterwards."""
    program, *options = PROGRAMS[shell]
    if shell == "powershell":
        program = shutil.which(program) or pytest.skip("needs pwsh on PATH")
    print_env = {"python": PRINT_ENV, "powershell": f"& '{sys.executable}' -c '{PRINT_ENV}'"}.get(
        shell, shlex.join([sys.executable, "-c", PRINT_ENV])
    )
    script = folder / "fix.ps1"
    script.write_text("\n".join([*lines, print_env, ""]), encoding="utf-8")
    env = clean_env(
        **before, LC_ALL="C.UTF-8", POWERSHELL_TELEMETRY_OPTOUT="1", POWERSHELL_UPDATECHECK="Off"
    )
    command = [need_program(program), *options, script]
    return json.loads(subprocess.check_output(command, env=env, cwd=folder))


@pytest.mark.parametrize("is_set", [True, False], ids=["set before", "unset before"])
@pytest.mark.parametrize("shell", PROGRAMS)
def test_the_lines_work_as_pasted_and_run_nothing(shell, is_set, tmp_path):
    before = {"GONE": "1", "XLA_FLAGS": "--old --older", "LD_LIBRARY_PATH": "/old:/older"}
    after = env_after(script_lines(FIX, shell), shell, tmp_path, **(before if is_set else {}))
    assert after["VALUE"] == HOSTILE
    assert "GONE" not in after
    old_flags = "--old --older " if is_set else ""
    assert after["XLA_FLAGS"].strip() == f"{old_flags}--new=$(touch pwned)"
    assert after["PATH"].startswith("/new:")
    if shell != "python":
        assert after["LD_LIBRARY_PATH"] == ("/new:/old:/older" if is_set else "/new")
    assert not (tmp_path / "pwned").exists()


def snippet(shell, **changes):
    return snippet_for(changes_of(Fix(action="set-env", text="", safety="safe", **changes)), shell)


@pytest.mark.parametrize(
    ("shell", "expected"),
    [
        ("dotenv", ["A='--x --y'", "XLA_FLAGS=--z"]),
        ("docker", ["-e 'A=--x --y' -e XLA_FLAGS=--z"]),
        ("kubernetes", ['- {name: A, value: "--x --y"}', '- {name: XLA_FLAGS, value: "--z"}']),
    ],
)
def test_configuration_formats_say_what_they_cannot_do(shell, expected):
    lines, notes = snippet(shell, env={"A": "--x --y", "B": None}, append={"XLA_FLAGS": "--z"})
    assert lines == expected
    assert "cannot unset B" in notes[0]
    assert "replaces XLA_FLAGS" in notes[1]


@pytest.mark.parametrize("shell", ["python", "dotenv", "docker", "kubernetes"])
def test_adding_to_the_library_path_is_left_to_a_shell(shell):
    lines, (note,) = snippet(shell, prepend={"LD_LIBRARY_PATH": "/new"})
    assert lines == []
    assert "cannot" in note
    assert "`export LD_LIBRARY_PATH=/new" in note


def test_docker_empties_the_library_path_to_unset_it():
    assert snippet("docker", env={"LD_LIBRARY_PATH": None}) == (["-e LD_LIBRARY_PATH="], [])


def test_the_option_lists_every_shell():
    assert SHELL_CHOICES == SHELL_NAMES


@pytest.mark.parametrize("shell", PROGRAMS)
def test_no_shell_changes_a_value(shell, tmp_path):
    after = env_after(snippet(shell, env=VALUES).lines, shell, tmp_path)
    assert {name: after[name] for name in VALUES} == VALUES


def test_a_dotenv_file_holds_a_value_unchanged_or_says_that_it_cannot():
    need_module("dotenv")
    import dotenv

    fix = Fix(action="set-env", text="", safety="safe", env=VALUES)
    text = "\n".join(script_lines(fix, "dotenv"))
    parsed = dotenv.dotenv_values(stream=io.StringIO(text))
    assert parsed == {name: VALUES[name] for name in parsed}
    assert {"a'a", "$HOME", "a\\a"} <= set(parsed.values())
    assert all(
        f"cannot hold this value of {name} " in text for name in VALUES.keys() - parsed.keys()
    )


def test_docker_gets_each_value_unchanged():
    (line,) = snippet("docker", env=VALUES).lines
    arguments = subprocess.check_output(["sh", "-c", f"printf '%s\\0' {line}"], text=True).split(
        "\0"
    )
    assert arguments[1::2] == [f"{name}={value}" for name, value in VALUES.items()]


def test_kubernetes_expands_nothing_in_a_value():
    assert snippet("kubernetes", env={"A": "$$ $(B)"}).lines == ['- {name: A, value: "$$$$ $$(B)"}']


def test_an_empty_value_in_powershell_gets_a_note():
    assert "removes A" in snippet("powershell", env={"A": ""}).notes[0]


def fix_with_commands(*commands):
    return Fix(action="install", text="Do it.", safety="review", commands=list(commands))


@pytest.mark.parametrize("shell", ["sh", "fish", "csh", "powershell"])
def test_commands_do_the_same_in_every_shell(shell, tmp_path):
    python = tmp_path / "my env" / "python"
    python.parent.mkdir()
    python.symlink_to(sys.executable)
    fix = fix_with_commands(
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
def test_a_report_translates_its_commands_for_the_shell(output_format):
    fields = {
        "cause": "a",
        "title": "b",
        "explanation": "c",
        "fixes": [fix_with_commands("export A=b")],
    }
    report = Report(
        sources=["log"], findings=[Finding(severity="error", confidence="certain", **fields)]
    )
    assert "setenv A b" in render([report], output_format, TextRenderer("csh"))
