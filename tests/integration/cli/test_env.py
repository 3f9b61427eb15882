"""`logdoctor env`, with a real interpreter whose packages are only metadata."""

import ctypes.util
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.support import add_metadata, cli, first_report

JAX = {
    "jax": "0.12.1",
    "jaxlib": "0.12.1",
    "jax_cuda12_plugin": "0.12.1",
    "nvidia_cudnn_cu12": "9.10.2",
}


@pytest.fixture
def inspect(simulated, tmp_path):
    def run(packages=JAX, tenants=None, **variables):
        site = tmp_path / "site"
        for name, version in packages.items():
            add_metadata(site, name, version)
            (site / f"{name}.py").write_text("raise SystemExit('it must not be imported')")
        env = simulated(tenants=tenants, PYTHONPATH=str(site))
        if more := variables.pop("LD_LIBRARY_PATH", None):
            env["LD_LIBRARY_PATH"] += f":{more}"
        done = cli("env", "--python", sys.executable, "--format", "json", env=env | variables)
        return done.returncode, first_report(done.stdout)["findings"][0]

    return run


def test_a_healthy_machine_shows_the_pool_beside_what_is_free(inspect):
    status, finding = inspect(tenants={0: 1000})
    assert (status, finding["severity"]) == (0, "info")
    assert finding["title"] == "JAX will take up to 11.71 GiB of GPU 0, where 14.64 GiB is free"


@pytest.mark.parametrize(
    ("variables", "severity", "change"),
    [
        ({"XLA_CLIENT_MEM_FRACTION": "80%"}, "error", {"XLA_CLIENT_MEM_FRACTION": "0.8"}),
        ({"XLA_CLIENT_MEM_FRACTION": "80"}, "warning", {"XLA_CLIENT_MEM_FRACTION": "0.8"}),
        ({"XLA_CLIENT_MEM_FRACTION": ".5", "XLA_PYTHON_CLIENT_MEM_FRACTION": ".5"}, "error", {"XLA_PYTHON_CLIENT_MEM_FRACTION": None}),
        ({"XLA_PYTHON_CLIENT_PREALLOCATE": "no"}, "warning", {"XLA_PYTHON_CLIENT_PREALLOCATE": "false"}),
        ({"XLA_PYTHON_CLIENT_PREALOCATE": "false"}, "warning", {"XLA_PYTHON_CLIENT_PREALOCATE": None, "XLA_PYTHON_CLIENT_PREALLOCATE": "false"}),
        ({"TF_GPU_ALLOCATOR": "cuda_malloc_async"}, "warning", {"TF_GPU_ALLOCATOR": None, "XLA_PYTHON_CLIENT_ALLOCATOR": "cuda_async"}),
        ({"XLA_FLAGS": "--xla_gpu_graph_level=0 --xla_dump_to=/d"}, "error", {"XLA_FLAGS": "--xla_dump_to=/d"}),
    ],
)  # fmt: skip
def test_variables(inspect, variables, severity, change):
    status, finding = inspect(**variables)
    assert (finding["cause"], finding["severity"], finding["fixes"][0]["env"]) == (
        "bad-config",
        severity,
        change,
    )
    assert status == (severity == "error")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"tenants": {0: 3500}}, "no-headroom"),
        ({"tenants": {0: 15500}}, "gpu-busy"),
        ({"SIMGPU_DRIVER_VERSION": "470.82.01", "SIMGPU_CUDA_VERSION": "11040"}, "driver-too-old"),
        ({"packages": JAX | {"jax_cuda12_plugin": "0.10.2"}}, "plugin-mismatch"),
        ({"packages": {"jax": "0.12.1", "jaxlib": "0.12.1"}}, "cpu-only-build"),
        ({"packages": JAX | {"nvidia_cudnn_cu12": "9.1.0.70"}}, "cudnn-mismatch"),
        ({"CUDA_VISIBLE_DEVICES": "3"}, "no-device"),
    ],
)
def test_problems_are_found_before_the_run(inspect, options, cause):
    assert inspect(**options)[1]["cause"] == cause


def test_it_says_when_the_interpreter_has_no_framework():
    notes = first_report(
        cli("env", "--gpu", "none", "--python", sys.executable, "--format", "json").stdout
    )["notes"]
    assert "Choose another with --python" in notes[0]


def test_a_corrected_choice_of_gpu_is_never_safe_to_retry_with(inspect):
    (fix,) = inspect(CUDA_VISIBLE_DEVICE="0")[1]["fixes"]
    assert (fix["env"]["CUDA_VISIBLE_DEVICES"], fix["safety"]) == ("0", "review")


def test_a_shadowed_library(inspect, tmp_path, simulated_driver):
    for folder in ("site/nvidia/cublas/lib", "toolkit"):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "libcublas.so.12").touch()
    _, finding = inspect(LD_LIBRARY_PATH=str(tmp_path / "toolkit"))
    assert finding["cause"] == "library-mismatch"
    assert finding["fixes"][0]["env"] == {"LD_LIBRARY_PATH": str(simulated_driver)}


@pytest.mark.parametrize(
    ("packages", "cause", "wanted"),
    [
        (JAX | {"nvidia_cudnn_cu12": None}, "library-missing", "jax[cuda12]==0.12.1"),
        ({"tensorflow": "2.20.0"}, "library-missing", "tensorflow[and-cuda]==2.20.0"),
        ({"tensorflow_cpu": "2.20.0"}, "cpu-only-build", "tensorflow[and-cuda]==2.20.0"),
        ({"torch": "2.8.0+cpu"}, "cpu-only-build", "--torch-backend=cu128"),
    ],
)
def test_a_build_that_cannot_use_the_gpu_beside_it(inspect, packages, cause, wanted):
    if cause == "library-missing" and ctypes.util.find_library("cudnn"):
        pytest.skip("this machine has a cuDNN of its own")
    status, finding = inspect({name: version for name, version in packages.items() if version})
    assert (status, finding["cause"]) == (1, cause)
    assert wanted in finding["fixes"][0]["commands"][-1]


@pytest.fixture
def installed(tmp_path):
    """Make an environment from `name==version: requirements`, and return its interpreter."""

    def make(packages):
        venv.create(tmp_path / "env", symlinks=True)
        site = next(tmp_path.glob("env/lib/*/site-packages"))
        (site / "broken-1.0.dist-info").mkdir()
        for package, requirements in packages.items():
            name, version = package.split("==")
            lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
            lines += [f"Requires-Dist: {requirement}" for requirement in requirements]
            (site / f"{name}-{version}.dist-info").mkdir()
            (site / f"{name}-{version}.dist-info/METADATA").write_text("\n".join(lines))
        return tmp_path / "env/bin/python"

    return make


def check_requirements(python, *options):
    return cli("env", "--gpu", "none", "--python", python, *options)


@pytest.mark.parametrize(
    ("packages", "status", "line", "command"),
    [
        ({"jax==0.10.2": ["numpy>=2.0"], "numpy==1.26.4": []}, 1, "jax 0.10.2 requires numpy>=2.0, but 1.26.4 is installed.", "install jax==0.10.2"),
        ({"torchvision==0.16.0": ["torch (==2.1.0)"], "torch==2.8.0": []}, 1, "torchvision 0.16.0 requires torch==2.1.0, but 2.8.0 is installed.", "install torchvision torch==2.8.0"),
        ({"tensorflow==2.19.0": ["protobuf<6"], "protobuf==6.33.0": []}, 0, "tensorflow 2.19.0 requires protobuf<6, but 6.33.0 is installed.", "install tensorflow==2.19.0"),
        ({"torch==2.8.0": ["nvidia-cublas-cu12==12.8.4.1"], "nvidia_cublas_cu12==12.9.1.4": []}, 0, "torch 2.8.0 requires nvidia-cublas-cu12==12.8.4.1, but 12.9.1.4 is installed.", None),
        ({"acme_tools==1.0": ["Acme_Core>=2"]}, 0, "acme-tools 1.0 requires acme-core>=2, but it is not installed.", None),
    ],
)  # fmt: skip
def test_unmet_requirements_are_named(installed, packages, status, line, command):
    python = installed(packages)
    done = check_requirements(python, "--format", "json")
    finding = first_report(done.stdout)["findings"][0]
    assert (done.returncode, finding["cause"]) == (status, "requirement-conflict")
    assert finding["details"] == [line]
    assert finding["fixes"][0]["commands"] == ([f"{python} -m pip {command}"] if command else [])
    assert b"No trouble found" not in check_requirements(python).stdout


def test_requirements_that_do_not_apply_are_no_conflict(installed, tmp_path):
    requirements = [
        "pytest; extra == 'test'",
        "colorama; sys_platform == 'win32'",
        "backport; python_version < '3'",
        "NumPy>=2",
        "not a requirement",
    ]
    python = installed({"flax==0.12.0": requirements, "numpy==2.3.0rc1": []})
    (tmp_path / "json.py").write_text("raise SystemExit('it must not be imported')")
    done = subprocess.run([Path(sys.executable).with_name("logdoctor"), "env", "--gpu", "none", "--python", python], cwd=tmp_path, capture_output=True)  # fmt: skip
    assert b"No trouble found" in done.stdout


def test_markers_are_those_of_the_given_interpreter(installed):
    python = installed({"flax==0.12.0": ["backport; python_version < '3.9'"]})
    site = next(python.parents[1].glob("lib/*/site-packages"))
    (site / "older.pth").write_text("import sys; sys.version_info = (3, 8, 18, 'final', 0)")
    assert b"flax 0.12.0 requires backport, but" in check_requirements(python).stdout


def test_a_snapshot_keeps_conflicts_without_private_names(installed, tmp_path):
    python = installed({"acme_tools==1.0": ["acme-core>=2", "numpy<2"], "numpy==2.3.0": []})
    snapshot = cli("snapshot", "--python", python).stdout
    assert b"acme" not in snapshot
    (tmp_path / "state.json").write_bytes(snapshot)
    done = cli("env", "--gpu", tmp_path / "state.json", "--format", "json")
    assert first_report(done.stdout)["findings"][0]["details"] == [
        "A package requires numpy<2, but 2.3.0 is installed.",
        "A package has an unmet requirement.",
    ]
