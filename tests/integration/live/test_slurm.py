"""`check --slurm`, with scripts in place of Slurm's commands. `launchers/` has a real Slurm."""

import os
import time

import pytest

from tests.support import CUBLAS, clean_env, cli, first_report

# Without $STDOUT it is a release that has no column for a job's output.
SACCT = """#!/bin/sh
case "$*" in *StdOut*) [ "$STDOUT" ] || exit 1; printf '%s||' "$STDOUT";; esac
echo "42|42|FAILED|0:9|ada|$PWD|a|b"
"""


@pytest.mark.parametrize("recorded", ["", "logs/train-%j.out"])
def test_a_slurm_job_that_only_sacct_knows(recorded, tmp_path):
    for name, text in {"scontrol": "#!/bin/sh\nexit 1\n", "sacct": SACCT}.items():
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o755)
    (tmp_path / "logs").mkdir()
    for name in ("logs/train-42.out", "slurm-421.out", "model-42.txt"):
        (tmp_path / name).write_text(CUBLAS)
    env = clean_env(PATH=str(tmp_path), STDOUT=recorded)
    done = cli("check", "--slurm", "42", "--format", "json", env=env, cwd=tmp_path)
    report = first_report(done.stdout)
    assert report["sources"] == [str(tmp_path / "logs/train-42.out"), "slurm"]
    assert (report["outcome"], done.returncode) == ("failed", 1)


@pytest.mark.parametrize(("job", "expected"), [("42", b"on PATH"), ("-h", b"a job id")])
def test_slurm_without_slurm_or_without_an_id(job, expected, tmp_path):
    done = cli("check", "--slurm", job, env=clean_env(PATH=str(tmp_path)))
    assert (done.returncode, expected in done.stderr) == (2, True)


def own_files(folder, job, files, answers, *paths, ages=None):
    """Return the files that `--slurm` reads. `answers` holds the shell code of each Slurm command."""
    (folder / "bin").mkdir()
    for name, code in ({"scontrol": "exit 1", "sacct": "exit 1"} | answers).items():
        (folder / "bin" / name).write_text(f"#!/bin/sh\n{code}\n")
        (folder / "bin" / name).chmod(0o755)
    for name in files:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("step 1\n")
        written = time.time() - (ages or {}).get(name, 0)
        os.utime(folder / name, (written, written))
    env = clean_env(PATH=str(folder / "bin"))
    done = cli("check", "--slurm", job, "--format", "json", *paths, env=env, cwd=folder)
    sources = first_report(done.stdout)["sources"]
    return sorted(source.removeprefix(f"{folder}/") for source in sources[:-1])


def scontrol(output, more="JobId=4242", state="COMPLETED"):
    record = f"{more} JobName=train\nJobState={state} BatchHost=gpu7\nWorkDir=$PWD\nStdOut={output}"
    return {"scontrol": f'echo "{record}"'}


TASK = "JobId=4250 ArrayJobId=4242 ArrayTaskId=1"


@pytest.mark.parametrize(
    ("job", "answers", "own", "others"),
    [
        ("4242", scontrol("job.%J.out"), "job.4242.0.out job.4242.out", "job.3999.out job.42420.out job.3999.4242.out"),
        ("4242", scontrol("%8J.out"), "00004242.out", "00003999.out"),
        ("4242", scontrol("%N.out"), "gpu7.out", "gpu70.out slurm-3999.out"),
        ("4242", scontrol("%j-%N.out"), "4242-gpu7.out", "42421-gpu7.out"),
        ("4242", scontrol("%j.%s.%n.%t.%r"), "4242.batch.0.0.0", "4242.old.0.0.0"),
        ("4242", scontrol("%x%%%q.out"), "train%%q.out", "train%3999.out"),
        ("4242_1", scontrol("%A_%a.%b.%J", TASK), "4242_1.1.4250", "4242_1.1.4251 4242_11.1.4250"),
        ("4242", scontrol("train.out", state="PENDING"), "", "train.out"),
    ],
)  # fmt: skip
def test_a_pattern_matches_only_the_jobs_own_files(job, answers, own, others, tmp_path):
    assert own_files(tmp_path, job, f"{own} {others}".split(), answers) == own.split()


def hours_ago(hours):
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.localtime(time.time() - 3600 * hours))


@pytest.mark.parametrize(("age", "own"), [(0, []), (2 * 3600, ["train.out"]), (9 * 3600, [])])
def test_a_name_that_every_job_uses_is_judged_by_its_time(age, own, tmp_path):
    times = f"JobId=4242 StartTime={hours_ago(3)} EndTime={hours_ago(2)}"
    answers = scontrol("%x.out", times)
    assert own_files(tmp_path, "4242", ["train.out"], answers, ages={"train.out": age}) == own


def sacct(*jobs):
    rows = "\n".join(f"{job}|FAILED|1:0|ada|$PWD|resnet50" for job in jobs)
    place = f"42|{hours_ago(1)}|Unknown|gpu[07-09]"
    return {"sacct": f'case "$*" in *StdOut*) exit 1;; *NodeList*) echo "{place}";; *) echo "{rows}";; esac'}  # fmt: skip


@pytest.mark.parametrize(
    ("job", "answers", "own", "others"),
    [
        ("42", sacct("42|42"), "job42.err logs/resnet50_42.out slurm-42.out", "slurm-142.out slurm-7_42.out slurm-42_1.out slurm-39.42.out seed42.log bs-42-3999.out 42f0.log old-42.log"),
        ("40_1", sacct("40_1|43", "40_10|44"), "a-40_001.out slurm-40_1.out slurm-43.out", "slurm-40_10.out slurm-140_1.out slurm-40_43.out slurm-40.out"),
    ],
)  # fmt: skip
def test_without_recorded_paths_the_id_must_stand_alone(job, answers, own, others, tmp_path):
    files = f"{own} {others}".split()
    assert own_files(tmp_path, job, files, answers, ages={"old-42.log": 86400}) == own.split()


def test_a_folder_gives_its_files_except_those_of_other_jobs(tmp_path):
    files = ["logs/3999.out", "logs/4242.out", "logs/task0.log", "logs/task1.log"]
    answers = scontrol("logs/%j.out", f"JobId=4242 StartTime={hours_ago(1)}")
    own = own_files(tmp_path, "4242", files, answers, "logs", ages={"logs/task1.log": 86400})
    assert own == ["logs/4242.out", "logs/task0.log"]
