"""Run the job once, under `logdoctor run`, and stop it when it has got far enough."""

from __future__ import annotations

import contextlib
import math
import os
import selectors
import signal
import stat
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from logdoctor.errors import LogdoctorError
from logdoctor.history.record import TrialRecord
from logdoctor.live.process_tree import terminate, with_descendants
from logdoctor.live.signals import INTERRUPT_SIGNALS, STOP_SIGNALS
from logdoctor.live.stdin_replay import JobInputs
from logdoctor.parsing.loops import StepCounter
from logdoctor.repair.change import Change
from logdoctor.repair.cleanup import Workspace, signals_forwarded
from logdoctor.repair.output_tail import OutputTail
from logdoctor.repair.trial_result import Stop, Trial
from logdoctor.report import Document

# The path is set first, so that a module in the job's folder cannot shadow one of ours.
RUN_SOURCE = "import sys; sys.path[:] = {!a}; from logdoctor.cli.entry import main; main()"
POLL_INTERVAL_S = 0.1
READ_BYTES = 1 << 20
DRAIN_S = 1.0
# A job is past a failure at twice its steps and twice its time, and then these margins.
MARGIN_STEPS, MARGIN_S = 20, 15.0


class Goal(NamedTuple):
    """How far a job must get before it may be stopped."""

    steps: float = math.inf
    seconds: float = math.inf

    @classmethod
    def beyond(cls, steps: float, seconds: float) -> Goal:
        return cls(2 * steps + MARGIN_STEPS, 2 * seconds + MARGIN_S)


class Runner:
    """`run_options` are options of `logdoctor run`."""

    def __init__(
        self, workspace: Workspace, command: Sequence[str], run_options: Sequence[str]
    ) -> None:
        self._workspace = workspace
        self._report_file = workspace.scratch / "report.json"
        self._record_file = workspace.scratch / "trial.json"
        self._run_command = [
            *(sys.executable, "-c", RUN_SOURCE.format(sys.path)),
            *("run", *run_options, "--stop-on=cpu-fallback"),
            *(f"--report={self._report_file}", f"--trial-file={self._record_file}", "--"),
        ]
        _detach_interactive_input()
        self._inputs = JobInputs(command)

    def rewind_input(self) -> None:
        """Raise `LogdoctorError` unless the next run will get the same input as the first."""
        if problem := self._inputs.rewind():
            raise LogdoctorError(f"the job cannot be run again: {problem}")

    def run(
        self,
        change: Change,
        command: Sequence[str],
        env: Mapping[str, str],
        goal: Goal,
        deadline: float = math.inf,
        *,
        is_first_run: bool = False,
    ) -> Trial:
        """Run the job. Only the first run shows its output and gets the user's signals."""
        self._report_file.unlink(missing_ok=True)
        self._record_file.unlink(missing_ok=True)
        started = time.monotonic()
        start = self._workspace.process(
            [*self._run_command, *command],
            env={"PYTHONUNBUFFERED": "1", **env},  # or steps would show too late
            close_fds=False,  # the job may have been given some, as with `<(...)`
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        forwarded = STOP_SIGNALS if is_first_run else ()
        tails = {1: OutputTail(), 2: OutputTail()}
        with start as process, signals_forwarded(process.pid, forwarded) as received:
            steps, stopped_for = _read_until_end(
                process, tails, goal, deadline, shows_output=is_first_run
            )
        # A job may outlive a signal such as SIGUSR1, and go on to succeed.
        if received and (process.returncode != 0 or not received.isdisjoint(INTERRUPT_SIGNALS)):
            raise KeyboardInterrupt
        if process.returncode != 0 or not is_first_run:
            with contextlib.suppress(OSError):  # its leftover workers would hold the GPU
                os.killpg(process.pid, signal.SIGTERM)
        seconds = time.monotonic() - started
        try:
            report = Document.model_validate_json(self._report_file.read_bytes()).reports[0]
            record = TrialRecord.model_validate_json(self._record_file.read_bytes())
        except (OSError, ValueError) as error:
            raise LogdoctorError(
                f"the job ended with status {process.returncode}, and left no report. "
                "It may not have started, or the disk may be full"
            ) from error
        return Trial(
            change,
            report,
            record.run,
            record.held_gpu,
            process.returncode,
            seconds,
            steps,
            stopped_for,
            last_traceback=tails[2].last_traceback() or tails[1].last_traceback(),
        )


def _read_until_end(
    process: subprocess.Popen[bytes],
    tails: Mapping[int, OutputTail],
    goal: Goal,
    deadline: float,
    *,
    shows_output: bool,
) -> tuple[int, Stop | None]:
    """Read the output until the job ends. Return its steps, and why it was stopped, if it was."""
    assert process.stdout and process.stderr
    counters = {1: StepCounter(), 2: StepCounter()}
    far_enough_at = time.monotonic() + goal.seconds
    steps = 0
    stopped_for: Stop | None = None
    stopper = threading.Thread(target=_stop, args=(process,), daemon=True)
    read_until = math.inf
    with selectors.DefaultSelector() as selector:
        selector.register(process.stdout, selectors.EVENT_READ, 1)
        selector.register(process.stderr, selectors.EVENT_READ, 2)
        while time.monotonic() < read_until:
            has_ended, ready = process.poll() is not None, selector.select(POLL_INTERVAL_S)
            if has_ended:  # a process that the job left behind may go on writing
                read_until = min(read_until, time.monotonic() + DRAIN_S) if ready else 0
            for key, _ in ready:
                data = os.read(key.fd, READ_BYTES)
                if not data:
                    selector.unregister(key.fileobj)
                counters[key.data].feed(data)
                tails[key.data].feed(data)
                if shows_output:
                    _copy(data, key.data)
            before, steps = steps, max(counter.count() for counter in counters.values())
            if stopped_for is None and process.poll() is None:
                now = time.monotonic()
                if steps > max(before, goal.steps) and now > far_enough_at:
                    stopped_for = "progress"
                elif now > deadline:
                    stopped_for = "time"
                if stopped_for:
                    stopper.start()
    if stopped_for:
        stopper.join()
    return steps, stopped_for


def _stop(process: subprocess.Popen[bytes]) -> None:
    """End the job. `logdoctor run` gets only SIGTERM, since it has yet to write the report."""
    job = with_descendants(process.pid)[1:]
    process.terminate()
    terminate(job)


def _copy(data: bytes, descriptor: int) -> None:
    with contextlib.suppress(OSError):
        while data:
            data = data[os.write(descriptor, data) :]


def _detach_interactive_input() -> None:
    """A trial's output is hidden, so it must not wait for an answer."""
    with contextlib.suppress(OSError), Path(os.devnull).open("rb") as empty:
        if os.isatty(0) or stat.S_ISSOCK(os.fstat(0).st_mode):
            os.dup2(empty.fileno(), 0)
