"""Which trial counts as the cure. The job is a function that returns a written log."""

from types import SimpleNamespace

import pytest

import logdoctor
from logdoctor.history.record import RunRecord
from logdoctor.parsing.loops import StepCounter
from logdoctor.repair.change import Change
from logdoctor.repair.console import Console
from logdoctor.repair.journal import Journal
from logdoctor.repair.output_tail import OutputTail
from logdoctor.repair.search import Search
from logdoctor.repair.suspects import is_deterministic, suspicion_of
from logdoctor.repair.trial_result import Trial
from logdoctor.repair.trials import Trials

COMMAND = ["python", "job.py", "--batch-size", "128"]
TRACEBACK = 'Traceback (most recent call last):\n  File "job.py", line 3, in <module>\n    go()\n'
MEMORY_ERROR = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 20.00 GiB. GPU 0 has a total capacity of 15.77 GiB of which 14.00 GiB is free. Of the allocated memory 1.00 GiB is allocated by PyTorch, and 2.00 MiB is reserved by PyTorch but unallocated.\n"
TOO_LARGE = TRACEBACK + MEMORY_ERROR
BAD_SETTING = TRACEBACK + "RuntimeError: Unrecognized CachingAllocator option: expandable_segment\n"
TRAINING = "".join(f"step {step}: loss 0.5\n" for step in range(30))


def trial_of(log, change=None):
    counter, tail = StepCounter(), OutputTail()
    counter.feed(log.encode())
    tail.feed(log.encode())
    run, status = RunRecord(started=1.0, variables={}), int(TRACEBACK in log)
    report = logdoctor.diagnose(log)
    return Trial(
        change or Change(),
        report,
        run,
        False,
        status,
        1.0,
        counter.count(),
        None,
        tail.last_traceback(),
    )


def search_with(run, original, max_trials=30):
    runner = SimpleNamespace(run=run, rewind_input=lambda: None)
    workspace = SimpleNamespace(journal=Journal.of_working_folder())
    console = Console(agrees=True)
    return Search(Trials(COMMAND, original, runner, workspace, console, max_trials, 3600))


def search(job, max_trials=30, original=None):
    """Return the size that is claimed as the cure, and the size of each trial."""
    sizes = []

    def run(change, command, *_):
        sizes.append(int(command[-1]))
        return trial_of(job(sizes[-1]), change)

    cure = search_with(run, original or trial_of(TOO_LARGE), max_trials).find_cure()
    size = cure and cure.change.size
    return size and size.value, sizes


def test_a_memory_error_that_does_not_come_back_has_no_cure():
    assert search(lambda size: TRAINING) == (None, [128])


@pytest.mark.parametrize(
    ("output", "size"), [(TRAINING, 64), ("done\n", None)], ids=["steps", "none"]
)
@pytest.mark.parametrize("first_error", [TOO_LARGE, BAD_SETTING], ids=["memory", "setting"])
def test_a_trial_that_resumes_from_a_checkpoint_proves_nothing(output, size, first_error):
    checkpoints = []

    def job(size):
        if checkpoints:
            return "restored\n"
        if size > 70:
            return TOO_LARGE
        checkpoints.append(size)
        return output

    assert search(job, original=trial_of(first_error))[0] == size


def test_the_reason_to_doubt_later_trials_outlasts_the_check_of_another_failure():
    memory_errors = iter([TOO_LARGE])

    def run(change, *_):
        if change == Change():
            return trial_of(BAD_SETTING, change)
        return trial_of(TRAINING if change.size else next(memory_errors, "restored\n"), change)

    searched = search_with(run, trial_of(BAD_SETTING))
    assert searched.find_cure().change.size.value == 64
    assert searched.doubt.endswith("the job no longer fails with the original size.")


@pytest.mark.parametrize("total", [25, 35, 45])
@pytest.mark.parametrize("starts_anew", [False, True])
def test_a_job_that_advances_in_each_failing_run_has_no_cure(total, starts_anew):
    saved = 0

    def job(_size):
        nonlocal saved
        start, saved = saved, min(saved + 10, total)
        log = "".join(f"step {step}: loss 0.5\n" for step in range(start, saved))
        if saved < total:
            return log + TOO_LARGE
        saved = 0 if starts_anew else total
        return log

    assert search(job, original=trial_of(job(128)))[0] is None


def test_a_failure_after_the_last_step_can_be_cured():
    def job(size):
        return TRAINING + (TOO_LARGE if size > 70 else "")

    assert search(job, original=trial_of(job(128)))[0] == 64


def test_a_change_is_no_cure_if_the_job_then_runs_in_full_without_it():
    logs = iter([TOO_LARGE])
    assert search(lambda size: next(logs, TRAINING))[0] is None


@pytest.mark.parametrize(
    ("largest", "max_trials", "result"),
    [
        (120, 30, (112, [128, 64, 96, 112, 128])),
        (100, 30, (96, [128, 64, 96, 112])),  # the last trial shows that it does not resume
        (120, 4, (64, [128, 64, 96, 112])),
    ],
)
def test_a_later_trial_counts_once_the_failure_is_seen_again(largest, max_trials, result):
    assert search(lambda size: TOO_LARGE if size > largest else TRAINING, max_trials) == result


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        ("ImportError: cannot import name 'a' from 'b'\n", True),
        ("AttributeError: module 'jax' has no attribute 'tree_map'\n", True),
        ("RuntimeError: odd\n", False),
        (MEMORY_ERROR, False),
    ],
)
def test_which_failures_need_no_second_run(error, expected):
    assert is_deterministic(trial_of(TRACEBACK + error)) == expected


@pytest.mark.parametrize(("function", "is_strong"), [("<module>", True), ("load", False)])
def test_an_error_while_a_library_is_imported_points_to_packages(function, is_strong):
    frame = f'  File "/env/lib/python3.11/site-packages/oldlib/a.py", line 1, in {function}\n'
    trial = trial_of(f"{TRACEBACK}{frame}    check()\nRuntimeError: odd\n")
    assert suspicion_of(trial, COMMAND).is_strong == is_strong
