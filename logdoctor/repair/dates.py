"""Search by date for a set of packages that works. It needs no rule for the error."""

from __future__ import annotations

import contextlib
import datetime
import itertools
from collections.abc import Iterator
from dataclasses import replace

from logdoctor.data.releases import GPU_PACKAGE, is_stack_package
from logdoctor.repair.installer import NoSolution
from logdoctor.repair.resolver import Request
from logdoctor.repair.suspects import Suspicion
from logdoctor.repair.trial_result import Trial
from logdoctor.repair.trials import Trials

MONTH = datetime.timedelta(days=30)
TIME_FOR_BUGFIXES = datetime.timedelta(days=14)  # in the dependencies of a new release
MAX_LIBRARY_DATES = 2
MONTHS_BACK = (6, 12, 18, 24, 36, 48)
MONTHS_BACK_IF_WEAK = (12, 24, 36)
MAX_TRIALS_IF_WEAK = 4
MONTHS_LATER = (0, 2, 4, 6, 9, 12, 18)  # if nothing can be installed as of a date
BISECTIONS = 3


class DateSearch:
    """Moves only the packages that the failure involves, and those that they depend on."""

    def __init__(self, trials: Trials, failure: Trial, suspicion: Suspicion) -> None:
        self._trials = trials
        self._failure = failure
        self._is_strong = suspicion.is_strong
        self._environment = trials.tools().environment
        self._resolver = trials.tools().resolver
        self._packages = self._environment.packages_after(failure.change.packages)
        self._suspects = [n for n in suspicion.packages(self._environment) if n in self._packages]
        self._roots = list(dict.fromkeys([*self._suspects, *self._framework_parts()]))
        dates = {
            name: self._resolver.release_date(name, self._packages[name].version)
            for name in self._with_dependencies(self._roots)
        }
        self._dates = {name: date for name, date in dates.items() if date}
        self._has_same_error: dict[datetime.date, bool] = {}

    def trials(self) -> Iterator[Trial]:
        """Run one trial after another, the likeliest first."""
        if not self._suspects:
            return iter(())
        trials = filter(None, itertools.chain(self._earlier(), self._later()))
        return trials if self._is_strong else itertools.islice(trials, MAX_TRIALS_IF_WEAK)

    def _earlier(self) -> Iterator[Trial | None]:
        if not self._dates:
            return
        newest = max(self._dates.values())
        # A library most likely works with the dependencies of its own time.
        own = sorted({self._dates[name] for name in self._suspects if name in self._dates})
        for date in own[: MAX_LIBRARY_DATES if self._is_strong else 1]:
            if date + 2 * MONTH < newest:
                yield self._try_near(date + TIME_FOR_BUGFIXES, newest)
        start = own[-1] if own else newest
        for months in MONTHS_BACK if self._is_strong else MONTHS_BACK_IF_WEAK:
            yield self._try_near(start - months * MONTH, newest)
        # The set that works may lie between a date with this error and one with another.
        for _ in range(BISECTIONS):
            too_new = min((d for d, same in self._has_same_error.items() if same), default=newest)
            if older := [date for date in self._has_same_error if date < too_new]:
                too_old = max(older)
                yield self._try_near(too_old + (too_new - too_old) / 2, too_new)

    def _later(self) -> Iterator[Trial | None]:
        """Upgrade the oldest library, and then everything that is involved."""
        oldest = min(self._suspects, key=lambda name: self._dates.get(name, datetime.date.max))
        for names in ([oldest], self._roots):
            with contextlib.suppress(NoSolution):
                yield self._try(Request(names, as_if_not_installed=names), None)

    def _try_near(self, wanted: datetime.date, before: datetime.date) -> Trial | None:
        for date in (wanted + months * MONTH for months in MONTHS_LATER):
            if date >= before or any(abs(date - tried) < MONTH for tried in self._has_same_error):
                return None
            newer = [name for name, released in self._dates.items() if released > date]
            required = [*self._suspects[:1], *filter(is_stack_package, self._roots)]
            optional = [name for name in self._roots if name not in required]
            request = Request(required, [f"--exclude-newer={date}"], optional, newer)
            with contextlib.suppress(NoSolution):
                trial = self._try(request, f"packages as of {date}")
                self._has_same_error[date] = not trial or trial.signature == self._failure.signature
                return trial
        return None

    def _try(self, request: Request, label: str | None) -> Trial | None:
        self._trials.check_limits()
        base = self._failure.change
        change = replace(base, packages=self._resolver.resolve(base.packages, request))
        # On weak evidence, gigabytes of CUDA libraries are not worth downloading.
        is_costly = not self._is_strong and any(map(GPU_PACKAGE.fullmatch, change.packages))
        if is_costly or self._trials.earlier(change):
            return None
        return self._trials.run(change, label, since=base)

    def _framework_parts(self) -> list[str]:
        """A framework does not always declare its other parts, as old JAX does not jaxlib."""
        involved = self._with_dependencies(self._suspects)
        return [name for name in self._packages if "jax" in involved and is_part_of_jax(name)]

    def _with_dependencies(self, names: list[str]) -> list[str]:
        found = list(names)
        for name in found:  # the list grows
            for requirement in self._environment.requirements_of(self._packages[name]):
                if requirement.name in self._packages and requirement.name not in found:
                    found.append(requirement.name)
        return found


def is_part_of_jax(package: str) -> bool:
    return package.startswith("jax") and is_stack_package(package)
