"""The framework releases that can be installed with NVIDIA's libraries, from `wheels.tsv`."""

from __future__ import annotations

import functools
from dataclasses import dataclass
from pathlib import Path

from packaging.version import Version

from logdoctor.data.versions import at_least, major_of, release, series_of


@dataclass(frozen=True)
class Wheel:
    framework: str
    release: str
    pythons: str  # a range, such as `3.9-3.12`
    cuda: str
    cudnn: str

    @property
    def cuda_major(self) -> int | None:
        return major_of(self.cuda)


def wheels_of(framework: str, wanted: Version | None = None) -> list[Wheel]:
    """Return the wheels of one release or of all, ordered by CUDA major and then by release."""
    wheels = (wheel for wheel in _table() if wheel.framework == framework)
    return [wheel for wheel in wheels if wanted is None or release(wheel.release) == wanted]


def supports_python(framework: str, wanted: str, python: str | None) -> bool:
    """Return True if the release has a wheel for this Python, or the Python is unknown."""
    oldest, newest = _python_range(framework, wanted)
    return python is None or (at_least(python, oldest) and at_least(newest, series_of(python)))


def newest_python(framework: str, wanted: str) -> str:
    return _python_range(framework, wanted)[-1]


def _python_range(framework: str, wanted: str) -> list[str]:
    """Return the oldest and newest Python of the nearest release in the table."""
    wheels = sorted(wheels_of(framework), key=lambda wheel: Version(wheel.release))
    nearest = next((wheel for wheel in wheels if at_least(wheel.release, wanted)), wheels[-1])
    return nearest.pythons.split("-")


@functools.cache
def _table() -> list[Wheel]:
    rows = Path(__file__).with_name("wheels.tsv").read_text(encoding="utf-8").splitlines()
    return [Wheel(*row.split("\t")) for row in rows if not row.startswith("#")]
