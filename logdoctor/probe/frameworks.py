"""Find which frameworks the job has imported and started, without importing or starting any."""

from __future__ import annotations

import sys

MODULES = {"jax": "jax", "tensorflow": "tensorflow", "pytorch": "torch", "cupy": "cupy"}
# A module and a chain of attributes. The value is true once the framework has opened its devices.
STARTED_FLAGS = {
    "jax": ("jax._src.xla_bridge", "_backends"),
    "tensorflow": ("tensorflow.python.eager.context", "_context", "_initialized"),
    "pytorch": ("torch.cuda", "_initialized"),
}


def imported() -> list[str]:
    return [framework for framework, module in MODULES.items() if sys.modules.get(module)]


def started() -> list[str]:
    return [framework for framework, flag in STARTED_FLAGS.items() if _is_set(*flag)]


def _is_set(module: str, *attributes: str) -> bool:
    value: object = sys.modules.get(module)
    for attribute in attributes:
        value = getattr(value, attribute, None)
    return bool(value)
