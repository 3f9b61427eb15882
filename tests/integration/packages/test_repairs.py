"""Break real environments, run the printed commands, and check that they work again.

The simulated GPU brings NVIDIA's libraries, so their wheels are there only as metadata.
"""

import os
import subprocess
from pathlib import Path

import pytest

from tests.simgpu import simgpu
from tests.support import clean_env, cli, first_report, unavailable

RELEASE = "0.12.1"
METADATA_ONLY_WHEELS = {
    "cublas": "12.9.1",
    "cuda_cccl": "12.9.27",
    "cuda_cupti": "12.9.79",
    "cuda_nvrtc": "12.9.86",
    "cuda_runtime": "12.9.79",
    "cudnn": "9.10.2.21",
    "cufft": "11.4.1",
    "cusolver": "11.7.5",
    "cusparse": "12.5.10",
    "nccl": "2.31.0",
    "nvjitlink": "12.9.86",
    "nvshmem": "3.5.0",
}
JAX = [f"jax=={RELEASE}", f"jaxlib=={RELEASE}"]
JOB = "import jax; print('computed', jax.numpy.ones(4).sum().device.platform)"


def plugin(major, release=RELEASE):
    return [f"jax-cuda{major}-{part}=={release}" for part in ("plugin", "pjrt")]


class Environment:
    def __init__(self, uv, folder, packages, *, has_pip):
        self.python = str(folder / "bin/python")
        base = simgpu.home(f"jax-{RELEASE}") / "venv/bin/python"
        subprocess.run([uv, "venv", "-q", "--python", base, folder], check=True)
        wanted = [*packages, simgpu.COMPILER, *["pip"] * has_pip]
        subprocess.run([uv, "pip", "install", "-q", "--python", folder, *wanted], check=True)
        if has_pip:  # as if `python -m venv` had made it
            settings = (folder / "pyvenv.cfg").read_text().splitlines(keepends=True)
            (folder / "pyvenv.cfg").write_text("".join(s for s in settings if s[:3] != "uv "))
        self.site = next(folder.glob("lib/*/site-packages"))
        (self.site / "simgpu.pth").write_text(simgpu.DEVICE_NODE_HOOK)
        self.env = clean_env(
            PATH=f"{Path(uv).parent}{os.pathsep}{os.environ['PATH']}",
            LD_LIBRARY_PATH=str(simgpu.build(f"jax-{RELEASE}")),
            SIMGPU_LEDGER=str(folder / "ledger"),
            SIMGPU_GPUS_MIB="16384",
            **simgpu.OFFLINE,
        )

    def add_metadata_only_wheels(self):
        for name, version in METADATA_ONLY_WHEELS.items():
            metadata = self.site / f"nvidia_{name}_cu12-{version}.dist-info"
            metadata.mkdir()
            text = f"Metadata-Version: 2.1\nName: nvidia_{name}_cu12\nVersion: {version}\n"
            (metadata / "METADATA").write_text(text)

    def job(self):
        command = [self.python, "-c", JOB]
        return subprocess.run(command, env=self.env, capture_output=True, text=True)

    def errors(self, *arguments):
        done = cli(*arguments, "--format", "json", env=self.env)
        return [
            finding
            for finding in first_report(done.stdout)["findings"]
            if finding["severity"] != "info"
        ]

    def diagnose(self, log, folder):
        (folder / "job.log").write_text(log)
        (folder / "state.json").write_bytes(
            cli("snapshot", "--python", self.python, env=self.env).stdout
        )
        return self.errors("check", "--gpu", str(folder / "state.json"), str(folder / "job.log"))[0]


@pytest.fixture
def broken(uv, tmp_path):
    if not (simgpu.home(f"jax-{RELEASE}") / "packages.txt").exists():
        unavailable(f"needs JAX {RELEASE} on the simulated GPU: run `make frameworks`")

    def make(packages, has_pip=False):
        return Environment(uv, tmp_path / "an env", packages, has_pip=has_pip)

    return make


@pytest.mark.parametrize(
    ("packages", "has_pip", "cause", "platform"),
    [
        ([*JAX, *plugin(12, "0.10.2")], True, "plugin-mismatch", "gpu"),
        ([*JAX, *plugin(12), *plugin(13)], False, "plugin-mismatch", "gpu"),
        (JAX, False, "cpu-only-build", "gpu"),
        (["jax==0.4.23", "jaxlib==0.4.23", "numpy==2.0.2", "scipy==1.14.1"], True, "extension-mismatch", None),
    ],
    ids=["plugin-apart", "both-plugins", "uv-without-pip", "numpy-2"],
)  # fmt: skip
def test_the_printed_commands_repair_it(broken, tmp_path, packages, has_pip, cause, platform):
    environment = broken(packages, has_pip)
    environment.add_metadata_only_wheels()
    before = environment.job()
    assert "computed gpu" not in before.stdout or "Traceback" in before.stderr
    finding = environment.diagnose(before.stderr, tmp_path)
    assert finding["cause"] == cause
    before_run = {e["cause"]: e for e in environment.errors("env", "--python", environment.python)}
    commands = finding["fixes"][0]["commands"]
    assert before_run[cause]["fixes"][0]["commands"] == commands

    subprocess.run(["bash", "-ec", "\n".join(commands)], env=environment.env, check=True)

    if platform is None:  # the simulation has no libraries for so old a release
        command = [environment.python, "-c", "import jax.scipy.linalg; jax.numpy.ones(4).sum()"]
        subprocess.run(command, env=environment.env | {"JAX_PLATFORMS": "cpu"}, check=True)
    else:
        after = environment.job()
        assert (after.stdout, "Traceback" in after.stderr) == (f"computed {platform}\n", False)
    assert cause not in [
        e["cause"] for e in environment.errors("env", "--python", environment.python)
    ]
    assert (environment.site / f"{packages[0].replace('==', '-')}.dist-info").exists()
