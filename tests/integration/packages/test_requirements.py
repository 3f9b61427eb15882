"""The table of bounds that framework releases rule out agrees with the package index."""

import subprocess

import pytest
from packaging.version import Version

from logdoctor.data.releases import rules_out


@pytest.mark.parametrize(
    ("bound", "framework", "allowing", "refusing"),
    [
        ("numpy<2", "jax", "0.7.1", "0.7.2"),
        ("scipy<1.13", "jax", "0.7.1", "0.7.2"),
        ("numpy<1.24", "jax", "0.4.30", "0.4.31"),
        ("ml-dtypes<0.3", "jax", "0.4.30", "0.6.2"),
        ("ml-dtypes>=0.5", "tensorflow", "2.18.1", "2.18.0"),
        ("protobuf<3.21", "tensorflow", "2.19.1", "2.20.0"),
        ("protobuf<6", "tensorflow", "2.20.0", "2.21.0"),
        ("protobuf>=5.27", "tensorflow", "2.18.0", "2.17.1"),
    ],
)
def test_the_resolver_agrees(uv, bound, framework, allowing, refusing):
    for release, is_refused in ((allowing, False), (refusing, True)):
        command = [uv, "pip", "compile", "-q", "-", "--python-version", "3.11"]
        wanted = f"{bound}\n{framework}=={release}\n".encode()
        done = subprocess.run(command, input=wanted, capture_output=True)
        assert (b"No solution" in done.stderr) == is_refused, done.stderr
        assert rules_out(framework, Version(release), bound) == is_refused
