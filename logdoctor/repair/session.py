"""`logdoctor fix` from start to end: run the job, search for a cure, and offer to apply it."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from logdoctor.errors import LogdoctorError
from logdoctor.history import store
from logdoctor.history.code import key_of
from logdoctor.history.record import RunRecord
from logdoctor.history.recorder import NOT_A_RUN
from logdoctor.options import Options, width_and_colour
from logdoctor.phrases import shortened
from logdoctor.repair.apply import apply_cure
from logdoctor.repair.change import CannotTry, Change, short_path
from logdoctor.repair.cleanup import Workspace, open_workspace
from logdoctor.repair.console import Console
from logdoctor.repair.cure import cure_lines, cure_of
from logdoctor.repair.journal import Journal
from logdoctor.repair.runner import Goal, Runner
from logdoctor.repair.search import Search
from logdoctor.repair.sharing import may_change
from logdoctor.repair.trial_result import Trial
from logdoctor.repair.trials import PackageTools, Trials
from logdoctor.report import Cure, FixDocument

EXIT_INTERRUPTED = 130
MAX_FIX_TEXT_LENGTH = 100
LOCK_FILES = ("uv.lock", "poetry.lock", "pdm.lock", "pixi.lock", "Pipfile.lock")


@dataclass
class Session:
    command: Sequence[str]
    options: Options
    console: Console
    max_trials: int
    max_time_s: float
    _is_applied: bool = False
    _journal: Journal | None = None

    def run(self) -> int:
        """Return the exit status."""
        try:
            with open_workspace(self.console.say) as workspace:
                self._journal = workspace.journal
                return self._run(workspace)
        except KeyboardInterrupt:
            self.console.say(f"Interrupted. {self._state_of_files}")
            return EXIT_INTERRUPTED
        except (CannotTry, LogdoctorError, OSError) as error:
            self.console.say(f"logdoctor: {error}\n{self._state_of_files}")
            return 2

    @property
    def _state_of_files(self) -> str:
        if self._journal and self._journal.has_pending:
            return "Some files could not be restored. `logdoctor fix --undo` tries again."
        if self._journal and self._journal.may_have_left_edit:
            return "Check that file for the trial's edit. logdoctor has changed nothing else."
        return "The cure is applied." if self._is_applied else "logdoctor has changed nothing."

    def _run(self, workspace: Workspace) -> int:
        say = self.console.say
        say("Running the job. If it fails, each trial runs it again, with its side effects.")
        runner = Runner(workspace, self.command, self._run_options())
        original = runner.run(Change(), self.command, os.environ, Goal(), is_first_run=True)
        self._save_report(original, None)
        if original.has_succeeded:
            say("The job passes as it is.")
            self._save_as_good_run(original.run, Change())
            return 0
        say(f"\nThe job fails: {original.failure}")
        limits = self.max_trials, self.max_time_s
        trials = Trials(self.command, original, runner, workspace, self.console, *limits)
        search = Search(trials)
        cure = search.find_cure()
        if cure is None:
            self._give_up(trials, search)
            return 1
        if cure.change == Change():
            say("The job passed with no change, so its failure comes and goes.")
            return 0
        if search.doubt:
            say(search.doubt)
        if cure.change.packages:
            cure = _in_real_environment(cure, trials.tools())
        self._save_report(original, cure_of(trials, cure.change))
        say("\n".join(["", "This cures the job:", *cure_lines(trials, cure.change)]))
        if cure.change.packages and not may_change(trials.tools().environment.site, self.console):
            say("Nothing was changed. Run the command above when they have ended.")
            return 1 if self.console.agrees else 0
        self._offer(trials, cure)
        return 0

    def _give_up(self, trials: Trials, search: Search) -> None:
        say = self.console.say
        say("\n" + self.options.render([trials.original.report], *width_and_colour(sys.stderr)))
        for text, reason in search.untested.items():
            say(f"Untested: {shortened(text, MAX_FIX_TEXT_LENGTH)}\n  Reason: {reason}.")
        if search.doubt:
            say(search.doubt)
        tried = f"{trials.count} trial{'' if trials.count == 1 else 's'}"
        result = "proven" if search.doubt else "found"
        limit = f", the limit of {search.limit}" if search.limit else ""
        say(f"No cure was {result} in {tried}{limit}. {self._state_of_files}")

    def _offer(self, trials: Trials, cure: Trial) -> None:
        say, change = self.console.say, cure.change
        targets = list(map(short_path, change.sources))
        if change.packages:
            targets.append(short_path(trials.tools().environment.prefix))
        if targets and self.console.confirm(f"Apply this to {' and '.join(targets)}?"):
            apply_cure(trials, change)
            self._is_applied = True
            say("Applied. `logdoctor fix --undo` reverts it.")
            lock = next((name for name in LOCK_FILES if Path(name).exists()), None)
            if lock and change.packages:
                say(f"Pin these versions in the project too, or syncing {lock} takes them back.")
        elif targets:
            say("Nothing was changed." + ("" if self.console.will_ask else " --yes applies it."))
        if change.env or change.size:
            changed = {"variables": change.env, "argument": change.size}
            parts = [name for name, value in changed.items() if value]
            say(f"Set the {' and the '.join(parts)} yourself, where you start the job.")
        if self._is_applied or not targets:
            self._save_as_good_run(cure.run, change)

    def _save_as_good_run(self, run: RunRecord, change: Change) -> None:
        command = change.size.put_into(self.command) if change.size else self.command
        if self.options.history and store.is_enabled(os.environ) and NOT_A_RUN.isdisjoint(command):
            store.save(key_of(command), run)

    def _run_options(self) -> list[str]:
        return [
            *(f"--rules={folder}" for folder in self.options.rules),
            *(f"--ignore={cause}" for cause in self.options.ignore),
            "--history" if self.options.history else "--no-history",
        ]

    def _save_report(self, original: Trial, cure: Cure | None) -> None:
        if self.options.report_file:
            document = FixDocument.model_validate({"reports": [original.report], "cure": cure})
            text = document.model_dump_json(indent=2) + "\n"
            try:
                Path(self.options.report_file).write_text(text, encoding="utf-8")
            except OSError as error:  # the search is still worth finishing
                self.console.say(f"logdoctor: {self.options.report_file}: {error.strerror}")


def _in_real_environment(cure: Trial, tools: PackageTools) -> Trial:
    """Return the trial with the real environment's paths in place of the throwaway one's."""
    variables = tools.sandbox.with_real_values(cure.run.variables) | {"LD_LIBRARY_PATH": None}
    update = {"interpreter": tools.environment.python, "variables": variables}
    change = tools.sandbox.with_real_paths(cure.change)
    return replace(cure, change=change, run=cure.run.model_copy(update=update))
