"""The planner's commands have the right effect when a shell runs them."""

import shlex
import subprocess
import sys

import pytest
from packaging.version import Version

from logdoctor.data.profiles import FRAMEWORKS
from logdoctor.data.releases import EXTENSIONS
from logdoctor.environment.stack import Stack
from logdoctor.fixes import planner
from logdoctor.fixes.planner import installers, jax, nvidia
from logdoctor.output.commands import commands_for
from logdoctor.report import Fix
from tests.output.test_shells import env_after
from tests.support import clean_env

SHELLS = ["sh", "fish", "csh", "powershell"]


@pytest.mark.parametrize(
    ("version", "series"), [("2.9.1", "2.9"), ("2.15.0", "2.15"), ("2.16.0-dev20231010", "2.16")]
)
def test_an_unknown_tensorflow_is_asked_for_its_series(version, series, tmp_path):
    (tmp_path / "tensorflow.py").write_text(f"__version__ = {version!r}")
    (tmp_path / "pip.py").write_text("import sys; print(sys.argv[-1])")
    stack = Stack(framework=FRAMEWORKS["tensorflow"], interpreter=sys.executable)
    (extension,) = {found for found in EXTENSIONS.values() if found.package == "tensorflow-text"}
    (command,) = planner.matching_build(stack, extension).commands
    printed = subprocess.check_output(["sh", "-c", command], cwd=tmp_path, env=clean_env())
    assert printed.decode().strip() == f"tensorflow-text=={series}.*"


@pytest.mark.parametrize(
    "requirement", ["a-b.c", "a-b.c<2", "a-b.c!=1.0", "a-b.c[x]~=1.0", "a-b.c >= 1"]
)
def test_uv_upgrades_a_package_by_its_name(requirement):
    words = shlex.split(installers.upgrade(Stack(installer="uv"), requirement))
    assert words == ["uv", "pip", "install", "--upgrade-package=a-b.c", requirement]


@pytest.mark.parametrize("old", [None, "", "/old one:/older"])
@pytest.mark.parametrize("shell", SHELLS)
def test_the_library_path_gains_no_empty_entry(shell, old, tmp_path):
    python = tmp_path / "python"
    python.write_text("#!/bin/sh\necho /wheel/a:/wheel/b\n")
    python.chmod(0o755)
    stack = Stack(interpreter=str(python))
    exports = [
        nvidia.wheels_on_path(stack),
        planner.cudnn(Stack(installer="conda"), Version("8.1")).commands[-1],
        planner.libraries_for(stack, ["libcudnn.so.8"]).commands[-1],
    ]
    # One shell runs all three, each on its own variable, since PowerShell is slow to start.
    names = ["WHEELS_PATH", "CONDA_PATH", "CUDNN_PATH"]
    commands = [
        export.replace("LD_LIBRARY_PATH", name) for export, name in zip(exports, names, strict=True)
    ]
    lines = commands_for(Fix(action="install", text="", safety="review", commands=commands), shell)
    before = {} if old is None else dict.fromkeys(names, old)
    after = env_after(lines, shell, tmp_path, CONDA_PREFIX="/conda", PWD=str(tmp_path), **before)
    folders = ["/wheel/a:/wheel/b", "/conda/lib", f"{tmp_path}/cudnn8/nvidia/cudnn/lib"]
    assert [after[name] for name in names] == [f"{new}:{old}" if old else new for new in folders]


def test_windows_is_told_to_put_cudnn_on_its_path():
    plan = planner.cudnn(Stack(system="windows", cuda_major=11), Version("9.1"))
    assert plan.commands == ['python -m pip install "nvidia-cudnn-cu11>=9.1,<10"']
    assert plan.notes == ["cudnn_on_windows"]


def test_jax_gets_the_nearest_release_that_suits_the_machine():
    assert "the nearest that suits the machine" in jax.plan.__doc__
    assert jax.plan(Stack(capability="12.0"), Version("0.4.38")).release == "0.6.0"
