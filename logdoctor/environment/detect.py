"""Working out the stack, once, from a log and what is known of its machine."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from logdoctor import events as ev
from logdoctor.data import gpus as gpu_names
from logdoctor.data import releases, versions
from logdoctor.data.profiles import FRAMEWORKS, PLATFORMS, RUNTIMES, FrameworkProfile
from logdoctor.data.schedulers import SCHEDULERS
from logdoctor.environment.devices import visible_gpus
from logdoctor.environment.model import Machine
from logdoctor.environment.stack import Stack
from logdoctor.events.generic import IssueEvent
from logdoctor.events.index import EventIndex

# Facts whose value is simply the form of a sign in `stack.lark`, the most telling form first.
FORMS = {
    "system": ("wsl", "windows", "macos", "linux"),
    "installer": ("uv", "conda", "pip"),
    "launcher": ("deepspeed", "accelerate", "torchrun", "ray", "mpirun", "srun"),
    "container": ("kubernetes", "apptainer", "docker"),
    "notebook": ("colab", "kaggle", "jupyter"),
    "work": ("loading", "serving", "training", "inference", "compiling"),
}
XLAS_MESSAGES = (
    "allocation_refused",
    "driver_older_than_compiler",
    "flags_rejected",
    "framework_sign__xla",
    "libdevice_missing",
    "library_unavailable",
    "link_failed",
    "pool_exhausted__allocator",
    "pool_exhausted__async",
    "pool_exhausted__status",
    "pool_statistics",
    "rematerialization",
    "slow_compile",
)
CUDA_IN_PACKAGE = re.compile(r"(?:-cuda|\+cuda|-cu|\+cu)(1\d)")
CUDA_IN_BUILD = re.compile(r"\+cu(?:da)?(1\d)(\d)$")
EMBEDDED_PYTHON = "python_embeded\\python.exe"
MACHINE = "the machine"
PACKAGES = "the packages"
VARIABLES = "the variables"

Clues = Iterator[tuple[Any, str]]  # values with their sources, best first


def detect_stack(log: EventIndex, machine: Machine) -> Stack:
    facts: dict[str, Any] = {}
    sources: dict[str, str] = {}

    def settle(fact: str, clues: Clues) -> Any:
        for value, source in clues:
            if value:
                facts[fact], sources[fact] = value, source
                return value
        return None

    present = list(_frameworks(log, machine))
    framework = settle("framework", iter(present))
    facts["side_frameworks"] = tuple(dict.fromkeys(each for each, _ in present))[1:]
    runtime = settle("runtime", _runtimes(log))
    stands_alone = runtime is not None and not runtime.needs_framework
    facts["candidates"] = (framework,) if framework else () if stands_alone else _candidates(log)
    if framework:
        settle("release", _releases(log, machine, framework))
        facts["is_from_conda"] = not set(machine.from_conda).isdisjoint(framework.packages)
    settle("platform", _platforms(log, machine, framework))
    facts["cuda"] = next(filter(None, _cuda_series(log, machine, framework)), None)
    settle("cuda_major", _cuda_majors(log, machine, facts))
    gpu = settle("gpu", _gpus(log, machine))
    settle("capability", _capabilities(log, machine, gpu))
    settle("driver", iter([(machine.driver, MACHINE)]))
    settle("driver_cuda", _driver_cudas(log, machine))
    is_embedded = bool(log.messages("interpreter_sign__embedded"))
    facts["interpreter"] = machine.interpreter or (EMBEDDED_PYTHON if is_embedded else None)
    settle("scheduler", _schedulers(log, machine))
    settle("python", _pythons(log, machine))
    for fact, forms in FORMS.items():
        settle(fact, _signed(log, machine, fact, forms))
    return Stack(**facts, sources=sources)


def is_about_finding_gpu(event: ev.Event) -> bool:
    if isinstance(event, ev.CudaError):
        return event.form in ("init", "count")
    kinds = (ev.BackendFailed, ev.CpuFallback, ev.DriverVersionsDiffer, ev.NoGpu)
    return isinstance(event, kinds) or getattr(event, "form", None) in ("probed", "slow")


def _place(event: ev.Event) -> str:
    return f"line {event.line}"


def _signed(log: EventIndex, machine: Machine, fact: str, forms: tuple[str, ...]) -> Clues:
    yield getattr(machine, fact, None), MACHINE
    for form in forms:
        yield from ((form, _place(sign)) for sign in log.messages(f"{fact}_sign__{form}"))


def _frameworks(log: EventIndex, machine: Machine) -> Clues:
    """Those that the log shows at work, or else that the variables or the packages point to."""
    signs = [sign for sign in log.all(ev.FrameworkSign) if sign.form in FRAMEWORKS]
    troubles = (each for each in log.events if each.is_problem and not is_about_finding_gpu(each))
    # A new known issue must not change which framework the other rules see.
    trouble = min(troubles, key=lambda each: isinstance(each, IssueEvent), default=None)
    is_at_work = bool(log.messages("computing_sign") and log.messages("pool_created__tensorflow"))

    def doubt(sign: ev.FrameworkSign) -> tuple[bool, ...]:
        """The one that failed speaks at the failure or after it."""
        is_silent = trouble is not None and not sign.follows(trouble)
        is_anothers = trouble is not None and trouble.printed_by not in (None, sign.form)
        return is_anothers, is_silent, FRAMEWORKS[sign.form].is_often_side != is_at_work

    signs.sort(key=doubt)
    yield from ((FRAMEWORKS[sign.form], _place(sign)) for sign in signs)
    if signs:
        return
    yield from ((FRAMEWORKS[sign.form], _place(sign)) for sign in log.messages("release_sign"))
    servers = ((each, place) for each, place in _runtimes(log) if each.needs_framework)
    yield from ((FRAMEWORKS["pytorch"], place) for _, place in servers)
    candidates = _candidates(log)
    for each in candidates:
        if any(name.startswith(each.own_variables) for name in machine.env):
            yield each, VARIABLES
    for each in candidates:
        if not machine.packages.keys().isdisjoint(each.packages):
            yield each, PACKAGES


def _candidates(log: EventIndex) -> tuple[FrameworkProfile, ...]:
    """XLA and its allocator serve several frameworks, and say the same in each."""
    is_xla = bool(log.messages(*XLAS_MESSAGES))
    return tuple(each for each in FRAMEWORKS.values() if each.uses_xla or not is_xla)


def _releases(log: EventIndex, machine: Machine, framework: FrameworkProfile) -> Clues:
    yield from ((versions.release(machine.packages.get(n)), PACKAGES) for n in framework.packages)
    for sign in log.messages(f"release_sign__{framework.id}"):
        yield versions.release(sign.fields["release"]), _place(sign)


def _runtimes(log: EventIndex) -> Clues:
    for each in RUNTIMES.values():
        yield from ((each, _place(sign)) for sign in log.messages(f"runtime_sign__{each.id}"))


def _platforms(log: EventIndex, machine: Machine, framework: FrameworkProfile | None) -> Clues:
    # Frameworks probe for CUDA on every machine, so a sign of any other platform says more.
    yield from ((PLATFORMS[sign.form], _place(sign)) for sign in log.messages("platform_sign"))
    if framework is FRAMEWORKS["jax"]:
        asked = machine.env.get("JAX_PLATFORMS") or machine.env.get("JAX_PLATFORM_NAME") or ""
        yield PLATFORMS.get(asked.partition(",")[0].lower()), VARIABLES
    if machine.gpus or machine.driver:
        yield PLATFORMS["cuda"], MACHINE
    logged: list[ev.Event] = [*log.all(ev.CudaError), *log.all(ev.HandleFailed)]
    logged += log.messages("library_error", "gpu_found", "cuda_sign")
    yield from ((PLATFORMS["cuda"], _place(event)) for event in logged)
    listed = " ".join(f"{name}=={version}" for name, version in machine.packages.items())
    marked = [each for each in PLATFORMS.values() if any(m in listed for m in each.package_marks)]
    if len(marked) == 1:
        yield marked[0], PACKAGES


def _cuda_majors(log: EventIndex, machine: Machine, facts: dict[str, Any]) -> Clues:
    framework, release = facts.get("framework"), facts.get("release")
    listed = {name: f"{name}=={version}" for name, version in machine.packages.items()}
    own = (
        text for name, text in listed.items() if framework and name.startswith(framework.packages)
    )
    yield _newest_cuda_in(own), PACKAGES
    yield versions.major_of(facts["cuda"]), "its build"
    is_for_cpu = any(
        text.endswith("+cpu")
        for text in listed.values()
        if framework and text.startswith(framework.packages)
    )
    if framework and release and not is_for_cpu:
        majors = {each.cuda_major for each in releases.wheels_of(framework.id, release)}
        build = versions.build_of(framework.packages[0], release)
        if len(majors) < 2:
            yield majors.pop() if majors else build and versions.major_of(build.cuda), "its release"
    for sign in log.messages("cuda_sign"):
        # A library's name tells of whichever framework loaded it.
        if sign.form != "library" or not facts["side_frameworks"]:
            yield int(sign.fields.get("major", 11)), _place(sign)
    yield _newest_cuda_in(iter(listed.values())), PACKAGES


def _cuda_series(
    log: EventIndex, machine: Machine, framework: FrameworkProfile | None
) -> Iterator[str | None]:
    builds = [machine.packages.get(name, "") for name in (framework.packages if framework else ())]
    if framework:
        builds += [s.fields["release"] for s in log.messages(f"release_sign__{framework.id}")]
    yield from (f"{each[1]}.{each[2]}" for each in map(CUDA_IN_BUILD.search, builds) if each)
    for sign in log.messages("cuda_sign__library"):
        # From CUDA 11 on, a library's name no longer changes with the minor version.
        if sign.fields["major"] == "10" and "minor" in sign.fields:
            yield f"10.{sign.fields['minor'][-1]}"


def _driver_cudas(log: EventIndex, machine: Machine) -> Clues:
    yield machine.cuda, MACHINE
    for event in log.all(ev.DriverOlderThanCompiler):
        yield event.driver, _place(event)
    for complaint in log.all(ev.DriverTooOld):
        yield complaint.found and versions.decode_cuda(complaint.found), _place(complaint)


def _newest_cuda_in(packages: Iterator[str]) -> int | None:
    return max(map(int, CUDA_IN_PACKAGE.findall(" ".join(packages))), default=None)


def _gpus(log: EventIndex, machine: Machine) -> Clues:
    yield from ((each.model, _place(each)) for each in log.messages("pool_created", "gpu_found"))
    gpus = visible_gpus(machine.gpus, machine.env) or machine.gpus
    yield from ((gpu.name, MACHINE) for gpu in gpus)
    yield from ((sign.fields["model"], _place(sign)) for sign in log.messages("gpu_sign"))


def _capabilities(log: EventIndex, machine: Machine, gpu: str | None) -> Clues:
    for event in log.messages("architecture_unsupported", "ptxas_unfit__gpu"):
        yield event.capability or versions.capability_of(event.target), _place(event)
    for event in log.messages("pool_created", "gpu_found"):
        yield event.capability, _place(event)
    yield from ((gpu.capability, MACHINE) for gpu in machine.gpus)
    for sign in log.messages("capability_sign"):
        yield versions.capability_of(sign.fields["capability"]), _place(sign)
    yield gpu_names.capability_of(gpu), "the GPU's name"


def _schedulers(log: EventIndex, machine: Machine) -> Clues:
    yield from ((each, MACHINE) for each in SCHEDULERS.values() if each.name == machine.scheduler)
    yield from ((SCHEDULERS[sign.form], _place(sign)) for sign in log.messages("scheduler_sign"))


def _pythons(log: EventIndex, machine: Machine) -> Clues:
    yield machine.python, MACHINE
    yield from ((sign.fields["version"], _place(sign)) for sign in log.messages("python_sign"))
