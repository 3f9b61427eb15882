"""The release data agrees with facts that the projects themselves publish."""

import datetime

import pytest

from logdoctor.data import packages
from tests.support import ROOT


def test_it_has_every_listed_package():
    lines = (ROOT / "scripts/packages.txt").read_text().splitlines()
    names = [name for line in lines if not line.startswith("#") for name in line.split()]
    assert len(names) > 100
    assert [name for name in names if not packages.releases_of(name)] == []


def test_a_release_has_its_date_and_requirements():
    release = packages.find_release("torchvision", "0.20.1+cu121")
    assert release.date == datetime.date(2024, 10, 29)
    assert str(release.requirements()["torch"]) == "==2.5.1"


def test_requirements_depend_on_the_system():
    release = packages.find_release("torch", "2.6.0")
    assert str(release.requirements("3.11", "linux")["triton"]) == "==3.2.0"
    assert "triton" not in release.requirements("3.11", "windows")


@pytest.mark.parametrize(
    ("package", "version", "python", "system", "expected"),
    [
        ("numpy", "1.23.5", "3.11", None, True),
        ("numpy", "1.23.5", "3.12", None, False),
        ("flax", "0.9.0", "3.9", None, False),
        ("flax", "0.9.0", "3.13", "windows", True),
        ("triton", "3.2.0", "3.11", "wsl", True),
        ("triton", "3.2.0", "3.11", "windows", False),
        ("safetensors", "0.5.3", "3.13", None, True),  # an abi3 wheel
    ],
)
def test_wheels(package, version, python, system, expected):
    assert packages.find_release(package, version).has_wheel(python, system) == expected


@pytest.mark.parametrize(
    ("module", "expected"),
    [
        ("haiku.nets", ["dm-haiku"]),
        ("google.protobuf.internal", ["protobuf"]),
        ("tensorflow", ["tensorflow", "tensorflow-cpu"]),
        ("jax_private", []),
    ],
)
def test_import_names(module, expected):
    assert packages.providers_of(module) == expected


def test_versions_that_are_not_in_the_data():
    nightly = packages.nearest_release("jax", "0.4.35.dev20241010")
    assert nightly.date == packages.find_release("jax", "0.4.35").date
    assert packages.nearest_release("jax", "99.0").is_newer_than_data
    assert packages.nearest_release("jax", "unknown") is None
