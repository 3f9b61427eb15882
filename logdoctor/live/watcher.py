"""Following one job: its logs, its GPUs over time, and the report at its end."""

from __future__ import annotations

import contextlib
import functools
import os
import signal
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from logdoctor import events as ev
from logdoctor.environment.devices import is_recent, sign_of_another_machine
from logdoctor.environment.lookup import with_local_host
from logdoctor.environment.model import Machine, Stall, Watch
from logdoctor.environment.probe_journal import read_journal, source_as_of
from logdoctor.errors import LogdoctorError
from logdoctor.live import slurm
from logdoctor.live.activity import JobState, LocalJobState
from logdoctor.live.alerts import Herald, Policy
from logdoctor.live.log import Log
from logdoctor.live.log_writers import FILTERS, REMOTE
from logdoctor.live.processes import Job, python_programs
from logdoctor.live.protocol import Brief, Ending, Result
from logdoctor.live.ranks import with_rank
from logdoctor.live.sampler import Sampler
from logdoctor.live.stalls import Lookout
from logdoctor.options import Options
from logdoctor.parsing.scanner import Scan, Scanner
from logdoctor.report import Report
from logdoctor.sources import scan_bytes

COMPLAINTS = (ev.Traceback, ev.FatalLine)  # which tell of trouble without being a known problem


class Watcher:
    def __init__(self, brief: Brief, job: Job, sampler: Sampler, tell: Callable[..., None]) -> None:
        self._brief = brief
        self._job = job
        self._sampler = sampler
        self._tell = tell
        self._options = Options(**brief.options)
        self._diagnoser = self._options.diagnoser(None if sampler.is_on else self._options.gpu)
        self._programs = {Path(word).name for word in brief.command[:1]}
        self._programs |= {name for _, name in brief.writers}
        self._is_local = self._programs.isdisjoint(REMOTE)
        grammars = self._diagnoser.rules.grammars
        self.logs = [
            Log(Scanner(source, tell, grammars), samples, is_saved=brief.is_saved)
            for source, samples in zip(brief.sources, sampler.waiting, strict=True)
        ]
        policy = Policy(
            stop_on=self._options.causes_to_stop_on,
            site_causes=[rule.cause for rule in self._diagnoser.rules.rules if rule.is_custom],
            stall=self._options.stall,
            only_if_wasteful=self._options.output_format != "text",
            suggests_retry=brief.may_retry,
            redact=self._options.redact,
        )
        state = LocalJobState(job, sampler, brief.folder) if self._is_local else JobState()
        self._herald = Herald(self._preview, self._report_so_far, self._alert, state, policy)
        self._is_stopping = False
        self._lookout = None
        if limit := self._options.stall:
            self._lookout = Lookout(limit, job, sampler, brief.folder, tell)

    def look(self) -> None:
        """At the job so far."""
        if self._brief.is_saved:
            return
        size, wanted = sum(log.size for log in self.logs), self._options.causes_to_stop_on
        is_behind = any(log.is_behind for log in self.logs)
        self._herald.look(size, sum(log.steps.count() for log in self.logs), is_behind=is_behind)
        cause = self._herald.stop_cause
        if self._lookout and self._lookout.has_just_stalled(size):
            launcher = self._lookout.launcher()
            if "stalled" in wanted and not launcher:
                cause = "stalled"
            else:
                self._tell_of_stall(launcher)
        if cause and not self._is_stopping:
            self._is_stopping = True
            self._tell(stop=cause)

    def _preview(self) -> list[Scan]:
        return [log.preview() for log in self.logs]

    def _report_so_far(self, scans: Sequence[Scan], stop_cause: str | None = None) -> Report:
        """With a cause, the report that would follow if the job were now ended for it."""
        status = -signal.SIGTERM if stop_cause else None
        return self._report(scans, Ending(exit_status=status, stopped_for=stop_cause))

    def _tell_of_stall(self, launcher: str | None) -> None:
        """In full, since the job may never end, or be killed together with logdoctor."""
        report = self._report_so_far(self._preview())
        stalled = next((each for each in report.findings if each.cause == "stalled"), None)
        if stalled is None:
            return
        story = ["The job is still running, and logdoctor leaves it so."]
        if launcher:
            story.append(
                f"It may be at work behind {launcher}. To see that, start `logdoctor run` there."
            )
        report = with_rank(report.model_copy(update={"story": story}), os.environ)
        with contextlib.suppress(LogdoctorError):  # the last report will complain
            self._options.save([report])
        if self._options.output_format == "text":
            text = self._options.render([report], self._brief.width, self._brief.colour)
            self._say(text, report=text)
        else:
            self._alert(f"{stalled.title} [stalled]")

    def _alert(self, text: str) -> None:
        self._say(f"logdoctor: {text}\n", alert=text)

    def _say(self, shown: str, **message: str) -> None:
        if self._lookout:
            self._lookout.expect_echo(len(shown.encode()) + 1)  # it may have to end a line first
        self._tell(**message)

    def conclude(self, ending: Ending) -> Result:
        scans = [log.finish() for log in self.logs]
        # Slurm signals one process after another, so the job may be gone before the relay's turn.
        got_sigterm = ending.exit_status in (-signal.SIGTERM, 128 + signal.SIGTERM)
        was_stopped = (ending.was_stopped or got_sigterm) and not ending.stopped_for
        if was_stopped and (state := slurm.why_stopped(os.environ)):
            scans.append(scan_bytes(state.encode(), slurm.SOURCE))
        report = self._report(scans, ending)
        if self._brief.command:
            report = with_rank(report, os.environ)
        if ending.is_shared:  # any line may be the other process's
            findings = [f.model_copy(update={"confidence": "possible"}) for f in report.findings]
            report = report.model_copy(update={"findings": findings})
        options = self._options
        has_news = (report.root_cause or ending.notes) and not ending.is_shared
        # `watch()` learns of an exception, but not of what was given to sys.exit().
        may_be_well = self._brief.command and ending.exit_status is None and not report.unexplained
        is_healthy = (ending.exit_status == 0 or may_be_well) and not (
            has_news or ending.was_stopped
        )
        is_silent = is_healthy and options.output_format == "text"
        complaint = report.error
        try:
            options.save([report])
        except Exception as error:
            complaint = str(error)
        return Result(
            text=""
            if is_silent
            else options.render([report], self._brief.width, self._brief.colour),
            complaint=complaint,
            fails=report.fails(options.fail_on or "never") and not ending.is_shared,
            safe_change={} if ending.is_shared else self._safe_change(report),
        )

    def _safe_change(self, report: Report) -> dict[str, str | None]:
        root = report.root_cause
        first = root.fixes[0] if root and root.severity == "error" and root.fixes else None
        if first is None or first.safety != "safe":
            return {}
        # Redaction may have masked a path among the flags.
        return {} if self._options.redact and "XLA_FLAGS" in first.env else first.env

    def _report(self, scans: Sequence[Scan], ending: Ending) -> Report:
        """Samples are placed by the lines of one log, so that has to be the one with the cause."""
        report = self._report_by(self.logs[0], scans, ending)
        evidence = report.root_cause.evidence if report.root_cause else []
        if evidence and evidence[0].source in self._brief.sources[1:]:
            log = self.logs[self._brief.sources.index(evidence[0].source)]
            return self._report_by(log, scans, ending)
        return report

    def _report_by(self, log: Log, scans: Sequence[Scan], ending: Ending) -> Report:
        main, *others = scans
        scans = [*(scan for scan in others if _tells_of_trouble(scan, ending)), main]
        if not _tells_of_trouble(main, ending):
            scans.reverse()  # the exit status is taken to follow the last log
        events = [event for scan in scans for event in scan.events]
        machine = self._diagnoser.machine
        busiest = max(self.logs, key=lambda each: each.steps.count())
        watch = Watch(
            exit_status=ending.exit_status,
            python_programs=python_programs(self._brief.command),
            oom_kills=ending.oom_kills,
            was_stopped=ending.was_stopped,
            stopped_for=ending.stopped_for,
            stall=self._stall(ending),
            steps=busiest.steps.count(),
        )
        notes = [*ending.notes, *(note for each in self.logs for note in each.notes())]
        if self._sampler.is_on:
            live = with_local_host(self._sampler.state)
            doubt = None if self._options.gpu else self._reason_to_leave_gpus_out(events, live)
            if doubt is None:
                machine = live
                samples = {
                    "before_launch": self._sampler.before_launch,
                    "gpu_samples": tuple(log.timeline.gpu_samples),
                    "memory_samples": tuple(busiest.timeline.memory_samples),
                }
                watch = watch.model_copy(update=samples)
            elif live.gpus and any(event.is_problem for event in events):
                notes.append(f"This machine's GPUs were left out: {doubt}. `--gpu live` uses them.")
        if self._is_local:
            machine = machine.model_copy(update=self._job.facts())
        source_of = functools.partial(source_as_of, self._brief.started)
        if self._brief.folder and (probed := read_journal(self._brief.folder, source_of)):
            machine, watch = probed.added_to(machine, watch)
        machine = machine.model_copy(update={"notes": (*notes, *machine.notes)})
        return replace(self._diagnoser, machine=machine).report(scans, watch)

    def _stall(self, ending: Ending) -> Stall | None:
        """What a job prints as it is being stopped does not show that it went on."""
        stall = self._lookout.stall if self._lookout else None
        if stall and ending.stopped_for == "stalled":
            return stall._replace(has_ended=False)
        return stall

    def _reason_to_leave_gpus_out(self, events: Sequence[ev.Event], live: Machine) -> str | None:
        if not self._is_local:
            return f"the log comes through {min(self._programs & REMOTE)}"
        recent = is_recent(events, self._brief.started)
        if recent is False:
            return "the log's times are old"
        if not recent and self._programs <= FILTERS:
            return "the log does not come from a running job"
        return sign_of_another_machine(events, live)


def _tells_of_trouble(scan: Scan, ending: Ending) -> bool:
    """An ordinary stdout is left out of the report."""
    complaints = (*COMPLAINTS, ev.LastWords) if ending.exit_status else COMPLAINTS
    has_trouble = any(event.is_problem or isinstance(event, complaints) for event in scan.events)
    return has_trouble or scan.source == slurm.SOURCE
