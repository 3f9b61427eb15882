"""Code uses a name that the installed release lacks: find the releases that have it."""

from collections.abc import Sequence
from typing import TypeVar

from logdoctor.analysis import attribution
from logdoctor.data import releases, versions
from logdoctor.events.generic import IssueEvent
from logdoctor.fixes.remedies.dependencies import fixes_for_bound, planned_upgrade
from logdoctor.sdk import Advice, Case, Verdict, events, planner, remedies

READS = ("jax_name_removed", "name_missing")

E = TypeVar("E", bound=events.Event)

FRAMEWORKS = (
    "jax",
    "jaxlib",
    "tensorflow",
    "tensorflow_core",
    "keras",
    "tf_keras",
    "torch",
    "torch_xla",
    "torchaudio",
    "torchvision",
    "triton",
)
OLD_JAX = "0.4"  # released in 2022
# A name that these lack is a version mismatch only if another installed package asked for it.
LIBRARIES = ("numpy", "scipy", "ml_dtypes", "flax", "optax", "transformers", "huggingface_hub")


def diagnose(case: Case) -> Verdict | None:
    if removals := _fatal(case, case.messages("jax_name_removed")):
        return _removed_from_jax(case, removals)
    if case.messages("backend_failed__plugin"):
        return None  # plugin-mismatch reports this
    missing = (
        event for event in case.all(events.NameMissing) if not _has_other_meaning(case, event)
    )
    verdicts = (_missing_name(case, event) for event in reversed(_fatal(case, list(missing))))
    return next(filter(None, verdicts), None)


def _fatal(case: Case, found: Sequence[E]) -> list[E]:
    """Drop the errors that the job survived, since libraries often try an import and go on."""
    return [
        event for event in found if not (case.story.outlived(event) or event.is_info_or_warning)
    ]


def _has_other_meaning(case: Case, event: events.Event) -> bool:
    """Return True if another message is on its line, or a known issue in its exception chain."""
    chains = (end.lines for end in case.story.exits if end.source == event.source)
    chain = next((lines for lines in chains if event.last_line in lines), range(0))
    return any(
        event.last_line in other.known_lines
        or (isinstance(other, IssueEvent) and other.last_line in chain)
        for other in case.events
        if other.same_process(event) and (other.is_problem or isinstance(other, events.Noise))
    )


def _missing_name(case: Case, event: events.NameMissing) -> Verdict | None:
    owner, span = event.module.partition(".")[0], releases.releases_with(event.dotted)
    traceback = attribution.traceback_of(case, event)
    in_library = traceback.ends_in_library if traceback else None
    caller = attribution.caller_of(case, event, (owner, f"{owner}lib")) if in_library else None
    is_tensorflow_1 = releases.is_tensorflow_1_name(event.dotted)
    if not (span or is_tensorflow_1 or _is_unlikely_typo(case, event, caller)):
        return None
    if span and _was_absent_for_a_while(case, span):
        span = None
    is_too_old = span is not None and span.since is not None
    if span and span.since and span.removed_in:
        is_too_old = versions.below(case.version(span.package), span.since)
    pins = _bundled_triton(case) if owner == "triton" else _pin(case, span, caller, is_too_old)
    dependency = span.package if span else owner
    upgrade = None if is_too_old else planned_upgrade(case, caller, dependency)
    fixes = [upgrade, *(pin for pin in pins if pin != upgrade)]
    return Verdict(
        "error",
        "likely" if span or caller or is_tensorflow_1 else "possible",
        [event],
        [
            *([Advice("compat_v1", "fix-code")] if is_tensorflow_1 else fixes),
            Advice("requirements", "align-versions"),
        ],
        alternatives=["plugin-mismatch" if owner.startswith("jax") else "extension-mismatch"],
        facts={
            "owner": dependency,
            "caller": caller,
            "name": event.dotted,
            "span": span,
            "history": ("new" if is_too_old else "gone") if span else None,
        },
    )


def _was_absent_for_a_while(case: Case, span: releases.ReleaseRange) -> bool:
    """Return True if the name is old, so the installed JAX probably lacks it only temporarily.

    The table records only a name's first and last release, not a gap between them.
    """
    is_old = span.package == "jax" and not span.removed_in and versions.below(span.since, OLD_JAX)
    return is_old and not versions.below(case.version("jax"), span.since or "0")


def _is_unlikely_typo(case: Case, event: events.NameMissing, caller: str | None) -> bool:
    """Judge a name that no table lists, which the user's own code may simply have misspelled."""
    owner = event.module.partition(".")[0]
    if event.form == "module" and event.module == owner:
        return False  # it is not installed at all
    if caller:
        return owner in FRAMEWORKS + LIBRARIES
    is_internal = owner in ("jaxlib", "triton") or "._" in event.dotted or ".src." in event.dotted
    may_be_in_library = event.form == "import" and not case.has(events.TracebackStarted)
    return owner in FRAMEWORKS and (is_internal or may_be_in_library or event.form == "module")


def _bundled_triton(case: Case) -> list[Advice | None]:
    commands = planner.bundled_triton(case.stack)
    return [Advice("own_triton", "align-versions", commands=commands, applies_to=["pytorch"])]


def _pin(
    case: Case, span: releases.ReleaseRange | None, caller: str | None, is_too_old: bool
) -> list[Advice | None]:
    if span is None:
        return []
    bound = f"{span.package}>={span.since}" if is_too_old else f"{span.package}<{span.removed_in}"
    if span.package == "jax":
        return [_pin_jax(case, span, bound, is_too_old)]
    if span.package in ("torch", "torchvision"):
        plan = planner.torch_within(case.stack, bound)
        return [remedies.planned("pin", "align-versions", plan, bound=bound)]
    return list(fixes_for_bound(case, bound, caller))


def _pin_jax(case: Case, span: releases.ReleaseRange, bound: str, is_too_old: bool) -> Advice:
    release = (
        versions.release(span.since)
        if is_too_old
        else planner.last_release_before(span.removed_in or "0")
    )
    plan = planner.install_jax_release(case.stack, release) if release else planner.Plan()
    is_past_bound = not is_too_old and versions.at_least(plan.release, span.removed_in or "0")
    if release is None or is_past_bound:
        return Advice("port", "fix-code", facts={"gone": span.removed_in})
    return remedies.planned("pin", "align-versions", plan, bound=bound)


def _removed_from_jax(case: Case, removals: list[events.GenericEvent]) -> Verdict:
    """Diagnose a message that gives the JAX release that removed the name."""
    caller = attribution.caller_of(case, removals[-1], apart_from=("jax",))
    span = releases.ReleaseRange("jax", removed_in=removals[-1].fields["gone"])
    return Verdict(
        "error",
        "likely",
        removals,
        [*_pin(case, span, caller, is_too_old=False), Advice("requirements", "align-versions")],
        alternatives=["extension-mismatch"],
        facts={"owner": "jax", "caller": caller},
        wording="removed",
    )
