"""A consequence is folded into its cause, and the root cause comes first."""

import pytest
import yaml

import logdoctor
from tests.runs.logs import TIME_LIMIT, causes, steps, traceback
from tests.support import FALLBACK

TIMEOUT = "[rank1]:[E ProcessGroupNCCL.cpp:563] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=9, OpType=ALLREDUCE, NumelIn=1, NumelOut=1, Timeout(ms)=600000) ran for 600010 milliseconds before timing out.\n"
XID = "[900.000001] NVRM: Xid (PCI:0000:3b:00): 79, pid=400, GPU has fallen off the bus.\n"
PREEMPTED = TIME_LIMIT.replace("TIME LIMIT", "PREEMPTION")
CUDNN_MISMATCH = "E external/xla/xla/stream_executor/cuda/cuda_dnn.cc:447] Loaded runtime CuDNN library: 9.1.0 but source was compiled with: 9.8.0.\n"
BAD_PARAMETER = "RuntimeError: cuDNN error: CUDNN_STATUS_BAD_PARAM\n"
DISK_FULL = "OSError: [Errno 122] Disk quota exceeded: 'ckpt/4000'\n"
LICENCE, MOUNT = "Lost the licence\n", "Lost the mount\n"
PYTHON_RULE = """
from logdoctor.sdk import Verdict

def diagnose(case):
    evidence = [event for event in case.events if "asarray" in event.text]
    return Verdict("error", "certain", evidence)
"""


def add_issue(folder, name, message, **keys):
    """Write a site's known issue, whose cause is its name unless `keys` give another."""
    entry = {"cause": name, "title": name, "explanation": "It is gone."}
    entry["grammar"] = f'start: "{message.strip()}"'
    (folder / f"{name}.yaml").write_text(yaml.safe_dump(entry | keys))


def found(log, *rules):
    return [finding.cause for finding in logdoctor.diagnose(log, rules=rules).findings]


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (FALLBACK, "cpu-only-build"),
        (FALLBACK + steps(), "cpu-only-build"),
        (XID, "hardware-fault"),
        (TIMEOUT, "collective-timeout"),
    ],
)
def test_a_time_limit_follows_from_what_slows_or_hangs_a_job(log, cause):
    assert causes(logdoctor.diagnose(log + TIME_LIMIT)) == [(cause, "error")]


@pytest.mark.parametrize("log", [FALLBACK, FALLBACK + steps(), XID])
def test_preemption_does_not_follow_from_them(log):
    assert ("preempted", "error") in causes(logdoctor.diagnose(log + PREEMPTED))


def test_a_time_limit_follows_from_an_error_that_had_already_ended_the_job():
    log = CUDNN_MISMATCH + traceback("RuntimeError: the GPU said no") + TIME_LIMIT
    assert causes(logdoctor.diagnose(log)) == [("cudnn-mismatch", "error")]


def test_a_vague_error_at_the_time_limit_follows_from_it():
    assert found(steps() + BAD_PARAMETER + TIME_LIMIT) == ["time-limit"]


def test_a_warning_becomes_an_error_if_an_error_follows_from_it(tmp_path):
    add_issue(tmp_path, "licence", LICENCE, severity="warning", supersedes=["mount"])
    add_issue(tmp_path, "mount", LICENCE)
    assert causes(logdoctor.diagnose(LICENCE, rules=[tmp_path])) == [("licence", "error")]


def test_a_vague_gpu_error_follows_from_a_gpu_problem():
    assert found(CUDNN_MISMATCH + BAD_PARAMETER) == ["cudnn-mismatch"]


def test_a_vague_gpu_error_does_not_follow_from_a_full_disk():
    assert found(DISK_FULL + BAD_PARAMETER) == ["disk-full", "cuda-error"]


def test_a_vague_error_may_follow_from_any_cause_of_a_site(tmp_path):
    add_issue(tmp_path, "licence", LICENCE)
    assert found(LICENCE + "RuntimeError: CUDA error: invalid argument\n", tmp_path) == ["licence"]


def test_a_vague_error_of_a_site_may_follow_from_a_built_in_cause(tmp_path):
    add_issue(tmp_path, "licence", LICENCE, grade="vague")
    assert found(CUDNN_MISMATCH + LICENCE, tmp_path) == ["cudnn-mismatch"]


def test_an_error_does_not_absorb_a_warning_that_says_more(tmp_path):
    add_issue(tmp_path, "licence", LICENCE, grade="vague", severity="warning")
    add_issue(tmp_path, "mount", MOUNT, grade="fallout")
    assert found(LICENCE + MOUNT, tmp_path) == ["mount", "licence"]


@pytest.mark.parametrize(
    ("log", "severity", "expected"),
    [
        (LICENCE + MOUNT + steps(), "error", ["licence"]),
        (LICENCE + steps() + MOUNT, "warning", ["licence"]),
        (LICENCE + steps() + MOUNT, "error", ["mount", "licence"]),
    ],
)
def test_no_fatal_error_follows_from_a_survived_one(tmp_path, log, severity, expected):
    add_issue(tmp_path, "licence", LICENCE, supersedes=["mount"])
    add_issue(tmp_path, "mount", MOUNT, severity=severity)
    assert found(log, tmp_path) == expected


def test_two_equal_entries_for_one_cause_and_line_give_one_finding(tmp_path):
    add_issue(tmp_path, "licence", LICENCE)
    add_issue(tmp_path, "copy", LICENCE, cause="licence")
    assert found(LICENCE, tmp_path) == ["licence"]


def test_folding_goes_on_after_the_first_cause(tmp_path):
    add_issue(tmp_path, "licence", LICENCE, supersedes=["mount"])
    add_issue(tmp_path, "mount", MOUNT)
    add_issue(tmp_path, "queue", "Lost the queue", supersedes=["worker"])
    add_issue(tmp_path, "worker", "Lost the worker")
    log = LICENCE + MOUNT + "Lost the queue\nLost the worker\n"
    assert found(log, tmp_path) == ["licence", "queue"]


def test_on_one_line_entries_come_before_python_rules_and_a_sites_first(tmp_path):
    add_issue(tmp_path, "site-entry", "got an unexpected keyword argument")
    (tmp_path / "site_python.py").write_text(PYTHON_RULE)
    (tmp_path / "site_python.j2").write_text(
        "{% block title %}NumPy{% endblock %}{% block explanation %}It failed.{% endblock %}"
    )
    log = "TypeError: asarray() got an unexpected keyword argument 'copy'\n"
    assert found(log, tmp_path) == ["site-entry", "site-python", "package-mismatch"]


def test_lines_order_errors_in_one_file_and_clocks_across_files(tmp_path):
    rules = tmp_path / "rules"
    rules.mkdir()
    add_issue(rules, "licence", LICENCE)
    add_issue(rules, "mount", MOUNT)
    late, early = f"2025-03-01 10:00:09 {LICENCE}", f"2025-03-01 10:00:01 {MOUNT}"
    assert found(late + early, rules) == ["licence", "mount"]

    logs = [tmp_path / "a.log", tmp_path / "b.log"]
    logs[0].write_text(late)
    logs[1].write_text(f"starting\n{early}")
    (report,) = logdoctor.diagnose_files(logs, job=True, rules=[rules])
    assert [finding.cause for finding in report.findings] == ["mount", "licence"]
