"""`logdoctor env --test`, with real JAX on the simulated GPU and real PyTorch on the CPU."""

import json
import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from logdoctor.api import Diagnoser
from logdoctor.cli.common import FORMATS
from logdoctor.data.profiles import FRAMEWORKS
from logdoctor.device_test import program
from logdoctor.device_test.report import report_on_results
from logdoctor.device_test.runner import FrameworkResult
from logdoctor.environment.model import Gpu, Machine
from tests.integration.project.test_real_jax import RELEASES, SIMGPU, need_jax
from tests.support import (
    CUBLAS,
    LOGDOCTOR,
    MIB,
    add_metadata,
    clean_env,
    cli,
    eventually,
    first_report,
    need_program,
)

PASSED_ON_GPU = "JAX ran a matrix product and a convolution on Simulated GPU (cuda:0)."
# Run a command, then print to stderr the peak memory that any new process held on each GPU.
WITH_PEAKS = """
import json, os, subprocess, sys, time
ledger, peaks = os.environ["SIMGPU_LEDGER"], {}
def accounts():
    rows = map(str.split, open(ledger)) if os.path.exists(ledger) else ()
    return [row for row in rows if len(row) == 4]
tenants = {row[0] for row in accounts()}
command = subprocess.Popen(sys.argv[1:])
while True:  # a ledger line outlasts its process, so the last read misses nothing
    status = command.poll()
    for pid, _, gpu, size in accounts():
        if pid not in tenants:
            peaks[gpu] = max(peaks.get(gpu, 0), int(size))
    if status is not None:
        break
    time.sleep(0.01)
print(json.dumps(peaks), file=sys.stderr)
sys.exit(status)
"""


def run_with_jax(*machine, release="0.12.1", **variables):
    """Run `env --test`. Return the exit status, the report, and the test's peak bytes by GPU."""
    need_jax(release)
    command = [sys.executable, "-c", WITH_PEAKS, *LOGDOCTOR, "env", "--test", "--format", "json"]
    done = subprocess.run(
        [*SIMGPU, "exec", f"jax-{release}", *machine, "--", *command],
        env=clean_env(**variables),
        capture_output=True,
    )
    return done.returncode, first_report(done.stdout), json.loads(done.stderr.splitlines()[-1])


def causes(report):
    return [(finding["severity"], finding["cause"]) for finding in report["findings"]]


def test_every_framework_has_a_test():
    assert program.TESTS.keys() == FRAMEWORKS.keys()


@pytest.mark.parametrize("release", RELEASES)
def test_jax_reaches_the_gpu_and_takes_no_pool(release):
    status, report, peaks = run_with_jax(release=release, XLA_PYTHON_CLIENT_PREALLOCATE="true")
    assert (status, report["story"], report["unexplained"]) == (0, [PASSED_ON_GPU], [])
    assert causes(report) == [("info", "preallocated-pool")]
    assert report["stack"][0]["value"] == "Simulated GPU (cuda:0)"
    # The simulation's context, cuBLAS handle and cuDNN handle, and little else.
    assert (300 + 128 + 192) * MIB <= peaks["0"] < 1536 * MIB


def test_a_pool_that_will_not_fit_is_predicted_although_the_test_passes():
    _, report, _ = run_with_jax("--tenant", "0:3500")
    assert (report["story"], causes(report)[0]) == ([PASSED_ON_GPU], ("warning", "no-headroom"))


@pytest.mark.parametrize(
    ("variables", "cause", "expected"),
    [
        ({"SIMGPU_CUDNN_VERSION": "90000"}, "cudnn-mismatch", "(cuda:0), and failed in a matrix product."),
        ({"SIMGPU_CUINIT": "803", "TF_CPP_MIN_LOG_LEVEL": "3"}, "driver-mismatch", "failed while it was starting its device."),
        ({"XLA_FLAGS": "--xla_no_such_flag=1"}, "bad-config", "while it was starting its device."),
    ],
    ids=["a library", "the driver", "an abort"],
)  # fmt: skip
def test_a_jax_failure_is_diagnosed_from_its_output(variables, cause, expected):
    status, report, _ = run_with_jax(release="0.4.30", **variables)
    assert (status, causes(report)[0], report["unexplained"]) == (1, ("error", cause), [])
    assert report["findings"][0]["evidence"][0]["source"] == "JAX test"
    assert report["story"][0].endswith(expected)


@pytest.mark.parametrize(
    ("variables", "cause", "expected"),
    [
        ({"SIMGPU_CUDNN_VERSION": "90000"}, "cudnn-mismatch", "died of SIGSEGV in a convolution."),
        ({"CUDA_VISIBLE_DEVICES": "3"}, "no-device", "reached no GPU, and computed on the CPU."),
    ],
    ids=["a crash", "a fallback"],
)
def test_a_crash_and_a_fallback_get_one_cause(variables, cause, expected):
    status, report, _ = run_with_jax(**variables)
    assert (status, causes(report), report["unexplained"]) == (1, [("error", cause)], [])
    assert report["story"][0].endswith(expected)


def test_the_cpu_is_accepted_where_it_was_asked_for():
    status, report, peaks = run_with_jax(JAX_PLATFORMS="cpu")
    assert (status, peaks) == (0, {})
    assert report["story"] == ["JAX reached no GPU, and computed on the CPU, as its variables ask."]


def test_a_gpu_that_another_process_has_filled_is_not_opened():
    status, report, peaks = run_with_jax("--tenant", "0:15000")
    assert (status, causes(report)[0], peaks) == (1, ("error", "gpu-busy"), {})
    assert report["story"][0].startswith("Nothing was tested")


def test_a_crowded_gpu_is_left_out_and_another_tested():
    status, report, peaks = run_with_jax("--gpus", "16,16", "--tenant", "0:15000")
    assert (status, report["story"][0], list(peaks)) == (0, PASSED_ON_GPU, ["1"])
    assert "1000 MiB of GPU 0" in report["story"][1]


def test_a_pass_lowers_a_predicted_error_to_a_warning(tmp_path):
    need_jax("0.12.1")
    add_metadata(tmp_path, "jax_cuda12_pjrt", "0.10.2")  # left behind by an upgrade
    old = {"PYTHONPATH": str(tmp_path)}
    plain = [*SIMGPU, "exec", "jax-0.12.1", "--", *LOGDOCTOR, "env", "--format", "json"]
    predicted = subprocess.run(plain, env=clean_env(**old), capture_output=True).stdout
    assert causes(first_report(predicted))[0] == ("error", "plugin-mismatch")
    status, report, _ = run_with_jax(**old)
    assert (status, causes(report)[0]) == (0, ("warning", "plugin-mismatch"))


@pytest.mark.parametrize(("is_beside_jax", "severity"), [(True, "warning"), (False, "error")])
def test_tensorflow_on_the_cpu_may_only_be_loading_data(is_beside_jax, severity):
    output = b"E tensorflow/cuda_platform.cc:51] failed call to cuInit: CUDA_ERROR_NO_DEVICE: no CUDA-capable device is detected\n"
    results = [
        FrameworkResult(
            FRAMEWORKS["tensorflow"], {}, 1, output, 1, program.REQUIRE_GPU, program.CPU
        )
    ]
    if is_beside_jax:
        results.append(FrameworkResult(FRAMEWORKS["jax"], {}, 1, b"", 0, program.EXIT, "T4"))
    diagnoser = Diagnoser.create(Machine(gpus=[Gpu(index=0)]))
    report = report_on_results(diagnoser.report([]), results, [], diagnoser)
    assert (report.findings[0].severity, report.unexplained) == (severity, [])


@pytest.fixture
def torch_python():
    return Path(need_program("torchrun")).with_name("python")


def test_pytorch_for_the_cpu_beside_a_gpu(simulated, torch_python):
    env = simulated(SIMGPU_DRIVER_VERSION="580.178.04", SIMGPU_CUDA_VERSION="13000")
    done = cli("env", "--test", "--python", torch_python, "--format", "json", env=env)
    report = first_report(done.stdout)
    assert (done.returncode, causes(report)) == (1, [("error", "cpu-only-build")])
    assert report["story"] == ["PyTorch reached no GPU, and computed on the CPU."]


def test_jax_platforms_does_not_apply_to_pytorch(torch_python):
    env = clean_env(JAX_PLATFORMS="cpu")
    done = cli("env", "--test", "--gpu", "none", "--python", torch_python, env=env)
    assert (done.returncode, b"error[cpu-only-build]" in done.stdout) == (1, True)


def test_each_installed_framework_is_tested(torch_python, tmp_path):
    add_metadata(tmp_path, "jaxlib", "0.12.1")
    env = clean_env(PYTHONPATH=str(tmp_path), CUDA_VISIBLE_DEVICES="")
    done = cli("env", "--test", "--python", torch_python, "--format", "json", env=env)
    assert first_report(done.stdout)["story"] == [
        "JAX failed while it was being imported.",
        "PyTorch reached no GPU, and computed on the CPU, as its variables ask.",
    ]


@pytest.fixture
def broken_torch(tmp_path):
    """Install a fake PyTorch that runs `source` on import. Return the command and its variables."""

    def install(source):
        add_metadata(tmp_path, "torch", "2.8.0")
        (tmp_path / "torch.py").write_text(f"import os, subprocess, sys, time\n{source}")
        command = ["env", "--test", "--gpu", "none", "--python", sys.executable]
        return command, clean_env(PYTHONPATH=str(tmp_path))

    return install


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("os.kill(os.getpid(), 11)", "died of SIGSEGV"),
        ("raise KeyError('odd')", "failed"),
        ("os._exit(0)", "failed"),
        ("os.write(2, bytes(range(256)) * 9); os._exit(3)", "failed"),
    ],
    ids=["a crash", "an exception", "a silent end", "binary output"],
)
def test_a_failure_that_no_rule_knows_still_fails(broken_torch, source, expected):
    command, env = broken_torch(source)
    done = cli(*command, "--format", "json", env=env)
    report = first_report(done.stdout)
    assert (done.returncode, report["outcome"]) == (1, "failed")
    assert report["story"] == [f"PyTorch {expected} while it was being imported."]
    assert all(failure["frame"] is None for failure in report["unexplained"])


def test_a_hang_is_stopped_with_its_children(broken_torch, tmp_path):
    pids = tmp_path / "pids"
    command, env = broken_torch(
        "child = subprocess.Popen(['sleep', '600'])\n"
        f"open({str(pids)!r}, 'w').write(f'{{os.getpid()}} {{child.pid}}'); time.sleep(600)"
    )
    done = cli(*command, "--test-timeout", "5", "--format", "json", env=env)
    report = first_report(done.stdout)
    assert (done.returncode, report["findings"]) == (1, [])
    assert report["story"] == ["PyTorch was stopped after 5 s while it was being imported."]

    def is_removed(pid):
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(lambda: all(is_removed(int(pid)) for pid in pids.read_text().split()))


def test_frameworks_are_kept_offline_unless_the_user_sets_the_variable(broken_torch):
    command, env = broken_torch("sys.exit(f\"Error: {os.getenv('TPU_SKIP_MDS_QUERY')} {os.getenv('NO_GCE_CHECK')}\")")  # fmt: skip
    env.pop("TPU_SKIP_MDS_QUERY", None)
    assert b"Error: 1 True" in cli(*command, env=env | {"NO_GCE_CHECK": "True"}).stdout


@pytest.mark.parametrize("output_format", FORMATS)
def test_every_format_says_what_happened_and_gives_the_fix(broken_torch, output_format):
    command, env = broken_torch(
        """raise RuntimeError("Unrecognized CachingAllocator option: max_split")"""
    )
    env["PYTORCH_CUDA_ALLOC_CONF"] = "max_split:128"
    done = cli(*command, "--format", output_format, env=env)
    assert (done.returncode, b"PYTORCH_CUDA_ALLOC_CONF" in done.stdout) == (1, True)
    output = done.stderr if output_format in ("env", "github") else done.stdout
    assert b"PyTorch failed while it was being imported." in output


def test_an_ignored_cause_does_not_come_back_as_unexplained(broken_torch):
    command, env = broken_torch(f"os.write(2, {CUBLAS!r}.encode()); os._exit(1)")
    (cause,) = causes(first_report(cli(*command, "--format", "json", env=env).stdout))
    assert cli(*command, "--ignore", cause[1], env=env).returncode == 0


def test_the_output_is_redacted(broken_torch):
    command, env = broken_torch("raise OSError('cannot read /home/alice/weights')")
    assert b"alice" in cli(*command, env=env).stdout
    assert b"alice" not in cli(*command, "--redact", env=env).stdout


@pytest.mark.parametrize(
    ("options", "expected"),
    [(["--gpu", "none"], b"nothing to test"), (["--gpu", os.devnull], b"runs on this machine")],
)
def test_what_cannot_be_tested_is_bad_input(options, expected):
    done = cli("env", "--test", "--python", sys.executable, *options)
    assert (done.returncode, expected in done.stderr) == (2, True)
