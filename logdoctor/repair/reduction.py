"""Reduce a set of package changes that works to the fewest that still do."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Sequence
from dataclasses import replace

from logdoctor.data.releases import CORE_DEPENDENCIES, is_stack_package
from logdoctor.repair.change import CannotTry, PackageChanges
from logdoctor.repair.dates import is_part_of_jax
from logdoctor.repair.environment import Environment
from logdoctor.repair.suspects import suspicion_of
from logdoctor.repair.trial_result import Trial
from logdoctor.repair.trials import LimitReached, Trials

MAX_TRIALS = 10


def reduce_packages(trials: Trials, cure: Trial) -> Trial:
    """Return the smallest change that was seen to pass, which may be `cure` itself.

    It tries the likeliest 1, 2, 4, ... packages until they pass, then leaves out each in turn.
    """
    environment = trials.tools().environment
    working = cure.change.packages
    kept = _likeliest_first(trials, working)
    last_trial = trials.count + MAX_TRIALS

    def passes_with(names: Sequence[str]) -> bool:
        nonlocal cure
        packages = _with_required(environment, working, names)
        if len(packages) >= len(cure.change.packages) or trials.count >= last_trial:
            return False
        trial = trials.run(replace(cure.change, packages=packages))
        cure = trial if trials.passes(trial) else cure
        return cure is trial

    with contextlib.suppress(CannotTry, LimitReached):
        count = 1
        while count < len(kept) and not passes_with(kept[:count]):
            count *= 2
        kept = kept[:count]
        for name in list(kept):
            rest = [other for other in kept if other != name]
            if rest and passes_with(rest):
                kept = rest
    return cure


def _likeliest_first(trials: Trials, changes: PackageChanges) -> list[str]:
    environment, failure = trials.tools().environment, trials.original
    suspicion = suspicion_of(failure, trials.command)
    suspects = suspicion.packages(environment) if suspicion else []
    message = failure.report.ending.text if failure.report.ending else ""
    named = [n for word in re.findall(r"'(\w+)[.']", message) for n in environment.providers(word)]
    core = [name for name in changes if is_stack_package(name) or name in CORE_DEPENDENCIES]
    order = dict.fromkeys([*named, *suspects, *sorted(core), *sorted(changes)])
    return [name for name in order if name in changes]


def _with_required(
    environment: Environment, working: PackageChanges, names: Sequence[str]
) -> PackageChanges:
    """Return these packages' changes, with the others of `working` that requirements call for."""
    chosen: set[str] = set()
    more = set(names)
    while more:
        chosen |= more
        unmet = environment.broken_by({name: working[name] for name in chosen})
        more = {name for owner, requirement in unmet for name in (owner, requirement.name)}
        if any(map(is_part_of_jax, chosen)):
            more |= set(filter(is_part_of_jax, working))
        more = (more & working.keys()) - chosen
    return {name: version for name, version in working.items() if name in chosen}
