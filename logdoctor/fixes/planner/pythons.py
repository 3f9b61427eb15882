"""Plan the installation of a framework's release on a Python that it has a wheel for."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from packaging.version import Version

from logdoctor.data import packages
from logdoctor.data.packages import parse_requirement
from logdoctor.data.versions import below
from logdoctor.environment.stack import Stack
from logdoctor.fixes.planner.installers import (
    NEW_ENVIRONMENT_PYTHON,
    Plan,
    new_environment,
    with_uv,
)
from logdoctor.fixes.planner.torch_index import FIRST_PYTHON_WITH_UV, TORCH_PACKAGES

if TYPE_CHECKING:
    from packaging.requirements import Requirement


def pythons_with_wheel(stack: Stack, requirement: Requirement) -> list[str]:
    """Return the Pythons for which a release within the requirement has a wheel, oldest first."""
    allowed = [
        release
        for release in packages.installable_releases(requirement.name, None, stack.system)
        if release.version in requirement.specifier
    ]
    pythons = [f"3.{minor}" for minor in range(6, 20)]
    return [
        python
        for python in pythons
        if any(release.has_wheel(python, stack.system) for release in allowed)
    ]


def on_python_with_wheel(stack: Stack, requirement: str, pythons: list[str]) -> tuple[Plan, str]:
    """Install into a new environment. Return the plan, and the Python that it uses."""
    settled = [python for python in pythons if Version(python) <= Version(NEW_ENVIRONMENT_PYTHON)]
    python = settled[-1] if settled else pythons[0]
    if below(python, FIRST_PYTHON_WITH_UV):
        stack = replace(stack, installer="conda")
    elif stack.system == "windows" and parse_requirement(requirement).name in TORCH_PACKAGES:
        in_uv = replace(stack, installer="uv")
        return Plan(new_environment(in_uv, python, "--torch-backend=auto", requirement)), python
    return Plan(new_environment(stack, python, requirement)), python


def from_pytorch_index(stack: Stack, requirement: str, build: str) -> Plan:
    """Install a build such as `cu118`, which only PyTorch's own index has."""
    return Plan(with_uv(stack, requirement, options=[f"--torch-backend={build}"]))
