"""Evaluate a known issue's `when` conditions. Each is true, false or unknown."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from logdoctor.analysis import attribution
from logdoctor.analysis.case import Case
from logdoctor.data import packages
from logdoctor.data.eras import Era
from logdoctor.data.issue_format import ANY, MEMORY_BOUND, Conditions
from logdoctor.data.profiles import FRAMEWORKS, PLATFORMS
from logdoctor.data.schedulers import SCHEDULERS
from logdoctor.data.versions import release
from logdoctor.events import Event
from logdoctor.events.generic import issue_message
from logdoctor.events.values import parse_size

SYSTEM_NAMES = {"linux": "Linux", "windows": "Windows", "wsl": "WSL", "macos": "macOS"}
MAX_CUDA_MINOR = 9  # the highest minor version that any CUDA release has had


@dataclass(frozen=True)
class Result:
    """The outcome of one condition."""

    key: str
    holds: bool | None  # None if unknown
    claim: str  # the condition as a clause, such as "the job uses JAX"


def evaluate(when: Conditions, case: Case, event: Event) -> list[Result]:
    """Evaluate every condition. `free_memory` refers to the GPU and the time of `event`."""
    return [
        *_stack_conditions(when, case),
        *_version_conditions(when, case),
        *_state_conditions(when, case, event),
    ]


def _stack_conditions(when: Conditions, case: Case) -> Iterator[Result]:
    stack = case.stack
    choices = (
        ("framework", when.framework, FRAMEWORKS, stack.framework, "the job uses"),
        ("platform", when.platform, PLATFORMS, stack.platform, "the job runs on"),
        ("scheduler", when.scheduler, SCHEDULERS, stack.scheduler, "the job runs under"),
    )
    for key, wanted, profiles, known, verb in choices:
        if wanted:
            holds: bool | None = stack.allows(wanted)
            if holds and not known:
                holds = None
            names = " or ".join(profiles[name].name for name in wanted)
            yield Result(key, holds, f"{verb} {names}")
    if when.os:
        systems = {stack.system, "linux"} if stack.system == "wsl" else {stack.system}
        holds = None if stack.system is None else not systems.isdisjoint(when.os)
        names = " or ".join(SYSTEM_NAMES[system] for system in when.os)
        yield Result("os", holds, f"the job runs on {names}")


def _version_conditions(when: Conditions, case: Case) -> Iterator[Result]:
    stack = case.stack
    for name, wanted in when.packages.items():
        yield _package_condition(case, canonicalize_name(name), wanted)
    cudas = [stack.cuda]
    if stack.cuda_major and not stack.cuda:  # known only if all minor versions give one answer
        cudas = [f"{stack.cuda_major}.{minor}" for minor in range(MAX_CUDA_MINOR + 1)]
    versions = (
        ("capability", when.capability, [stack.capability], "the GPU's compute capability"),
        ("driver", when.driver, [stack.driver], "the driver"),
        ("cuda", when.cuda, cudas, "CUDA"),
        ("python", when.python, [stack.python], "Python"),
    )
    for key, wanted, possible, subject in versions:
        if wanted:
            answers = {_is_in_range(release(version), wanted) for version in possible}
            holds = answers.pop() if len(answers) == 1 else None
            yield Result(key, holds, f"{subject} is {wanted}")


def _package_condition(case: Case, name: str, wanted: str | None) -> Result:
    framework = case.stack.framework
    is_framework = framework is not None and name in framework.packages
    version = case.version(name) or (case.stack.release if is_framework else None)
    is_installed = True if version else case.machine.is_installed(name)
    if wanted is None:
        is_missing = None if is_installed is None else not is_installed
        return Result("packages", is_missing, f"{name} is not installed")
    if wanted == ANY:
        return Result("packages", is_installed, f"{name} is installed")
    holds = is_installed and _is_in_range(version, wanted)
    if holds is None and is_framework and case.stack.era != Era():
        holds = _era_is_in_range(case.stack.era, name, wanted)
    return Result("packages", holds, f"{name} is {wanted}")


def _era_is_in_range(era: Era, package: str, wanted: str) -> bool | None:
    """Return the answer if it is the same for every release that the log allows."""
    possible = (r.version for r in packages.releases_of(package) if era.includes(str(r.version)))
    answers = {_is_in_range(version, wanted) for version in possible}
    return answers.pop() if len(answers) == 1 else None


def _is_in_range(version: Version | None, wanted: str) -> bool | None:
    if version is None:
        return None
    return version in SpecifierSet("" if wanted == ANY else wanted)


def _state_conditions(when: Conditions, case: Case, event: Event) -> Iterator[Result]:
    for name, wanted in when.variables.items():
        value = case.env.get(name)
        holds = value is not None if wanted == ANY else value == wanted
        state = {None: "not set", ANY: "set"}.get(wanted, wanted)
        yield Result("variables", holds if case.knows(name) else None, f"{name} is {state}")
    if when.free_memory and (bound := MEMORY_BOUND.fullmatch(when.free_memory)):
        card, is_upper = case.card(event), bound[1] == "<"
        limit = int(str(parse_size(bound[2])))
        is_within = None
        if card:
            is_within = card.free < limit if is_upper else card.free > limit
        claim = f"the GPU has {'less' if is_upper else 'more'} than {bound[2]} free"
        yield Result("free_memory", is_within, claim)
    if when.failed_in:
        yield _frame_condition(when.failed_in, case, event)
    if when.present:
        yield Result("present", bool(_events_named(case, when.present)), "")
    if when.absent:
        yield Result("absent", not _events_named(case, when.absent), "")


def _frame_condition(wanted: str, case: Case, event: Event) -> Result:
    traceback = attribution.traceback_of(case, event)
    in_library = traceback.ends_in_library if traceback else None
    holds = None if in_library is None else in_library == (wanted == "library")
    place = "your own code" if wanted == "program" else "a library"
    return Result("failed_in", holds, f"the failing line is in {place}")


def _events_named(case: Case, names: Sequence[str]) -> list[Event]:
    """Return the events of these messages or known issues."""
    return case.messages(*names, *map(issue_message, names))
