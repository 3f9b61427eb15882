"""`logdoctor fix` with variables, sizes and edits. The jobs print written messages."""

import signal

import psutil
import pytest

from logdoctor.live.process_tree import is_alive
from tests.support import FALLBACK, add_metadata, eventually

RULE = """
cause: bad-config
title: The widget is off
explanation: It must be on.
references: [https://example.org/widget]
grammar: |
  start: "the widget is switched off"
fixes:
  - {text: "%s", env: {WIDGET: "on"}}
examples:
  - log: "RuntimeError: the widget is switched off"
"""
NEEDS_WIDGET = """
import os, sys, time
if "WIDGET" not in os.environ:
    raise RuntimeError("the widget is switched off")
"""
OUT_OF_MEMORY = """
import sys
size = int(sys.argv[-1].rpartition("=")[2])
if size > %d:
    raise RuntimeError("CUDA out of memory. Tried to allocate 20.00 GiB. GPU 0 has a total capacity of 15.77 GiB of which 14.00 GiB is free. Of the allocated memory 1.00 GiB is allocated by PyTorch, and 2.00 MiB is reserved by PyTorch but unallocated.")
"""
OLD_JAX_CODE = "import jax\r\njax.tree_map(print, [])\r\n"


def fix_widget(project, code, *options, text="Turn it on.", **more):
    rules = project.folder / "rules"
    rules.mkdir()
    (rules / "widget.yaml").write_text(RULE % text)
    project.write(code)
    return project.logdoctor("fix", "--yes", "--rules", rules, *options, **more)


@pytest.fixture
def old_code(project):
    """A job that needs an edit, beside a stand-in for JAX that waits if `hold` exists."""
    site = next(project.venv.glob("lib/*/site-packages"))
    add_metadata(site, "jax", "0.6.1")
    (site / "jax.py").write_text(
        "import os, time\n"
        "class tree:\n"
        "    def map(*_):\n"
        "        if os.path.exists('../hold'):\n"
        "            os.symlink(str(os.getpid()), '../pid'); time.sleep(600)\n"
    )
    (project.folder / "job.py").write_bytes(OLD_JAX_CODE.encode())
    (project.folder / "job.py").chmod(0o750)
    return project


def start_held_trial(project):
    (project.folder.parent / "hold").touch()
    fix, link = project.start_fix("--yes"), project.folder.parent / "pid"
    eventually(link.is_symlink, timeout=180)
    return fix, psutil.Process(int(str(link.readlink())))


def test_a_healthy_job_runs_once_with_its_output(project):
    project.write("print('result')")
    done = project.logdoctor("fix")
    assert (done.returncode, done.stdout, project.document()["cure"]) == (0, "result\n", None)


def test_an_ordinary_bug_gets_no_trial(project):
    project.write("1 / 0")
    done = project.logdoctor("fix", "--yes")
    assert done.returncode == 1
    assert "No cure was found in 0 trials" in done.stderr


def test_a_failure_that_does_not_come_back_has_no_cure(project):
    project.write("import os\nif not os.path.exists('ran'):\n    os.mkdir('ran'); os.missing")
    done = project.logdoctor("fix", "--yes")
    assert (done.returncode, project.document()["cure"]) == (0, None)


def test_a_long_job_is_stopped_once_it_is_past_the_failure(project):
    loop = "for step in range(10**6):\n    print(f'step {step}: loss 0.5'); time.sleep(0.05)"
    done = fix_widget(project, NEEDS_WIDGET + loop)
    assert done.returncode == 0, done.stderr
    assert "passes, stopped after" in done.stderr
    assert project.document()["cure"]["env"] == {"WIDGET": "on"}


def test_a_silent_job_is_not_proven_at_the_time_limit(project):
    done = fix_widget(project, NEEDS_WIDGET + "time.sleep(600)", "--max-time", "8s")
    assert (done.returncode, project.document()["cure"]) == (1, None)


def test_falling_back_to_the_cpu_is_no_cure(project):
    done = fix_widget(
        project, NEEDS_WIDGET + f"sys.stderr.write({FALLBACK!r})", "--max-trials", "1"
    )
    assert (done.returncode, project.document()["cure"]) == (1, None)


def test_a_fix_that_needs_trust_is_not_tried(project):
    done = fix_widget(project, NEEDS_WIDGET, text="If you trust the file, turn it on.")
    assert done.returncode == 1
    assert "Untested: If you trust" in done.stderr


def test_a_variable_in_the_command_is_replaced(project):
    code = NEEDS_WIDGET.replace('"WIDGET" not in os.environ', 'os.environ["WIDGET"] != "on"')
    done = fix_widget(project, code, command=["env", "WIDGET=off", "python", "job.py"])
    assert done.returncode == 0, done.stderr


def test_a_warnings_fix_is_tried_for_an_unknown_error(project):
    code = "import os, sys\nif 'WIDGET' not in os.environ:\n"
    code += "    print('the widget is switched off', file=sys.stderr)\n    1 / 0"
    done = fix_widget(project, code)
    assert done.returncode == 0, done.stderr
    assert project.document()["reports"][0]["findings"][0]["severity"] == "warning"


def test_each_trial_gets_the_same_input(project):
    code = "import sys\nassert sys.stdin.read() == 'data'" + NEEDS_WIDGET
    (project.folder / "input").write_text("data")
    with (project.folder / "input").open() as file:
        assert fix_widget(project, code, stdin=file).returncode == 0


def test_a_size_near_the_largest_that_fits(project):
    project.write(OUT_OF_MEMORY % 45)
    done = project.logdoctor("fix", command=["python", "job.py", "data.batch_size=128"])
    assert done.returncode == 0, done.stderr
    assert 36 <= int(project.document()["cure"]["arguments"]["data.batch_size"]) <= 45
    assert "changes the experiment" in done.stderr


def test_one_rank_of_many_is_refused(project):
    project.write("open('ran', 'w')")
    project.env |= {"WORLD_SIZE": "8"}
    assert project.logdoctor("fix").returncode == 2
    assert not (project.folder / "ran").exists()


def test_an_edit_needs_agreement_and_can_be_undone(old_code):
    job, before = old_code.folder / "job.py", old_code.contents()
    done = old_code.logdoctor("fix")
    assert (done.returncode, old_code.contents()) == (1, before)
    assert "needs --yes" in done.stderr

    assert old_code.logdoctor("fix", "--yes").returncode == 0
    assert job.read_bytes() == OLD_JAX_CODE.replace("tree_map", "tree.map").encode()
    assert job.stat().st_mode & 0o777 == 0o750
    assert old_code.undo("--yes").returncode == 0
    assert old_code.contents() == before


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_during_a_trial_restores_the_source_and_ends_the_job(old_code, number):
    before = old_code.contents()
    fix, job = start_held_trial(old_code)
    with fix:
        assert "another `logdoctor fix`" in old_code.undo("--yes").stderr
        fix.send_signal(number)
        assert fix.wait() == (-number if number == signal.SIGKILL else 130)
    eventually(lambda: not is_alive(job))
    assert old_code.contents() == before


def test_what_the_user_saves_during_a_trial_is_kept(old_code):
    fix, job = start_held_trial(old_code)
    old_code.write("# mine")
    job.kill()
    assert "was edited meanwhile" in fix.communicate()[1]
    assert (old_code.folder / "job.py").read_text() == "# mine"


@pytest.mark.parametrize("is_in_command", [False, True])
def test_a_flag_is_added_to_a_value_with_a_secret_without_showing_it(project, is_in_command):
    flags = "--xla_dump_to=s3://me:s3cret-word@bucket/dump"
    project.write(
        "import os\n"
        "if len(os.environ['XLA_FLAGS'].split()) < 2:\n"
        """    raise RuntimeError("Can't find libdevice directory ${CUDA_DIR}/nvvm/libdevice.")"""
    )
    if not is_in_command:
        project.env["XLA_FLAGS"] = flags
    prefix = ["env", f"XLA_FLAGS={flags}"] if is_in_command else []
    done = project.logdoctor("fix", command=[*prefix, "python", "job.py"])
    assert done.returncode == 0, done.stderr
    assert "s3cret" not in done.stderr + project.report.read_text()
    assert "in place of TOKEN" in done.stderr


@pytest.mark.parametrize(
    ("ending", "shell", "status"),
    [
        ("os.kill(os.getpid(), 9)", "bash", 1),
        ("os.kill(os.getpid(), 11)", "sh", 1),
        ("assert os.environ['SITE'] == 'set up'", "bash", 0),
    ],
    ids=["killed", "crashed", "cured"],
)
def test_a_trial_that_dies_behind_a_pipe_is_no_cure(project, ending, shell, status):
    project.write("export SITE='set up'", "site.sh")
    project.env["BASH_ENV"] = "site.sh"
    job = [shell, "-c", "python job.py 2>&1 | tee job.log"]
    done = fix_widget(project, NEEDS_WIDGET + ending, command=job)
    assert "trial 1" in done.stderr
    assert (done.returncode, bool(project.document()["cure"])) == (status, status == 0)
