"""What counts as evidence that a job went on after an error. The logs are written."""

import pytest

import logdoctor
from tests.runs.logs import OOM, SCANCEL, START_UP, TIME_LIMIT, TORCH_OOM, causes, traceback
from tests.support import CUBLAS

ERROR, WARNING = [("workload-too-large", "error")], [("workload-too-large", "warning")]
AT_TOP = traceback(f"RuntimeError: {TORCH_OOM}", "torch")
CAUGHT = AT_TOP.replace("<module>", "train")
UNCAUGHT = AT_TOP.replace("<module>", "_run_module_as_main")
SEGFAULT = "job.sh: line 3: 4242 Segmentation fault      (core dumped) python train.py\n"


def lines(form, first, last):
    return "".join(form.format(n=n, m=n // 60, s=n % 60) + "\n" for n in range(first, last))


def steps(first, last):
    return lines("step {n} loss 0.5", first, last)


def bar(description, total, first, last):
    form = description + " 50%|##  | {n}/" + f"{total} [00:01<00:01, 2.00it/s]"
    return lines(form, first, last).replace("\n", "\r") + "\n"


def causes_in(log):
    return causes(logdoctor.diagnose(log))


@pytest.mark.parametrize("error", [CAUGHT, AT_TOP])
@pytest.mark.parametrize(("last", "expected"), [(1400, ERROR), (1500, WARNING)])
@pytest.mark.parametrize("after", ["", lines("copied part{n}", 0, 20000)], ids=["alone", "copies"])
def test_the_loop_must_go_beyond_the_buffer(error, last, expected, after):
    assert causes_in(steps(0, 1000) + error + steps(1000, last) + after) == expected


def test_a_caught_error_above_a_few_steps_is_reported_as_in_doubt():
    assert "may have gone on" in logdoctor.diagnose(CAUGHT + steps(0, 30)).story[1]


def test_a_loop_that_was_already_in_the_log_was_not_buffered():
    assert causes_in(steps(0, 5) + CAUGHT + steps(5, 9)) == WARNING


def test_python_3_14_has_a_larger_buffer():
    error = CAUGHT.replace("python3.12", "python3.14")
    assert causes_in(error + steps(0, 5000)) == ERROR
    assert causes_in(error + steps(0, 9000)) == WARNING


def test_an_uncaught_exception_may_be_above_a_very_large_buffer():
    assert causes_in(UNCAUGHT + steps(0, 50_000)) == ERROR


@pytest.mark.parametrize("death", [UNCAUGHT, SEGFAULT])
def test_a_helpers_death_does_not_end_a_job_that_goes_on(death):
    assert not logdoctor.diagnose(steps(0, 500) + death + steps(500, 5000)).fails("error")


@pytest.mark.parametrize(("first", "expected"), [(10, ERROR), (100, WARNING)])
def test_only_timestamps_after_the_errors_own_count(first, expected):
    heading = "2025-03-01 10:01:00 ERROR the step did not work\n"
    stamped = lines("2025-03-01 10:{m:02}:{s:02} step {n} loss 0.5", first, first + 9)
    assert causes_in(heading + CAUGHT + stamped) == expected


def test_a_containers_timestamps_on_one_flush_do_not_count():
    log = UNCAUGHT + lines("INFO step {n} loss 0.5", 0, 30)
    stamped = "".join(f"2025-03-01T10:00:00.{n:06}Z {s}\n" for n, s in enumerate(log.splitlines()))
    assert causes_in(stamped) == ERROR


@pytest.mark.parametrize(
    ("below", "expected"),
    [
        (bar("", 100, 40, 50), WARNING),
        (bar("", 7, 0, 8), ERROR),
        (bar("Evaluating:", 100, 0, 50), ERROR),
    ],
    ids=["the same", "another total", "another description"],
)
def test_only_the_same_bar_counts(below, expected):
    assert causes_in(bar("", 100, 0, 40) + AT_TOP + below) == expected


@pytest.mark.parametrize("above", ["", steps(0, 50)])
@pytest.mark.parametrize("death", [AT_TOP, SEGFAULT])
def test_the_scripts_next_program_is_not_the_same_work(above, death):
    report = logdoctor.diagnose(above + death + lines("eval step {n} loss 0.5", 0, 2000))
    assert (report.outcome, report.fails("error")) == ("failed", True)


def test_a_loop_of_no_known_form_counts_if_it_was_there_before():
    form = "embedded document number {n}"
    assert causes_in(lines(form, 0, 500) + CAUGHT + lines(form, 500, 1000)) == WARNING


def test_a_monitor_that_outlives_the_job_is_not_its_loop():
    monitor = "free memory after {n} seconds: plenty"
    log = lines(monitor, 0, 9) + steps(0, 9) + CAUGHT + lines(monitor, 9, 90)
    assert causes_in(log) == ERROR


def test_a_flush_between_a_native_error_and_its_traceback_is_not_survival():
    raised = traceback("jaxlib.xla_extension.XlaRuntimeError: INTERNAL: no BLAS support", "jax")
    assert causes_in(CUBLAS + steps(0, 30) + raised) == [("no-headroom", "error")]


def test_hydra_exits_after_its_traceback():
    log = steps(0, 5) + "Error executing job with overrides: []\n" + CAUGHT + steps(5, 9)
    assert causes_in(log) == ERROR


@pytest.mark.parametrize(("stop", "kind"), [(TIME_LIMIT, "time-limit"), (SCANCEL, "cancelled")])
@pytest.mark.parametrize(("above", "below"), [("", steps(0, 30)), (steps(0, 500), steps(500, 530))])
def test_a_flush_after_a_stop_is_no_new_run(stop, kind, above, below):
    assert logdoctor.diagnose(above + stop + below).ending.kind == kind


def test_a_requeued_job_that_resumes_is_a_new_run():
    report = logdoctor.diagnose(steps(0, 500) + TIME_LIMIT + steps(500, 5000))
    assert (report.ending, report.story[1][:14]) == (None, "An earlier run")


def test_an_upload_that_starts_a_framework_is_no_new_run():
    assert causes_in(START_UP + AT_TOP + START_UP + "Uploading model.pt\n") == ERROR


def test_a_sweep_goes_on_to_its_next_trial():
    log = CAUGHT.replace(TORCH_OOM, "no") + "wandb: Agent Starting Run: abc with config:\n"
    assert logdoctor.diagnose(log).ending is None


@pytest.mark.parametrize(
    "interrupt",
    [
        'CpuCallback error: Traceback (most recent call last):\n  File "a.py", line 1, in f\nKeyboardInterrupt: ',
        "CpuCallback error: KeyboardInterrupt: <EMPTY MESSAGE>",
    ],
)
def test_ctrl_c_in_a_host_callback_is_an_interrupt(interrupt):
    report = logdoctor.diagnose(traceback(f"jax.errors.JaxRuntimeError: INTERNAL: {interrupt}"))
    assert (report.ending.kind, report.fails("warning")) == ("interrupted", False)


@pytest.mark.parametrize(("stop", "kind"), [("", "killed"), (SCANCEL, "cancelled")])
def test_lightnings_exception_for_sigterm_is_the_signal(stop, kind):
    raised = traceback("lightning.pytorch.utilities.exceptions.SIGTERMException", "lightning")
    report = logdoctor.diagnose(steps(0, 9) + raised + stop)
    assert report.ending.kind == kind


def test_repeating_the_logs_first_lines_starts_a_run():
    opening = "Configuration:\nTask: classify\n"
    report = logdoctor.diagnose(opening + AT_TOP + opening + "accuracy: high\n")
    assert (report.ending, report.story[1][:14]) == (None, "An earlier run")


def test_training_after_torchrun_gave_up_is_a_new_run():
    died = "".join(f"[rank0]: {line}\n" for line in AT_TOP.splitlines())
    gave_up = traceback("torch.distributed.elastic.multiprocessing.errors.ChildFailedError: ")
    assert causes_in(steps(0, 9) + died + gave_up) == ERROR
    assert causes_in(steps(0, 9) + died + gave_up + steps(9, 20)) == []


def test_a_bar_that_moves_during_the_grace_period_does_not_outlive_the_stop():
    log = bar("Training:", 900, 0, 40) + TIME_LIMIT + bar("Training:", 900, 40, 60)
    assert causes_in(log) == [("time-limit", "error")]


def test_the_bars_of_a_dead_drivers_workers_are_no_new_run():
    assert causes_in(bar("", 900, 0, 40) + AT_TOP + bar("", 900, 18, 30)) == ERROR


@pytest.mark.parametrize("message", ["Terminated", "Bus error", "Illegal instruction"])
def test_a_shells_signal_message_is_not_joined_to_the_line_above(message):
    above = lines(
        "{n:02}%|##  | {n}/32 [00:33<02:27,  5.69s/it]torch.Size([256, 4096]) batch size 8", 6, 8
    )
    assert logdoctor.diagnose(f"{above}{message}\njob.sh: 9: --x: not found\n").outcome == "failed"


def test_a_survived_error_is_not_the_root_cause():
    report = logdoctor.diagnose(OOM + steps(0, 5000) + TIME_LIMIT)
    assert [severity for _, severity in causes(report)] == ["error", "warning"]
    assert report.root_cause.cause == "time-limit"
    assert [finding.consequences for finding in report.findings] == [
        [],
        ["The job went on after this."],
    ]


def test_ignoring_a_survived_error_does_not_hide_the_ending():
    log = OOM + steps(0, 5000) + TIME_LIMIT
    outlived = logdoctor.diagnose(log).findings[1].cause
    assert causes(logdoctor.diagnose(log, ignore=[outlived])) == [("time-limit", "error")]


def test_a_later_bug_does_not_follow_from_a_survived_error():
    report = logdoctor.diagnose(CUBLAS + steps(0, 5) + traceback("KeyError: 'labels'"))
    assert causes(report) == [("no-headroom", "warning")]
    assert [failure.text for failure in report.unexplained] == ["KeyError: 'labels'"]


def test_a_redrawn_bar_is_no_progress():
    bar = " 40%|████      | 4/10 [00:04<00:06,  1.00it/s]\n"
    assert logdoctor.diagnose(traceback(OOM, "jax") + bar * 5).root_cause.severity == "error"


def test_other_ranks_going_on_do_not_revive_a_dead_one():
    others = "".join(f"[rank0]: {line}\n" for line in steps(0, 5).splitlines())
    report = logdoctor.diagnose(traceback("KeyError: 'x'", prefix="[rank1]: ") + others)
    assert [failure.ranks for failure in report.unexplained] == [[1]]
