"""The recipes of docs/clusters.md, and `check --slurm`, on a real Slurm."""

import json
import re

import pytest

from tests.integration.launchers.recipes import RECIPES, prepare
from tests.support import LOGDOCTOR, eventually, first_report

ENDED = ("COMPLETED", "FAILED", "CANCELLED", "TIMEOUT")


class Job:
    def __init__(self, cluster, folder, *arguments):
        self.folder = folder
        self.run = lambda *command: cluster.run(*command, cwd=folder)
        self.id = self.run("sbatch", "--parsable", *arguments).stdout.strip()

    def wait_for_start(self):
        eventually(lambda: len(list(self.folder.glob("started-*"))) == 2)

    def outcome(self):
        """Wait for the job to end, and return its state and exit status."""

        def ended():
            record = self.run("scontrol", "show", "job", self.id).stdout
            states = re.findall(r"JobState=(\w+)", record)
            return states and set(states) <= set(ENDED) and record

        record = eventually(ended, timeout=300, pause=0.5)
        return re.search(r"JobState=(\w+)", record)[1], int(
            re.search(r" ExitCode=(\d+)", record)[1]
        )

    def reports(self, count):
        """Wait for this many reports in the job's output, and return their texts, sorted."""

        def found():
            output = (self.folder / f"slurm-{self.id}.out").read_text()
            texts = re.findall(r"(?s)=== logdoctor report: [\w ]+ ===\n(.*?)=== end of", output)
            return len(texts) >= count and sorted(texts)

        return eventually(found)

    def check(self, *paths):
        done = self.run(*LOGDOCTOR, "check", "--slurm", self.id, "--format", "json", *paths)
        return first_report(done.stdout)


def submit_each(cluster, tmp_path, failure):
    """Submit a job for each of the three Slurm recipes."""
    folders = {name: tmp_path / name for name in RECIPES if "torchrun" not in name}
    return [
        Job(cluster, folder, "--ntasks=2", "--time=30", prepare(folder, name, failure))
        for name, folder in folders.items()
    ]


def test_an_exception_on_one_rank(cluster, tmp_path):
    files, pipe, tasks = jobs = submit_each(cluster, tmp_path, "exception")
    assert [job.outcome() for job in jobs] == [("FAILED", 1)] * 3
    (failure,) = files.check("logs")["unexplained"]
    assert (failure["text"], failure["ranks"]) == ("KeyError: 'label'", [1])
    for job in (pipe, tasks):
        (report,) = job.reports(1)
        assert "KeyError: 'label'" in report
        assert "rank 1" in report
        assert job.check()["unexplained"][0]["text"] == "KeyError: 'label'"


def test_a_segfault(cluster, tmp_path):
    files, pipe, tasks = jobs = submit_each(cluster, tmp_path, "segfault")
    assert [job.outcome() for job in jobs] == [("FAILED", 139)] * 3
    (finding,) = files.check("logs")["findings"]
    assert (finding["cause"], finding["rank"]) == ("native-crash", 1)
    for job in (pipe, tasks):
        (report,) = job.reports(1)
        assert "error[native-crash]" in report
        assert "rank 1" in report


@pytest.mark.parametrize(
    ("command", "state", "kind", "expected"),
    [
        ("scontrol update job {} EndTime=now+1", "TIMEOUT", "time-limit", "error[time-limit]"),
        ("scancel {}", "CANCELLED", "cancelled", "The run was cancelled"),
    ],
    ids=["time limit", "scancel"],
)
def test_a_job_that_is_stopped(cluster, tmp_path, command, state, kind, expected):
    files, pipe, tasks = jobs = submit_each(cluster, tmp_path, "none")
    for job in jobs:
        job.wait_for_start()
    for job in jobs:
        assert job.run(*command.format(job.id).split()).returncode == 0
    assert [job.outcome()[0] for job in jobs] == [state] * 3
    assert files.check("logs")["ending"]["kind"] == kind
    assert expected in pipe.reports(1)[0]
    for rank, report in enumerate(tasks.reports(2)):
        assert report.startswith(f"This is rank {rank} of 2.")
        assert expected in report


def test_the_time_limit_of_a_step(cluster, tmp_path):
    script = prepare(tmp_path, "each task", "none")
    script.write_text(script.read_text().replace("srun ", "srun --time=1 "))
    job = Job(cluster, tmp_path, "--ntasks=2", script)
    assert job.outcome() == ("FAILED", 143)
    assert all("error[time-limit]" in report for report in job.reports(2))


def test_a_plain_sigterm_is_no_time_limit(cluster, tmp_path):
    job = Job(cluster, tmp_path, "--ntasks=2", "--time=30", prepare(tmp_path, "each task", "none"))
    job.wait_for_start()
    for path in tmp_path.glob("started-*"):
        job.run("sh", "-c", f"kill -TERM {eventually(path.read_text)}")
    assert job.outcome() == ("FAILED", 143)
    assert all("cancelled with SIGTERM" in report for report in job.reports(2))


def test_check_finds_the_files_of_each_task_of_an_array(cluster, tmp_path):
    names = ("--job-name=my [job]", "--output=%x-%A_%3a-%N.out", "--error=%u %j.err")
    script = "echo hello; [ $SLURM_ARRAY_TASK_ID = 3 ] || { echo 'CUDA error: out of memory' >&2; exit 4; }"
    job = Job(cluster, tmp_path, "--array=3-4", *names, "--wrap", script)
    job.outcome()
    done = job.run(*LOGDOCTOR, "check", "--slurm", job.id, "--format", "json")
    good, bad = json.loads(done.stdout)["reports"]
    assert good["sources"][0] == str(tmp_path / f"my [job]-{job.id}_003-localhost.out")
    assert [len(report["sources"]) for report in (good, bad)] == [3, 3]
    assert (good["outcome"], bad["outcome"], done.returncode) == ("continued", "failed", 1)


def test_check_on_a_job_that_slurm_does_not_know(cluster, tmp_path):
    done = cluster.run(*LOGDOCTOR, "check", "--slurm", "987654", cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
