"""The software and hardware that a job ran on."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from packaging.version import Version

from logdoctor.data.eras import Era
from logdoctor.data.profiles import (
    DEFAULT_PLATFORM,
    FRAMEWORKS,
    PLATFORMS,
    FrameworkProfile,
    PlatformProfile,
    PoolStyle,
    RuntimeProfile,
    Server,
)
from logdoctor.data.schedulers import SCHEDULERS, Request, SchedulerProfile
from logdoctor.data.variables import VARIABLES, Framework, Variable, first_release_for

PROFILE_IDS = (*FRAMEWORKS, *PLATFORMS, *SCHEDULERS)
COMMON_SCHEDULERS = ("slurm", "lsf", "pbs")


@dataclass(frozen=True)
class Stack:
    """The job's framework, device, driver and surroundings. An unknown value is None."""

    platform: PlatformProfile | None = None
    framework: FrameworkProfile | None = None  # the main one
    release: Version | None = None
    # The releases that each framework could have, by its id. `era` gives the main framework's.
    eras: Mapping[str, Era] = field(default_factory=dict)
    year: int | None = None  # of the log's timestamps
    secondary_frameworks: tuple[FrameworkProfile, ...] = ()
    # The frameworks that could be the main one, likeliest first.
    candidates: tuple[FrameworkProfile, ...] = tuple(FRAMEWORKS.values())
    runtime: RuntimeProfile | None = None  # a model server, or a library with kernels of its own
    cuda_major: int | None = None  # of the framework's build
    cuda: str | None = None  # the build's CUDA with its minor version
    gpu: str | None = None
    capability: str | None = None
    driver: str | None = None
    driver_cuda: str | None = None  # the newest that the driver supports
    system: str | None = None  # linux, windows, wsl or macos
    python: str | None = None
    installer: str | None = None  # pip, uv or conda
    interpreter: str | None = None
    packages: Mapping[str, str] = field(default_factory=dict)  # known to be installed
    is_from_conda: bool = False  # conda installed the framework, and not just the environment
    launcher: str | None = None
    scheduler: SchedulerProfile | None = None
    container: str | None = None
    notebook: str | None = None
    work: str | None = None  # training, inference, serving, loading or compiling
    sources: Mapping[str, str] = field(default_factory=dict)  # where each fact comes from

    @property
    def framework_id(self) -> Framework | None:
        return self.framework.id if self.framework else None

    @property
    def framework_ids(self) -> list[Framework]:
        """The main framework, followed by the side frameworks."""
        if self.framework is None:
            return []
        return [framework.id for framework in (self.framework, *self.secondary_frameworks)]

    def runs(self, *frameworks: str) -> bool:
        """Return True if the main framework is known to be one of these."""
        return self.framework is not None and self.framework.id in frameworks

    def may_run(self, *frameworks: str) -> bool:
        """Return True if the main framework could be one of these."""
        return any(candidate.id in frameworks for candidate in self.candidates)

    @property
    def era(self) -> Era:
        """The releases that the main framework could have."""
        if self.release:
            return Era.of_release(self.release)
        return self.era_of(self.framework.id) if self.framework else Era()

    def era_of(self, framework: str) -> Era:
        return self.eras.get(framework, Era())

    def predates(self, variable: str, value: str = "") -> bool:
        """Return True if the job's framework is too old for this variable, or for this value."""
        frameworks = {profile.id for profile in (*self.candidates, *self.secondary_frameworks)}
        readers = frameworks.intersection(VARIABLES.get(variable, Variable()).read_by)
        return bool(readers) and all(
            self.era_of(reader).is_before(first_release_for(reader, variable, value))
            for reader in readers
        )

    def is_on(self, *platforms: str) -> bool:
        """Return True if the platform is known to be one of these."""
        return self.platform is not None and self.platform.id in platforms

    def allows(self, profiles: Collection[str]) -> bool:
        """Return False if the job's framework, platform or scheduler is known not to be listed.

        `profiles` may mix the three kinds. A kind of which it lists none is not restricted.
        """
        possible = (
            (FRAMEWORKS, self.candidates),
            (PLATFORMS, [self.platform] if self.platform else PLATFORMS.values()),
            (SCHEDULERS, [self.scheduler] if self.scheduler else SCHEDULERS.values()),
        )
        return all(
            table.keys().isdisjoint(profiles) or any(choice.id in profiles for choice in choices)
            for table, choices in possible
        )

    def condition(self, profiles: Collection[str]) -> str | None:
        """Return a phrase such as "With JAX" for advice that may not apply to this job."""
        frameworks = [profile.name for profile in self.candidates if profile.id in profiles]
        if 0 < len(frameworks) < len(self.candidates):
            return f"With {' or '.join(frameworks)}"
        schedulers = [profile.name for profile in SCHEDULERS.values() if profile.id in profiles]
        return f"Under {' or '.join(schedulers)}" if schedulers and not self.scheduler else None

    @property
    def pool_style(self) -> PoolStyle | None:
        return self.framework.pool_style if self.framework else None

    @property
    def uses_xla(self) -> bool:
        """True if the job certainly uses XLA."""
        return bool(self.candidates) and all(profile.uses_xla for profile in self.candidates)

    @property
    def may_use_xla(self) -> bool:
        return any(profile.uses_xla for profile in self.candidates)

    @property
    def server(self) -> Server | None:
        return self.runtime.server if self.runtime else None

    @property
    def device(self) -> str:
        return (self.platform or DEFAULT_PLATFORM).device

    @property
    def monitor(self) -> str | None:
        return (self.platform or DEFAULT_PLATFORM).monitor

    def option(self, request: Request) -> str:
        """Return the scheduler's option for a request, or the common schedulers' if unknown."""
        common = [SCHEDULERS[name] for name in COMMON_SCHEDULERS]
        schedulers = [self.scheduler] if self.scheduler else common
        return ", ".join(
            f"{scheduler.options[request]} under {scheduler.name}"
            for scheduler in schedulers
            if request in scheduler.options
        )
