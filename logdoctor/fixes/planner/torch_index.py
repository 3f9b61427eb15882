"""Keep a command that may change PyTorch from taking its CPU-only wheel.

On Windows, that is the only wheel on the default index.
"""

from __future__ import annotations

from collections.abc import Sequence

from logdoctor.data import packages
from logdoctor.data.packages import parse_requirement
from logdoctor.data.versions import below
from logdoctor.environment.stack import Stack
from logdoctor.fixes.planner.installers import Plan, with_uv

FIRST_PYTHON_WITH_UV = "3.8"
TORCH_PACKAGES = ("torch", "torchvision", "torchaudio")


def guarded_install(
    stack: Stack, wanted: Sequence[str], pins: Sequence[str] = (), *, upgrade: bool = False
) -> Plan | None:
    """Install with PyTorch from its own index. Return None if the default index is safe."""
    names = [parse_requirement(requirement).name for requirement in wanted]
    if not _may_lose_gpu_build(stack, names, pins):
        return None
    if below(stack.python, FIRST_PYTHON_WITH_UV):
        return Plan(notes=["torch_index_by_hand"])
    backend = "cpu" if stack.packages.get("torch", "").endswith("+cpu") else "auto"
    options = [f"--torch-backend={backend}"]
    options += (f"--upgrade-package={name}" for name in names if upgrade)
    return Plan(with_uv(stack, *wanted, *pins, options=options), ["torch_index"])


def _may_lose_gpu_build(stack: Stack, names: Sequence[str], pins: Sequence[str]) -> bool:
    if stack.system not in ("windows", None):
        return False
    # A pin is `torch==...`, or a shell substitution that prints one.
    if any("torch" in pin for pin in pins):
        return False
    return any(name in TORCH_PACKAGES or _requires_torch(stack, name) for name in names)


def _requires_torch(stack: Stack, name: str) -> bool:
    offered = packages.installable_releases(name, stack.python, None)
    return bool(offered) and "torch" in offered[-1].requirements(stack.python, None)
