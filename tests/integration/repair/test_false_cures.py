"""A trial may seem to pass because a script hides its status, or because the job has resumed."""

import pytest

from tests.integration.repair.test_trials import NEEDS_WIDGET, fix_widget

# Each run does 10 of the 25 steps, whatever has been changed.
ADVANCES = """
import pathlib
checkpoint = pathlib.Path("checkpoint")
start = int(checkpoint.read_text()) if checkpoint.exists() else 0
for step in range(start, 25):
    if step == start + 10:
        raise RuntimeError("the widget is switched off")
    %s
    checkpoint.write_text(str(step + 1))
"""


def fix_script(project, code, script):
    project.write(script, "job.sh")
    return fix_widget(project, code, command=["sh", "job.sh"])


@pytest.mark.parametrize(
    ("ending", "script", "reason"),
    [
        ("os._exit(1)", "python job.py; echo done", "job.py ended with status 1"),
        ("sys.exit(3)", ".venv/bin/python job.py | cat", "job.py ended with status 3"),
        ("raise SystemExit(1)", "python -m job; python -m site", "job ended with status 1"),
        ("os._exit(2)", "python job.py 2>&1 | cat; python -m site", "job.py ended with status 2"),
        ("os.kill(os.getpid(), 9)", "python job.py | cat", "fails"),
    ],
)
def test_a_trial_that_ends_silently_in_a_script_is_no_cure(project, ending, script, reason):
    done = fix_script(project, NEEDS_WIDGET + ending, script)
    assert (done.returncode, project.document()["cure"]) == (1, None)
    assert reason in done.stderr.partition("WIDGET=on")[2].splitlines()[0]


@pytest.mark.parametrize(
    ("code", "script"),
    [
        ("", "python check.py; python job.py; python check.py; echo done"),
        ("sys.exit(len(sys.argv) - 1)", "python job.py first || python job.py; echo done"),
        ("try: sys.exit(1)\nexcept SystemExit: pass", "python job.py; echo done"),
        ("if os.fork() == 0: os._exit(1)\nos.wait()", "python job.py; echo done"),
        ("assert 'PYTHONPATH' not in os.environ", "python job.py; echo done"),
        ("import check_ok", "PYTHONPATH=${PYTHONPATH:-src} python job.py; echo done"),
        (
            "import sitecustomize; sitecustomize.OWN",
            "PYTHONPATH=$PYTHONPATH:src python job.py | cat",
        ),
        (
            "open('ready', 'w').close(); time.sleep(600)",
            "[ $WIDGET ] || { python job.py; exit 0; }\n"
            "mkfifo ready; python job.py & cat ready; kill $!; wait; rm ready",
        ),
    ],
    ids=["helper", "retry", "caught", "child", "variable", "default", "own site", "stopped"],
)
def test_a_healthy_trial_in_a_script_passes(project, code, script):
    project.env.pop("PYTHONPATH", None)
    (project.folder / "src").mkdir()
    project.write("", "src/check_ok.py")
    project.write("OWN = True", "src/sitecustomize.py")
    project.write("raise SystemExit(1)", "check.py")
    done = fix_script(project, NEEDS_WIDGET + code, script)
    assert done.returncode == 0, done.stderr
    assert project.document()["cure"]["env"] == {"WIDGET": "on"}


@pytest.mark.parametrize(
    "code",
    [
        ADVANCES % "print(f'step {step}: loss 0.5')",
        ADVANCES % "print(f'step {step}: loss 0.5')" + "checkpoint.unlink()",
        (ADVANCES % "pass").replace("25", "15"),
    ],
    ids=["steps", "starts anew", "no steps"],
)
def test_a_job_that_finishes_by_resuming_has_no_cure(project, code):
    done = fix_widget(project, code)
    assert (done.returncode, project.document()["cure"]) == (1, None), done.stderr
    assert "passed with WIDGET=on" in done.stderr
