"""Plan changes to other packages and build tools, keeping the framework's release."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from packaging.version import Version

from logdoctor.data import packages, releases, versions
from logdoctor.data.packages import parse_requirement
from logdoctor.data.profiles import FRAMEWORKS, FrameworkProfile
from logdoctor.data.releases import Extension
from logdoctor.data.versions import below
from logdoctor.environment.stack import Stack
from logdoctor.fixes.planner import changes, installers, pytorch
from logdoctor.fixes.planner.extensions import build_from_source, paired_build
from logdoctor.fixes.planner.installers import (
    Plan,
    install,
    python,
)
from logdoctor.fixes.planner.resolver import TENSORFLOW_BUILDS
from logdoctor.fixes.planner.torch_index import guarded_install

# chr(46) is a dot. The code has no quotes, because it is already inside both kinds.
PRINT_TENSORFLOW_SERIES = (
    "import tensorflow as tf; print(*tf.__version__.split(chr(46))[:2], sep=chr(46))"
)
MAIN_PACKAGES = {"jax": "jax", "tensorflow": "tensorflow", "pytorch": "torch"}


def matching_build(stack: Stack, extension: Extension) -> Plan:
    """Install a build of the extension that suits the installed framework."""
    name = extension.package
    if extension.kind == "compiled":
        return build_from_source(stack, name)
    if extension.kind == "python":
        return upgrade_package(stack, name)
    if extension.kind == "same_series":
        return _tensorflow_series(stack, name)
    pins, notes = _pins(stack, [FRAMEWORKS["pytorch"]])
    plan = paired_build(stack, name, _release(stack, FRAMEWORKS["pytorch"]), pins)
    return plan if plan.notes else plan.with_notes(*notes)


def upgrade_package(stack: Stack, requirement: str) -> Plan:
    """Upgrade a package to the newest release that the installed frameworks allow."""
    wanted = parse_requirement(requirement)
    if not wanted.extras and (plan := changes.move_to_newest(stack, wanted.name, wanted.specifier)):
        return plan
    if wanted.name == "torch":
        return pytorch.upgrade_torch(stack, requirement)
    frameworks = _present_frameworks(stack) or FRAMEWORKS.values()
    pins, notes = _pins(stack, _not_named(frameworks, [requirement]))
    guarded = guarded_install(stack, [requirement], pins, upgrade=True)
    return (guarded or Plan([installers.upgrade(stack, requirement, *pins)])).with_notes(*notes)


def satisfy_requirements(stack: Stack, packages: Sequence[str]) -> Plan:
    """Ask for installed packages again, which makes the installer meet their requirements."""
    pins, notes = _pins(stack, _present_frameworks(stack))
    unpinned = [name for name in packages if not any(p.startswith(f"{name}==") for p in pins)]
    plan = guarded_install(stack, unpinned, pins) or Plan([install(stack, *unpinned, *pins)])
    return plan.with_notes(*notes)


def install_within_bounds(stack: Stack, *bounds: str) -> Plan:
    """Install within these bounds. Pinning the framework makes one that would break it fail."""
    if plan := changes.move_within_bounds(stack, bounds):
        return plan
    frameworks = [stack.framework] if stack.framework else FRAMEWORKS.values()
    pins, notes = _pins(stack, _not_named(frameworks, bounds))
    # With no pins, nothing changes the framework: these packages do not depend on it.
    guarded = guarded_install(stack, bounds, pins)
    plan = guarded or Plan([install(stack, *bounds, *pins)])
    plan = plan.with_notes(*(notes if pins or guarded else []))
    breaks_another = any(
        releases.rules_out(framework.id, _release(stack, framework), bound)
        for framework in _present_frameworks(stack)
        for bound in bounds
    )
    return plan.with_notes("breaks_another" if breaks_another else None)


def reinstall(stack: Stack, package: str) -> Plan:
    """Write a package's files again. There is no command if the index may lack this build."""
    version = stack.packages.get(package)
    may_be_other_build = "+" in version if version else package.startswith("torch")
    if may_be_other_build or stack.installer == "conda":
        return Plan()
    if version and packages.nearest_release(package, version) is None:
        return Plan()  # not a version, or one from before the release data
    if version is None and stack.system == "windows":  # which has no grep
        return Plan()
    builds = TENSORFLOW_BUILDS if package == "tensorflow" else [package]
    wanted = f"{package}=={version}" if version else installers.installed_versions(stack, builds)
    return Plan([install(stack, wanted, options=["--force-reinstall", "--no-deps"])])


def is_ruled_out(stack: Stack, bound: str) -> bool:
    """Return True if the job's framework is known not to work with this bound."""
    framework = stack.framework
    return framework is not None and releases.rules_out(framework.id, stack.release, bound)


def numpy_1(stack: Stack) -> Plan:
    """Downgrade to NumPy 1, and SciPy too for a JAX that cannot use the newer one."""
    if stack.runs("jax") and below(stack.release, "0.4.24"):
        return install_within_bounds(stack, "numpy<2", "scipy<1.13")
    return install_within_bounds(stack, "numpy<2")


def _tensorflow_series(stack: Stack, name: str) -> Plan:
    """Match TensorFlow's series. Skip dependencies, which could replace TensorFlow itself."""
    release = _release(stack, FRAMEWORKS["tensorflow"])
    asked = f"$({python(stack)} -c '{PRINT_TENSORFLOW_SERIES}')"
    series = versions.series_of(str(release)) if release else asked
    return Plan([install(stack, f"{name}=={series}.*", options=["--no-deps"])])


def _present_frameworks(stack: Stack) -> list[FrameworkProfile]:
    shown = (stack.framework, *stack.secondary_frameworks)
    return [
        framework
        for framework in FRAMEWORKS.values()
        if framework in shown or _installed(stack, framework)
    ]


def _not_named(
    frameworks: Iterable[FrameworkProfile], requirements: Iterable[str]
) -> list[FrameworkProfile]:
    """Leave out a framework that is itself to change, since no part of it may then be pinned."""
    names = {parse_requirement(requirement).name for requirement in requirements}
    return [framework for framework in frameworks if names.isdisjoint(framework.packages)]


def _installed(stack: Stack, framework: FrameworkProfile) -> dict[str, Version]:
    """Return exact versions, because `==2.5.0` would replace a nightly or a vendor's 2.5.0a0."""
    listed = {
        name: Version(stack.packages[name])
        for name in sorted(framework.packages)
        if versions.release(stack.packages.get(name))
    }
    if not listed and framework == stack.framework and stack.release:
        return {framework.packages[0]: stack.release}
    return listed


def _release(stack: Stack, framework: FrameworkProfile) -> Version | None:
    installed = _installed(stack, framework).values()
    return min((Version(version.base_version) for version in installed), default=None)


def _pins(stack: Stack, frameworks: Iterable[FrameworkProfile]) -> tuple[list[str], list[str]]:
    """Return the requirements that keep these frameworks unchanged, and notes for the plan."""
    pins: list[str] = []
    unknown: list[str] = []
    for framework in frameworks:
        installed = _installed(stack, framework)
        pins += [f"{name}=={version.public}" for name, version in installed.items()]
        if not installed:
            unknown.append(MAIN_PACKAGES[framework.id])
    if not unknown:
        return pins, []
    if stack.system == "windows":  # which has no grep
        return pins, ["unpinned"]
    return [*pins, installers.installed_versions(stack, unknown)], ["pinned"]
