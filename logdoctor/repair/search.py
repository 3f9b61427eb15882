"""Choose what to try: the report's fixes, a smaller size, and then packages by date."""

from __future__ import annotations

import contextlib
from dataclasses import replace

from logdoctor.history.restore import ACTION as RESTORE_ACTION
from logdoctor.repair.candidates import NEEDS_TRUST, is_candidate, with_fix
from logdoctor.repair.change import CannotTry, Change
from logdoctor.repair.dates import DateSearch
from logdoctor.repair.reduction import reduce_packages
from logdoctor.repair.runner import Trial
from logdoctor.repair.sizes import next_size, size_argument
from logdoctor.repair.suspects import is_deterministic, suspicion_of
from logdoctor.repair.trials import LimitReached, Trials
from logdoctor.repair.variables import job_variables
from logdoctor.report import Fix

MAX_CHAIN = 6  # errors in a row, each uncovered by the fix for the one before
MAX_CHAIN_AFTER_DATE = 1
# Package fixes can lead from one error to another for long, where a date cures them all at once.
MAX_PACKAGE_TRIALS_BEFORE_DATES = 6


class Search:
    def __init__(self, trials: Trials) -> None:
        self.untested: dict[str, str] = {}  # why, by the fix's text
        self.limit: str | None = None  # the one that ended the search
        self.doubt: str | None = None  # why a later trial that passed is not the cure
        self._trials = trials
        self._failures = [trials.original]  # one of each kind
        self._package_trials_left = MAX_PACKAGE_TRIALS_BEFORE_DATES
        # The failure that should come back without the cure, unless the job resumes past it.
        self._baseline = trials.original

    def find_cure(self) -> Trial | None:
        """Return a trial that passed. Its change is empty if the failure did not come back."""
        original = self._trials.original
        try:
            cure = self._repeat(original) or self._follow(original, MAX_CHAIN) or self._by_date()
        except LimitReached as limit:
            self.limit = str(limit)
            return None
        return cure and self._confirmed(cure)

    def _confirmed(self, cure: Trial) -> Trial:
        """Once a trial has passed, later ones may pass only by resuming from what it saved."""
        trials, baseline = self._trials, self._baseline
        if is_deterministic(baseline) or trials.last_proven(baseline) is cure:
            return cure
        label = "no change" if baseline is trials.original else "the original size"
        try:
            trials.run_again(baseline.change, label)
            reason = f"the job no longer fails with {label}"
        except LimitReached as limit:
            reason = f"{limit} left no trial to check that"
        except CannotTry as error:
            reason = f"that could not be checked, since {error}"
        proven = trials.last_proven(baseline)
        if proven is not cure:
            self.doubt = f"The later trials may have resumed from a checkpoint: {reason}."
        return proven

    def _repeat(self, failure: Trial) -> Trial | None:
        """If a failure comes and goes, whatever is tried first would seem to cure it."""
        suspicion = suspicion_of(failure, self._trials.command)
        has_candidates = suspicion or any(map(is_candidate, _fixes_of(failure)))
        has_size = _is_too_large(failure) and size_argument(self._trials.command)
        if is_deterministic(failure) or not (has_candidates or has_size):
            return None
        trial = self._trials.run_again(Change(), "no change")
        return trial if self._trials.passes(trial) else None

    def _follow(self, failure: Trial, chain_left: int) -> Trial | None:
        """Try each fix for a failure. If one leads to another error, go on from there."""
        for fix in filter(is_candidate, _fixes_of(failure)):
            trial = self._try_fix(failure, fix)
            cure = trial and self._cure_from(trial, chain_left - 1)
            if cure and fix.action == RESTORE_ACTION and cure.change.packages:
                return reduce_packages(self._trials, cure)
            if cure:
                return cure
        return self._lower_size(failure, chain_left) if _is_too_large(failure) else None

    def _cure_from(self, trial: Trial, chain_left: int) -> Trial | None:
        if self._trials.passes(trial):
            return trial
        is_new = all(trial.signature != failure.signature for failure in self._failures)
        if not is_new or chain_left < 1 or trial.stopped_for:
            return None
        self._failures.append(trial)
        return self._follow(trial, chain_left)

    def _try_fix(self, failure: Trial, fix: Fix) -> Trial | None:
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

    def _lower_size(self, failure: Trial, chain_left: int) -> Trial | None:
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
                if best is None and not _is_too_large(trial):  # it fits, but may fail otherwise
                    trial = self._cure_from(trial, chain_left - 1) or trial
                if self._trials.passes(trial):
                    best, fits, base = trial, value, replace(trial.change, size=None)
                else:
                    too_large.append(value)
        if best and is_deterministic(self._baseline):
            self._baseline = failure  # a checkpoint cannot hide an import error, but can hide this
        return best

    def _by_date(self) -> Trial | None:
        """Start from the job as it is, or from an error that a variable or an edit uncovered."""
        for failure in [failure for failure in self._failures if not failure.change.packages]:
            suspicion = suspicion_of(failure, self._trials.command)
            # An older release may only lack the security check that stopped the job.
            if suspicion is None or any(NEEDS_TRUST.search(fix.text) for fix in _fixes_of(failure)):
                continue
            try:
                for trial in DateSearch(self._trials, failure, suspicion).trials():
                    self._package_trials_left = 1
                    if cure := self._cure_from(trial, MAX_CHAIN_AFTER_DATE):
                        return reduce_packages(self._trials, cure)
            except CannotTry as error:
                self.untested.setdefault("Other releases of the packages.", str(error))
        return None


def _fixes_of(trial: Trial) -> list[Fix]:
    """A warning about a setting may be behind a failure that no rule explains."""
    findings = trial.report.findings
    fixes = [fix for finding in findings if finding.severity == "error" for fix in finding.fixes]
    if trial.is_unexplained:
        others = (fix for f in findings if f.severity == "warning" for fix in f.fixes)
        fixes += [fix for fix in others if fix.edits or fix.changes_variables]
    return fixes


def _is_too_large(trial: Trial) -> bool:
    return any(fix.action == "reduce-workload" for fix in _fixes_of(trial))
