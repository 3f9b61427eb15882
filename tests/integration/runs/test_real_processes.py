"""Real processes with default buffering die or survive, and more output follows.

The saved log, the pipe, `run` and the web form must give one verdict.
"""

import shlex
import subprocess
import sys

import pytest

import logdoctor
from logdoctor.report import Report
from tests.integration.runs.programs import DEATHS, LATER_OUTPUT, MEMORY, PROGRAM, SURVIVALS
from tests.runs.logs import causes
from tests.support import LOGDOCTOR, clean_env, first_report
from tests.web.conftest import post, serving


@pytest.fixture(scope="module")
def server():
    with serving() as address:
        yield address


class Job:
    """A batch script that runs a Python program, and then the shell command `later`."""

    def __init__(self, folder, program, start, later, steps):
        (folder / "train.py").write_text(PROGRAM + program + "\n")
        (folder / "job.sh").write_text(f"{shlex.quote(sys.executable)} {start}\n{later}\n")
        self.folder = folder
        self.python = [sys.executable, *shlex.split(start)]
        self.env = clean_env(STEPS=str(steps))

    def shell(self, command):
        return subprocess.run(["bash", "-c", command], cwd=self.folder, env=self.env, timeout=120)

    def from_saved_log(self):
        self.shell("bash job.sh > job.log 2>&1")
        return logdoctor.diagnose(self.folder / "job.log")

    def watched(self, command):
        """Run a command with logdoctor's options in place of `{}`. Return its status and report."""
        options = "--gpu none --fail-on error --report report.json"
        status = self.shell(command.format(options) + " > watched.log 2>&1").returncode
        report = first_report((self.folder / "report.json").read_text())
        return status, Report.model_validate(report)

    def all_reports(self, server):
        """Return the exit status and the report from each way of using logdoctor."""
        saved, program = self.from_saved_log(), shlex.join(LOGDOCTOR)
        log = (self.folder / "job.log").read_text()
        posted = first_report(post(f"{server}api/v1/diagnose", json={"log": log}).text)
        alone = shlex.join(self.python)
        return [
            (int(saved.fails("error")), saved),
            (int(saved.fails("error")), Report.model_validate(posted)),
            self.watched(f"bash job.sh 2>&1 | {program} {{}}"),
            self.watched(f"{program} run {{}} -- bash job.sh"),
            self.watched(f"{program} run {{}} -- {alone}"),
        ]


@pytest.mark.parametrize("steps", [30, 1000])
@pytest.mark.parametrize("later", LATER_OUTPUT)
@pytest.mark.parametrize("death", DEATHS)
def test_later_output_does_not_undo_a_death(death, later, steps, tmp_path):
    program, start, cause = DEATHS[death]
    report = Job(tmp_path, program, start, LATER_OUTPUT[later], steps).from_saved_log()
    assert (report.outcome, causes(report)) == ("failed", [(cause, "error")])


@pytest.mark.parametrize("death", DEATHS)
def test_a_death_gets_one_verdict_everywhere(death, server, tmp_path):
    program, start, cause = DEATHS[death]
    for status, report in Job(tmp_path, program, start, LATER_OUTPUT["rsync"], 30).all_reports(
        server
    ):
        assert (status != 0, report.outcome, causes(report)) == (True, "failed", [(cause, "error")])


@pytest.mark.parametrize("steps", [30, 1000])
@pytest.mark.parametrize("later", LATER_OUTPUT)
@pytest.mark.parametrize("survival", SURVIVALS)
def test_an_error_that_was_survived_is_a_warning(survival, later, steps, tmp_path):
    report = Job(
        tmp_path, SURVIVALS[survival], "train.py", LATER_OUTPUT[later], steps
    ).from_saved_log()
    assert (report.fails("error"), causes(report)) == (False, [(MEMORY, "warning")])


@pytest.mark.parametrize("survival", ["beyond the buffer", "at the top level", "retried"])
def test_a_survival_gets_one_verdict_everywhere(survival, server, tmp_path):
    job = Job(tmp_path, SURVIVALS[survival], "train.py", LATER_OUTPUT["a tracker"], 30)
    for status, report in job.all_reports(server):
        assert (status, causes(report)) == (0, [(MEMORY, "warning")])


@pytest.mark.parametrize("start", ["train.py", "-m train"])
def test_pythons_own_exit_status_shows_that_it_caught_the_error(start, tmp_path):
    program = "try:\n    train()\nexcept Exception:\n    traceback.print_exc()"
    job = Job(tmp_path, program, start, ":", 30)
    status, report = job.watched(f"{shlex.join(LOGDOCTOR)} run {{}} -- {shlex.join(job.python)}")
    assert (status, report.ending.kind, causes(report)) == (0, "finished", [(MEMORY, "warning")])


def test_a_python_driver_that_ignores_its_childs_death_does_not_hide_it(tmp_path):
    job = Job(tmp_path, "train()", "train.py", ":", 30)
    (tmp_path / "driver.py").write_text(f"import subprocess\nsubprocess.run({job.python!r})\n")
    driver = shlex.join([sys.executable, "driver.py"])
    status, report = job.watched(f"{shlex.join(LOGDOCTOR)} run {{}} -- {driver}")
    assert (status, causes(report)) == (1, [(MEMORY, "error")])
    assert report.story[1] == "The command went on after that, and exited with status 0."


def test_a_script_that_ends_its_own_helper_has_finished(tmp_path):
    job = Job(
        tmp_path, "steps(0, 30)", "train.py", "sleep 9 & kill $!; wait $!; echo Terminated", 0
    )
    status, report = job.watched(f"{shlex.join(LOGDOCTOR)} run {{}} -- bash job.sh")
    assert (status, report.ending.kind) == (0, "finished")
