"""Report a release of cuBLAS, cuDNN, NCCL or the driver that has a known bug.

Before a run, every bug that the machine is exposed to is reported. After one, only a bug whose
symptom the job showed.
"""

import re
import signal
from typing import NamedTuple

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from logdoctor.data import versions
from logdoctor.data.faulty_releases import FAULTY_RELEASES, WHEELS, Component, FaultyRelease
from logdoctor.sdk import Advice, Case, Verdict, events, planner, remedies

READS = (
    "collective_timed_out",
    "crashed",
    "cuda_error",
    "machine.gpus",
    "machine.packages",
    "torch_out_of_memory",
    "watch.exit_status",
    "worker_exited",
)
APPLIES_TO = ("cuda",)

# What other rules make of each symptom. A shortage of memory keeps its own finding.
CAUSES_OF_SYMPTOMS = {
    "illegal_address": ("illegal-access",),
    "collective_timeout": ("collective-timeout",),
    "sigfpe": ("native-crash",),
}


class Exposure(NamedTuple):
    """A bug that this job or machine can meet."""

    bug: FaultyRelease
    version: Version


def diagnose(case: Case) -> Verdict | None:
    exposures = [exposure for bug in FAULTY_RELEASES if (exposure := _exposure(case, bug))]
    if case.is_preflight:
        return _before_run(case, exposures) if exposures else None
    for exposure in exposures:
        if evidence := _symptoms(case, exposure.bug):
            usual_causes = CAUSES_OF_SYMPTOMS.get(exposure.bug.symptom or "", ())
            return Verdict(
                "warning" if exposure.bug.is_rare else "error",
                "likely",
                evidence,
                _fixes(case, exposure.bug),
                alternatives=usual_causes or ["workload-too-large"],
                explains=usual_causes,
                facts={"exposures": [exposure]},
            )
    return None


def _before_run(case: Case, exposures: list[Exposure]) -> Verdict:
    exposures.sort(key=lambda exposure: exposure.bug.is_rare)
    return Verdict(
        "info" if exposures[0].bug.is_rare else "warning",
        "certain",
        [],
        [fix for exposure in exposures for fix in _fixes(case, exposure.bug)],
        facts={"exposures": exposures},
    )


def _exposure(case: Case, bug: FaultyRelease) -> Exposure | None:
    """Return None unless every condition of the bug is known to hold."""
    version = _version(case, bug.component)
    ranges = [
        (version, bug.versions),
        *((case.version(name), wanted) for name, wanted in bug.packages.items()),
        *((_version(case, component), wanted) for component, wanted in bug.beside.items()),
    ]
    if bug.capability:
        ranges.append((versions.release(case.stack.capability), bug.capability))
    if version is None or not all(_is_in_range(*pair) for pair in ranges):
        return None
    if bug.gpu and not re.search(bug.gpu, case.stack.gpu or ""):
        return None
    if bug.needs_several_gpus and not _uses_several_gpus(case):
        return None
    is_avoided = bug.workaround and bug.workaround.items() <= case.env.items()
    return None if is_avoided else Exposure(bug, version)


def _is_in_range(version: Version | None, wanted: str) -> bool:
    return version is not None and version in SpecifierSet(wanted)


def _version(case: Case, component: Component) -> Version | None:
    if component == "driver":
        return versions.release(case.stack.driver)
    # The log shows the NCCL that was loaded, which may not be the wheel's.
    if component == "NCCL" and (signs := case.messages("nccl_version_sign")):
        return versions.release(signs[0].fields["version"])
    wheel = _wheel(case, component)
    return case.version(wheel) if wheel else None


def _wheel(case: Case, component: Component) -> str | None:
    """Return the installed wheel, unless there are several and so no telling which is loaded."""
    installed = [name for name in WHEELS.get(component, ()) if case.version(name)]
    return installed[0] if len(installed) == 1 else None


def _uses_several_gpus(case: Case) -> bool:
    if case.is_preflight:
        visible = case.visible_gpus
        return len(case.machine.gpus if visible is None else visible) > 1
    if sizes := [event.ranks for event in case.all(events.WorldSize)]:
        return max(sizes) > 1
    return any(event.rank for event in case.events) or case.has(events.CollectiveTimedOut)


def _symptoms(case: Case, bug: FaultyRelease) -> list[events.Event]:
    """Return the events in which the job shows this bug."""
    match bug.symptom:
        case "illegal_address":
            return [*case.cuda("ILLEGAL_ADDRESS")]
        case "collective_timeout" if not case.story.has_finished and _is_at_start(case):
            return [*case.all(events.CollectiveTimedOut)]
        case "conv3d_memory" if case.messages("conv3d_sign"):
            return [*case.all(events.TorchOutOfMemory)]
        case "sigfpe":
            return [end.event for end in case.story.exits if end.signal == signal.SIGFPE]
    return []


def _is_at_start(case: Case) -> bool:
    """Return True if the collective that timed out was the first of its group."""
    return any(sign.fields["number"] == "1" for sign in case.messages("collective_number_sign"))


def _fixes(case: Case, bug: FaultyRelease) -> list[Advice]:
    fixes = [Advice("workaround", env=bug.workaround)] if bug.workaround else []
    if bug.component == "driver":
        return [*fixes, remedies.upgrade_driver(driver=bug.fixed_in)]
    wheel = _wheel(case, bug.component)
    ceiling = str(Version(bug.fixed_in).major + 1)
    if bug.component == "cuDNN" and versions.is_before_turing(case.stack.capability):
        ceiling = versions.FIRST_CUDNN_FROM_TURING
    requirement = f"{wheel}>={bug.fixed_in},<{ceiling}"
    upgrade = Advice(
        "upgrade",
        "align-versions",
        commands=[planner.install(case.stack, requirement)] if wheel else [],
        facts={"bug": bug, "is_pinned": bool(wheel and case.version("torch"))},
    )
    return [upgrade, *fixes]
