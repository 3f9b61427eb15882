"""Compare a failed run with the job's last good one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from logdoctor.data.packages import is_listed
from logdoctor.data.releases import is_known_package, is_stack_package
from logdoctor.history.record import RunRecord
from logdoctor.phrases import printable

# People set these to investigate a failure, so they are not its cause.
DEBUG_VARIABLES = (
    *("CUDA_LAUNCH_BLOCKING", "NCCL_DEBUG", "PYTHONFAULTHANDLER"),
    *("TF_CPP_MAX_VLOG_LEVEL", "TF_CPP_MIN_LOG_LEVEL", "TORCH_DISTRIBUTED_DEBUG"),
)
INSTALL_TOOLS = ("logdoctor", "pip", "uv", "wheel")
COMMIT_LENGTH = 10


class Difference(NamedTuple):
    name: str
    old: str | None  # None if it was not installed, or not set
    new: str | None

    def __str__(self) -> str:
        if self.old is None:
            text = f"{self.name} {self.new} (new)"
        elif self.new is None:
            text = f"{self.name} {self.old} (removed)"
        else:
            text = f"{self.name} {self.old} -> {self.new}"
        return printable(text)


@dataclass(frozen=True)
class Changes:
    packages: list[Difference]  # the frameworks first
    variables: list[Difference]
    system: list[Difference]  # Python, the driver and the GPU
    commit: list[Difference]
    is_code_edited: bool

    @property
    def all(self) -> list[Difference]:
        return [*self.system, *self.commit, *self.variables, *self.packages]

    def has_system_change(self, name: str) -> bool:
        """Return True if "Python", "driver" or "GPU" has changed."""
        return any(difference.name == name for difference in self.system)


def compare(good: RunRecord, now: RunRecord) -> Changes:
    packages = []
    if good.packages is not None and now.packages is not None:
        packages = _differences(good.packages, now.packages, INSTALL_TOOLS)
    packages.sort(key=lambda package: (package.old is None, not is_stack_package(package.name)))
    withheld = [name for run in (good, now) for name, text in run.variables.items() if text is None]
    system = [
        Difference("Python", good.python, now.python),
        Difference("driver", good.driver, now.driver),
        Difference("GPU", ", ".join(good.gpus), ", ".join(now.gpus)),
    ]
    commit = Difference("commit", _commit(good), _commit(now))
    return Changes(
        packages=packages,
        variables=_differences(good.variables, now.variables, (*DEBUG_VARIABLES, *withheld)),
        system=list(filter(_is_known_to_differ, system)),
        commit=list(filter(_is_known_to_differ, [commit])),
        is_code_edited=_is_code_edited(good, now),
    )


def is_public_package(package: str) -> bool:
    """Return True if logdoctor's own data names the package. Any other may be private."""
    return is_listed(package) or is_known_package(package) or is_stack_package(package)


def _differences(
    old: Mapping[str, str | None], new: Mapping[str, str | None], ignored: tuple[str, ...]
) -> list[Difference]:
    names = sorted({*old, *new}.difference(ignored))
    pairs = (Difference(name, old.get(name), new.get(name)) for name in names)
    return [pair for pair in pairs if pair.old != pair.new]


def _is_known_to_differ(difference: Difference) -> bool:
    """Return False if either value could not be read."""
    return bool(difference.old and difference.new and difference.old != difference.new)


def _commit(run: RunRecord) -> str | None:
    return run.code.commit[:COMMIT_LENGTH] if run.code and run.code.commit else None


def _is_code_edited(good: RunRecord, now: RunRecord) -> bool:
    """Return True if a file differs, or if either run's code could not be read in time."""
    if good.code is None or now.code is None:
        return True
    files = now.code.files
    return any(files.get(path, content) != content for path, content in good.code.files.items())
