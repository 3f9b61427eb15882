"""What the job ran on. Unknown is None."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from packaging.version import Version

from logdoctor.data.profiles import (
    FRAMEWORKS,
    PLATFORMS,
    USUAL_PLATFORM,
    FrameworkProfile,
    PlatformProfile,
    PoolStyle,
    RuntimeProfile,
    Server,
)
from logdoctor.data.schedulers import SCHEDULERS, Request, SchedulerProfile
from logdoctor.data.variables import Framework

PROFILE_IDS = (*FRAMEWORKS, *PLATFORMS, *SCHEDULERS)
COMMON_SCHEDULERS = ("slurm", "lsf", "pbs")


@dataclass(frozen=True)
class Stack:
    platform: PlatformProfile | None = None
    framework: FrameworkProfile | None = None  # the main one
    release: Version | None = None
    side_frameworks: tuple[FrameworkProfile, ...] = ()
    # What the main framework may be, likeliest first.
    candidates: tuple[FrameworkProfile, ...] = tuple(FRAMEWORKS.values())
    runtime: RuntimeProfile | None = None  # a model server, or a library with kernels of its own
    cuda_major: int | None = None  # of the framework's build
    cuda: str | None = None  # with its minor version
    gpu: str | None = None
    capability: str | None = None
    driver: str | None = None
    driver_cuda: str | None = None  # the newest that the driver supports
    system: str | None = None  # linux, windows, wsl or macos
    python: str | None = None
    installer: str | None = None  # pip, uv or conda
    interpreter: str | None = None
    packages: Mapping[str, str] = field(default_factory=dict)  # known to be installed
    is_from_conda: bool = False  # the framework itself, and not only its environment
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
        """The main framework, and then those beside it."""
        return (
            [each.id for each in (self.framework, *self.side_frameworks)] if self.framework else []
        )

    def runs(self, *frameworks: str) -> bool:
        """Whether the main framework is known to be one of these."""
        return self.framework is not None and self.framework.id in frameworks

    def may_run(self, *frameworks: str) -> bool:
        return any(each.id in frameworks for each in self.candidates)

    def is_on(self, *platforms: str) -> bool:
        """Whether the platform is known to be one of these."""
        return self.platform is not None and self.platform.id in platforms

    def allows(self, profiles: Collection[str]) -> bool:
        """False if the job's framework, platform or scheduler is known to be none of these."""
        possible = (
            (FRAMEWORKS, self.candidates),
            (PLATFORMS, [self.platform] if self.platform else PLATFORMS.values()),
            (SCHEDULERS, [self.scheduler] if self.scheduler else SCHEDULERS.values()),
        )
        return all(
            table.keys().isdisjoint(profiles) or any(each.id in profiles for each in choices)
            for table, choices in possible
        )

    def condition(self, profiles: Collection[str]) -> str | None:
        """The words for what advice rests on, where the stack leaves that open."""
        frameworks = [each.name for each in self.candidates if each.id in profiles]
        if 0 < len(frameworks) < len(self.candidates):
            return f"With {' or '.join(frameworks)}"
        schedulers = [each.name for each in SCHEDULERS.values() if each.id in profiles]
        return f"Under {' or '.join(schedulers)}" if schedulers and not self.scheduler else None

    @property
    def pool_style(self) -> PoolStyle | None:
        return self.framework.pool_style if self.framework else None

    @property
    def uses_xla(self) -> bool:
        """Whether it is sure to."""
        return bool(self.candidates) and all(each.uses_xla for each in self.candidates)

    @property
    def may_use_xla(self) -> bool:
        return any(each.uses_xla for each in self.candidates)

    @property
    def server(self) -> Server | None:
        return self.runtime.server if self.runtime else None

    @property
    def device(self) -> str:
        return (self.platform or USUAL_PLATFORM).device

    @property
    def monitor(self) -> str | None:
        return (self.platform or USUAL_PLATFORM).monitor

    def option(self, request: Request) -> str:
        """How to ask the job's scheduler for something, or the common ones if it is unknown."""
        asked = [self.scheduler] if self.scheduler else [SCHEDULERS[n] for n in COMMON_SCHEDULERS]
        return ", ".join(
            f"{each.options[request]} under {each.name}"
            for each in asked
            if request in each.options
        )
