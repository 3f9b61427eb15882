"""What `logdoctor run` remembers, and what it then says."""

import stat

import pytest

NEEDS_NO_FLAGS = "import os\nassert 'NCCL_NET' not in os.environ"


def causes(project):
    return [finding["cause"] for finding in project.document()["reports"][0]["findings"]]


def test_a_changed_variable_is_blamed_until_the_code_is_edited(project):
    project.write("import settings")
    project.write(NEEDS_NO_FLAGS, "settings.py")
    assert project.logdoctor("run").stderr == ""
    project.env["NCCL_NET"] = "Socket"
    assert "unset NCCL_NET" in project.logdoctor("run").stderr
    assert causes(project) == ["environment-changed"]

    project.write("1 / 0", "settings.py")
    assert "NCCL_NET Socket (new)" in " ".join(project.logdoctor("run").stderr.split())
    assert causes(project) == []


def test_the_store_is_private_and_holds_no_output_arguments_or_secrets(project, state_home):
    project.write("print('log' + 'text')")
    project.env |= {"MY_KEY": "hidden-value", "XLA_FLAGS": "--password=hunter2hunter2"}
    project.logdoctor("run", command=["python", "job.py", "--name", "argument-value"])
    (record,) = state_home.rglob("*.json")
    for text in ("logtext", "hidden-value", "hunter2", "argument-value"):
        assert text not in record.read_text()
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (record, *record.parents[:2])]
    assert modes == [0o600, 0o700, 0o700]


@pytest.mark.parametrize(
    ("options", "env", "code"),
    [
        (["--no-history"], {}, ""),
        ([], {"LOGDOCTOR_HISTORY": "none"}, ""),
        ([], {"RANK": "3", "WORLD_SIZE": "64"}, ""),
        ([], {}, "raise SystemExit(1)"),
    ],
)
def test_nothing_is_recorded(project, state_home, options, env, code):
    project.write(code)
    project.env |= env
    project.logdoctor("run", *options)
    assert not state_home.exists()


def test_a_store_that_cannot_be_written_does_not_affect_the_job(project):
    project.write("print('result')")
    project.env["XDG_STATE_HOME"] = str(project.folder / "job.py")
    done = project.logdoctor("run")
    assert (done.returncode, done.stdout, done.stderr) == (0, "result\n", "")


@pytest.mark.parametrize("ends_as_local", [True, False])
def test_going_back_uses_the_latest_origin_of_a_package(project, index, ends_as_local):
    index.add("basis", "1.0", "2023-01-01")
    index.add("basis", "2.0", "2024-06-01", "raise RuntimeError('odd')")
    wheel = project.folder / "basis-1.0-py3-none-any.whl"
    wheel.write_bytes(index.wheels[wheel.name])
    project.write("import basis")
    for source in ("basis==1.0", wheel) if ends_as_local else (wheel, "basis==1.0"):
        project.install("--reinstall", source)
        assert project.logdoctor("run").returncode == 0
    project.install("basis==2.0")
    project.logdoctor("run")
    fix = project.document()["reports"][0]["findings"][0]["fixes"][0]
    assert ("restore them: basis" in fix["text"]) == ends_as_local
    assert bool(fix.get("commands")) != ends_as_local
