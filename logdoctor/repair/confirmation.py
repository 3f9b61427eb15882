"""Check that a trial passed because of its change.

A job that resumes from a checkpoint may pass whatever was changed: each failing run may have moved
it forward, or an earlier trial may have finished it. So the failure must come back without the
change, or else the change must have taken the job much further than any failing run got.
"""

from __future__ import annotations

from collections.abc import Sequence

from logdoctor.repair.change import CannotTry, Change
from logdoctor.repair.suspects import fails_at_import
from logdoctor.repair.trial_result import Trial
from logdoctor.repair.trials import LimitReached, Trials


class Confirmation:
    """Afterwards, `doubt` says why the trial that passed last is not the cure, if it is not."""

    def __init__(self, trials: Trials) -> None:
        self.doubt: str | None = None
        self._trials = trials

    def confirm(self, cure: Trial, failures: Sequence[Trial]) -> Trial | None:
        """Return the cure, an earlier trial that is beyond doubt, or None.

        `failures` are those that the parts of the cure were tried for.
        """
        failures = [failure for failure in failures if not fails_at_import(failure)]
        proven: Trial | None = cure
        for failure in failures:
            proven = proven and self._check_without_change(proven, failure)
        # A job that deletes its checkpoint at the end fails again, even if the change did nothing.
        may_have_advanced = any(failure.steps for failure in failures)
        if proven and may_have_advanced and not self._has_gone_further(proven, proven):
            return self._check_with_change_again(proven)
        return proven

    def _check_without_change(self, cure: Trial, failure: Trial) -> Trial | None:
        if self._last_before_repeat(cure, failure) is cure:
            return cure
        label = self._label(cure, failure)
        check = self._run(failure.change, label)
        proven = self._last_before_repeat(cure, failure)
        if check and proven is not cure:
            result = "no longer fails" if check.has_succeeded else "does not fail in the same way"
            self.doubt = f"the job {result} with {label}"
        if proven:
            return proven
        first = next(filter(self._trials.passes, self._trials.done))
        if check and (self._has_gone_further(check, first) or self._is_earlier_failure(check)):
            return None  # the job gets past this failure without the change too
        return first if self._has_gone_further(first, first) else None

    def _check_with_change_again(self, cure: Trial) -> Trial | None:
        """It takes two runs in a row, since the first may resume from a failed trial."""
        for _ in range(2):
            check = self._run(cure.change, "the passing change again")
            if check is None:
                return None
            if check.why_not_a_cure(self._trials.original):
                self.doubt = "it does not pass every time"
                return None
        return cure

    def _run(self, change: Change, label: str) -> Trial | None:
        try:
            return self._trials.run_again(change, label)
        except LimitReached as limit:
            self.doubt = f"{limit} left no trial to check that"
        except CannotTry as error:
            self.doubt = f"that could not be checked, since {error}"
        return None

    def _last_before_repeat(self, cure: Trial, failure: Trial) -> Trial | None:
        """Return the last passing trial, up to `cure`, after which the failure was seen again."""
        proven = latest = None
        for trial in self._trials.done:
            if self._trials.passes(trial):
                latest = latest if latest is cure else trial
            elif trial.has_failed and _is_repeat_of(trial, failure):
                proven = latest
        return proven

    def _has_gone_further(self, trial: Trial, passed: Trial) -> bool:
        """Compare with every failure: by steps if the job printed them in `passed`, or by time."""
        goal = self._trials.goal(trial.change)
        return trial.steps > goal.steps if passed.steps else trial.seconds > goal.seconds

    def _is_earlier_failure(self, check: Trial) -> bool:
        earlier = (trial for trial in self._trials.done if trial.has_failed and trial is not check)
        return check.has_failed and any(trial.signature == check.signature for trial in earlier)

    def _label(self, cure: Trial, failure: Trial) -> str:
        if failure.change == Change():
            return "no change"
        if cure.change.size and not failure.change.size:
            return "the original size"
        return "only " + ", ".join(failure.change.describe(self._trials.installed))


def _is_repeat_of(trial: Trial, failure: Trial) -> bool:
    has_same_cause = not failure.is_unexplained and trial.cause == failure.cause
    is_same_run = trial.change == failure.change and has_same_cause  # its wording may vary
    return is_same_run or trial.signature == failure.signature
