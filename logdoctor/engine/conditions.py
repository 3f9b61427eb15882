"""Evaluate a known issue's `when` conditions. Each is true, false or unknown."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from logdoctor.analysis.case import Case
from logdoctor.data.known_issues import ANY, MEMORY_BOUND, Conditions
from logdoctor.data.profiles import FRAMEWORKS, PLATFORMS
from logdoctor.data.schedulers import SCHEDULERS
from logdoctor.data.versions import release
from logdoctor.events import Event
from logdoctor.events.generic import issue_message
from logdoctor.events.values import parse_size

SYSTEM_NAMES = {"linux": "Linux", "windows": "Windows", "wsl": "WSL", "macos": "macOS"}
LAST_MINOR_VERSION = 9  # that any major version of CUDA has had


class Result(NamedTuple):
    key: str
    holds: bool | None  # None if unknown
    claim: str  # what the condition says, as a clause


def evaluate(when: Conditions, case: Case, event: Event) -> list[Result]:
    """`event` says which GPU, and which moment, `free_memory` is about."""
    return [*_of_stack(when, case), *_of_versions(when, case), *_of_state(when, case, event)]


def events_named(case: Case, names: Sequence[str]) -> list[Event]:
    """Each name is a message's, or a known issue's id."""
    return case.messages(*names, *map(issue_message, names))


def _of_stack(when: Conditions, case: Case) -> Iterator[Result]:
    stack = case.stack
    choices = (
        ("framework", when.framework, FRAMEWORKS, stack.framework, "the job uses"),
        ("platform", when.platform, PLATFORMS, stack.platform, "the job runs on"),
        ("scheduler", when.scheduler, SCHEDULERS, stack.scheduler, "the job runs under"),
    )
    for key, wanted, profiles, known, verb in choices:
        if wanted:
            holds = stack.allows(wanted) and (True if known else None)
            names = " or ".join(profiles[name].name for name in wanted)
            yield Result(key, holds, f"{verb} {names}")
    if when.os:
        systems = {stack.system, "linux"} if stack.system == "wsl" else {stack.system}
        holds = None if stack.system is None else not systems.isdisjoint(when.os)
        yield Result(
            "os", holds, f"the job runs on {' or '.join(map(SYSTEM_NAMES.__getitem__, when.os))}"
        )


def _of_versions(when: Conditions, case: Case) -> Iterator[Result]:
    stack = case.stack
    for name, wanted in when.packages.items():
        yield _of_package(case, canonicalize_name(name), wanted)
    cudas = [stack.cuda] if stack.cuda or not stack.cuda_major else _minors(stack.cuda_major)
    versions = (
        ("capability", when.capability, [stack.capability], "the GPU's compute capability"),
        ("driver", when.driver, [stack.driver], "the driver"),
        ("cuda", when.cuda, cudas, "CUDA"),
        ("python", when.python, [stack.python], "Python"),
    )
    for key, wanted, possible, subject in versions:
        if wanted:
            answers = {_is_in(release(each), wanted) for each in possible}
            yield Result(
                key, answers.pop() if len(answers) == 1 else None, f"{subject} is {wanted}"
            )


def _minors(major: int) -> list[str | None]:
    return [f"{major}.{minor}" for minor in range(LAST_MINOR_VERSION + 1)]


def _of_package(case: Case, name: str, wanted: str | None) -> Result:
    framework = case.stack.framework
    is_framework = framework is not None and name in framework.packages
    version = case.version(name) or (case.stack.release if is_framework else None)
    is_installed = True if version else case.machine.is_installed(name)
    if wanted is None:
        is_missing = None if is_installed is None else not is_installed
        return Result("packages", is_missing, f"{name} is not installed")
    if wanted == ANY:
        return Result("packages", is_installed, f"{name} is installed")
    return Result("packages", is_installed and _is_in(version, wanted), f"{name} is {wanted}")


def _is_in(version: Version | None, wanted: str) -> bool | None:
    return None if version is None else version in SpecifierSet("" if wanted == ANY else wanted)


def _of_state(when: Conditions, case: Case, event: Event) -> Iterator[Result]:
    for name, wanted in when.variables.items():
        value = case.env.get(name)
        holds = value is not None if wanted == ANY else value == wanted
        state = {None: "not set", ANY: "set"}.get(wanted, wanted)
        yield Result("variables", holds if case.knows(name) else None, f"{name} is {state}")
    if when.free_memory and (bound := MEMORY_BOUND.fullmatch(when.free_memory)):
        card, is_upper = case.card(event), bound[1] == "<"
        limit = int(str(parse_size(bound[2])))
        is_within = None if card is None else card.free < limit if is_upper else card.free > limit
        claim = f"the GPU has {'less' if is_upper else 'more'} than {bound[2]} free"
        yield Result("free_memory", is_within, claim)
    if when.present:
        yield Result("present", bool(events_named(case, when.present)), "")
    if when.absent:
        yield Result("absent", not events_named(case, when.absent), "")
