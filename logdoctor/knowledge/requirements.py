"""Which framework releases rule out a version bound on one of their dependencies."""

from __future__ import annotations

from packaging.specifiers import SpecifierSet
from packaging.version import Version

# From the wheels' metadata, except that old releases cannot load NumPy 2 and do not declare it.
RULED_OUT_BY = {
    "ml-dtypes<0.3": {"jax": ">=0.6.2", "tensorflow": ">=2.15.1"},
    "ml-dtypes>=0.5": {"tensorflow": ">=2.14,<2.18.1"},
    "numpy<1.20": {"jax": ">=0.4", "tensorflow": ">=2.8"},
    "numpy<1.24": {"jax": ">=0.4.31", "tensorflow": ">=2.18"},
    "numpy<2": {"jax": ">=0.7.2"},
    "numpy>=1.25": {"tensorflow": ">=2.12,<2.14"},
    "numpy>=2": {"jax": "<0.4.26", "tensorflow": "<2.18", "pytorch": "<2.3"},
    "protobuf<3.21": {"tensorflow": ">=2.20"},
    "protobuf<6": {"tensorflow": ">=2.21"},
    "protobuf>=3.20": {"tensorflow": ">=2.9.1,<2.12"},
    "protobuf>=5.27": {"tensorflow": ">=2.9.1,<2.18"},
    "scipy<1.13": {"jax": ">=0.7.2"},
}


def rules_out(framework: str, release: Version | None, bound: str) -> bool:
    """False if the release is unknown."""
    releases = RULED_OUT_BY.get(bound, {}).get(framework)
    return releases is not None and release is not None and release in SpecifierSet(releases)
