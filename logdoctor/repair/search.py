"""Search for a change that makes a failing job pass.

It tries the report's fixes, then a smaller batch or other size, then packages as of other dates.
"""

from __future__ import annotations

import contextlib
from dataclasses import replace

from logdoctor.history.restore import ACTION as RESTORE_ACTION
from logdoctor.repair.candidates import NEEDS_TRUST, is_candidate, with_fix
from logdoctor.repair.change import CannotTry, Change
from logdoctor.repair.confirmation import Confirmation
from logdoctor.repair.dates import DateSearch
from logdoctor.repair.reduction import reduce_packages
from logdoctor.repair.sizes import REDUCE_ACTION, next_size, size_argument
from logdoctor.repair.suspects import fails_at_start, suspicion_of
from logdoctor.repair.trial_result import Trial
from logdoctor.repair.trials import LimitReached, Trials
from logdoctor.repair.variables import job_variables
from logdoctor.report import Fix

MAX_CHAINED_FIXES = 6  # each is for an error that the one before uncovered
MAX_CHAINED_FIXES_AFTER_DATE = 1
# Fixing packages one error at a time can take many trials. An older date may fix all at once.
MAX_PACKAGE_TRIALS_BEFORE_DATES = 6


class Search:
    """One search. Afterwards, its public attributes say what it could not test or prove."""

    def __init__(self, trials: Trials) -> None:
        self.untested: dict[str, str] = {}  # why, by the fix's text
        self.limit: str | None = None  # the one that ended the search
        self.doubt: str | None = None  # why a trial that passed is not the cure
        self._trials = trials
        self._failures = [trials.original]  # one of each kind
        self._package_trials_left = MAX_PACKAGE_TRIALS_BEFORE_DATES
        self._cured: list[Trial] = []  # the failures that the parts of the cure were tried for

    def find_cure(self) -> Trial | None:
        """Return a trial that passed. Its change is empty if the failure did not come back."""
        original = self._trials.original
        try:
            cure = (
                self._rerun_unchanged(original)
                or self._try_fixes(original, MAX_CHAINED_FIXES)
                or self._try_package_dates()
            )
        except LimitReached as limit:
            self.limit = str(limit)
            return None
        return self._confirm(cure) if cure and cure.change != Change() else cure

    def _confirm(self, cure: Trial) -> Trial | None:
        confirmation = Confirmation(self._trials)
        proven = confirmation.confirm(cure, self._cured)
        if proven is None:
            change = ", ".join(cure.change.describe(self._trials.installed))
            self.doubt = (
                f"The job passed with {change}, but it may only have resumed from a checkpoint: "
                f"{confirmation.doubt}.\n"
                "To test that change, run the job with it and an empty checkpoint folder."
            )
        elif proven is not cure:
            self.doubt = (
                f"The later trials may have resumed from a checkpoint: {confirmation.doubt}."
            )
        return proven

    def _rerun_unchanged(self, failure: Trial) -> Trial | None:
        """Run the job again as it is, and return that trial if it passes.

        Without this, whatever is tried first would seem to cure an intermittent failure.
        """
        suspicion = suspicion_of(failure, self._trials.command)
        has_candidates = suspicion or any(map(is_candidate, _fixes_of(failure)))
        has_size = _needs_smaller_size(failure) and size_argument(self._trials.command)
        if fails_at_start(failure) or not (has_candidates or has_size):
            return None
        trial = self._trials.run_again(Change(), "no change")
        return trial if self._trials.passes(trial) else None

    def _try_fixes(self, failure: Trial, fixes_left: int) -> Trial | None:
        """Try each fix for a failure. If one leads to another error, go on from there."""
        for fix in filter(is_candidate, _fixes_of(failure)):
            trial = self._try_fix(failure, fix)
            cure = trial and self._accept_or_fix_next_error(trial, fixes_left - 1)
            if cure:
                self._cured.append(failure)
                is_reducible = fix.action == RESTORE_ACTION and cure.change.packages
                return reduce_packages(self._trials, cure) if is_reducible else cure
        if _needs_smaller_size(failure):
            return self._try_smaller_sizes(failure, fixes_left)
        return None

    def _accept_or_fix_next_error(self, trial: Trial, fixes_left: int) -> Trial | None:
        """Return the trial if it passes. If it has a new error, return a cure for that too."""
        if self._trials.passes(trial):
            return trial
        is_new = all(trial.signature != failure.signature for failure in self._failures)
        if not is_new or fixes_left < 1 or trial.stopped_for:
            return None
        self._failures.append(trial)
        return self._try_fixes(trial, fixes_left)

    def _try_fix(self, failure: Trial, fix: Fix) -> Trial | None:
        """Add the fix to the failure's change and run that. Return None if it was not run."""
        self._trials.check_limits()
        base = failure.change
        if fix.action == RESTORE_ACTION and base != Change():
            return None  # it would only take back what is being tried
        try:
            job_env = job_variables(self._trials.command)
            change = with_fix(base, fix, job_env, lambda: self._trials.tools().resolver)
            if self._trials.earlier(change):
                return None
            if change.packages != base.packages and base.packages:
                self._package_trials_left -= 1
                if self._package_trials_left < 0:
                    return None
            return self._trials.run(change, since=base)
        except CannotTry as error:
            self.untested.setdefault(fix.text, str(error))
            return None

    def _try_smaller_sizes(self, failure: Trial, fixes_left: int) -> Trial | None:
        """Return the trial with the largest size that passes."""
        size = size_argument(self._trials.command)
        if size is None or failure.change.size:
            return None
        too_large, base = [size.original], failure.change
        best: Trial | None = None
        fits: int | None = None
        with contextlib.suppress(CannotTry):
            while value := next_size(fits, too_large):
                try:
                    trial = self._trials.run(
                        replace(base, size=size._replace(value=value)), since=base
                    )
                except LimitReached:
                    if best is None:
                        raise
                    break
                # The first size that fits may uncover another error.
                if best is None and not _needs_smaller_size(trial):
                    trial = self._accept_or_fix_next_error(trial, fixes_left - 1) or trial
                if self._trials.passes(trial):
                    best, fits, base = trial, value, replace(trial.change, size=None)
                else:
                    too_large.append(value)
        if best:
            self._cured.append(failure)
        return best

    def _try_package_dates(self) -> Trial | None:
        """Try packages as of other dates, for each failure seen with the installed packages."""
        for failure in [failure for failure in self._failures if not failure.change.packages]:
            suspicion = suspicion_of(failure, self._trials.command)
            # An older release may only lack the security check that stopped the job.
            if suspicion is None or any(NEEDS_TRUST.search(fix.text) for fix in _fixes_of(failure)):
                continue
            try:
                for trial in DateSearch(self._trials, failure, suspicion).trials():
                    self._package_trials_left = 1
                    if cure := self._accept_or_fix_next_error(trial, MAX_CHAINED_FIXES_AFTER_DATE):
                        self._cured.append(failure)
                        return reduce_packages(self._trials, cure)
            except CannotTry as error:
                self.untested.setdefault("Other releases of the packages.", str(error))
        return None


def _fixes_of(trial: Trial) -> list[Fix]:
    """Return the errors' fixes. If no rule explains the failure, add those of the warnings."""
    findings = trial.report.findings
    fixes = [fix for finding in findings if finding.severity == "error" for fix in finding.fixes]
    if trial.is_unexplained:
        warnings = [finding for finding in findings if finding.severity == "warning"]
        others = (fix for warning in warnings for fix in warning.fixes)
        fixes += [fix for fix in others if fix.edits or fix.changes_variables]
    return fixes


def _needs_smaller_size(trial: Trial) -> bool:
    return any(fix.action == REDUCE_ACTION for fix in _fixes_of(trial))
