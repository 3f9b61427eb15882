"""`%load_ext logdoctor` in a real kernel, and with real JAX on the simulated GPU."""

import contextlib
import json
import sys
import tempfile

import psutil
import pytest

from tests.integration.project.test_real_jax import SIMGPU, need_jax
from tests.notebook.ipython import run_ipython
from tests.support import CUBLAS, ROOT, clean_env, eventually, need_module

LOAD = "%load_ext logdoctor"
WRITE_CUBLAS_ERROR = f"import os; os.write(2, {CUBLAS.encode()!r})"
RAISE_BLAS_ERROR = "raise RuntimeError('INTERNAL: Attempting to perform BLAS operation using StreamExecutor without BLAS support')"
HOLD_8_GIB = "import jax.numpy as jnp\narrays = []\nfor _ in range(8): arrays.append(jnp.ones((1024, 512, 512)).block_until_ready())"


class Notebook:
    def __init__(self, client):
        self.client = client

    def run(self, code):
        """Run a cell, and return its reports as one line. Also set `kinds` and `printed`."""
        outputs = []
        # With `stop_on_error`, a kernel skips a cell that arrives just after one has failed.
        self.client.execute_interactive(
            code, output_hook=outputs.append, stop_on_error=False, timeout=240
        )
        self.kinds = [
            output["msg_type"]
            for output in outputs
            if output["msg_type"] in ("error", "display_data")
        ]
        self.printed = "".join(output["content"].get("text", "") for output in outputs)
        shown = (
            output["content"]["data"]["text/plain"]
            for output in outputs
            if output["msg_type"] == "display_data"
        )
        return " ".join(" ".join(shown).split())

    def crash(self, code):
        self.run("import os; print(os.getpid())")
        process = psutil.Process(int(self.printed))
        self.client.execute(code)
        eventually(lambda: not process.is_running() or process.status() == psutil.STATUS_ZOMBIE)


@pytest.fixture
def kernel(tmp_path):
    need_module("ipykernel")
    from jupyter_client import KernelManager
    from jupyter_client.kernelspec import KernelSpecManager

    with contextlib.ExitStack() as stack:

        def start(*launcher, **variables):
            argv = [
                *(launcher or [sys.executable]),
                "-m",
                "ipykernel_launcher",
                "-f",
                "{connection_file}",
            ]
            (tmp_path / "test").mkdir(exist_ok=True)
            (tmp_path / "test/kernel.json").write_text(
                json.dumps({"argv": argv, "display_name": "test"})
            )
            specs = KernelSpecManager(kernel_dirs=[str(tmp_path)])
            # A TCP port could be taken before the kernel binds it. A socket's path must be short.
            sockets = stack.enter_context(tempfile.TemporaryDirectory(dir="/tmp"))
            manager = KernelManager(
                kernel_name="test",
                kernel_spec_manager=specs,
                transport="ipc",
                ip=f"{sockets}/kernel",
                shutdown_wait_time=120,  # by default, a slow shutdown gets SIGTERM after 2.5 s
            )
            env = clean_env(
                TMPDIR=str(tmp_path), PYTHONPATH=str(ROOT), IPYTHONDIR=str(tmp_path), **variables
            )
            del env["PYTEST_CURRENT_TEST"]  # ipykernel would behave differently
            manager.start_kernel(env=env, cwd=str(tmp_path))
            stack.callback(lambda: manager.has_kernel and manager.shutdown_kernel(now=True))
            client = manager.client()
            client.start_channels()
            stack.callback(client.stop_channels)
            client.wait_for_ready(240)
            notebook = Notebook(client)
            notebook.manager = manager
            return notebook

        yield start


def on_gpu(*machine):
    need_jax("tf")
    return [*SIMGPU, "exec", "jax-tf", *machine, "--", "python"]


def test_a_failing_cell_gets_its_report_beneath_it(kernel):
    notebook = kernel()
    assert notebook.run(LOAD) == ""
    report = notebook.run(f"{WRITE_CUBLAS_ERROR}\n{RAISE_BLAS_ERROR}")
    assert notebook.kinds == ["error", "display_data"]
    assert "error[no-headroom]" in report and "CUBLAS_STATUS_NOT_INITIALIZED" in report
    assert 'os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"' in report
    assert "Restart the kernel" in report
    # The earlier cell's error must not be blamed for these.
    for ordinary in ("1/0", "x = (", "raise KeyboardInterrupt", "print('fine')"):
        assert notebook.run(ordinary) == "" and "logdoctor" not in notebook.printed
    assert notebook.printed == "fine\n"


@pytest.mark.parametrize("load", [LOAD, "%reload_ext logdoctor"])
def test_the_cell_that_loads_it_gets_its_report(kernel, load):
    notebook = kernel()
    report = notebook.run(f"{load}\nprint({CUBLAS!r})\n{RAISE_BLAS_ERROR}")
    assert "error[no-headroom]" in report and "CUBLAS_STATUS_NOT_INITIALIZED" in report


def test_a_crash_in_the_cell_that_loads_it(kernel):
    kernel().crash(f"{LOAD}\nos.abort()")
    assert "died while it ran cell In[2]." in kernel().run(LOAD)


def test_the_kernels_modules_and_descriptors_do_not_affect_the_helper(tmp_path):
    need_module("IPython")
    (tmp_path / "path").mkdir()
    shadow = "for folder in ('.', 'path'): open(f'{folder}/psutil.py', 'w').write('1/0')"
    cells = [
        f"import os, psutil; os.environ['PYTHONPATH'] = 'path'; exec({shadow!r})",
        "before = set(os.listdir('/dev/fd'))",
        LOAD,
        "print('new descriptors:', set(os.listdir('/dev/fd')) - before)",
        f"{WRITE_CUBLAS_ERROR}; {RAISE_BLAS_ERROR}",
        "os.dup2(os.open('own.log', os.O_WRONLY | os.O_CREAT), 2)",
        "%unload_ext logdoctor",
        "os.write(2, b'still its own')",
    ]
    # IPython's own thread opens a journal file whenever it saves the history to disk.
    done = run_ipython("\n".join(cells) + "\n", tmp_path, "--HistoryManager.hist_file=:memory:")
    assert "new descriptors: set()" in done.stdout and "NOT_INITIALIZED" in done.stdout
    assert (tmp_path / "own.log").read_text() == "still its own"


def test_the_next_kernel_says_why_the_last_one_died(kernel):
    first = kernel()
    first.run(LOAD)
    other_kernel = kernel()
    assert other_kernel.run(LOAD) == ""
    first.crash(
        "os.write(2, b'F0101 10:00:00.1 1 parse_flags_from_env.cc:224] Unknown flag in XLA_FLAGS: --xla_nonsense\\n'); os.abort()"
    )
    report = kernel().run(LOAD)
    assert "The last kernel died while it ran cell In[3]." in report
    assert "error[bad-config]" in report and "--xla_nonsense" in report
    assert kernel().run(LOAD) == ""


def test_a_kill_is_not_given_a_reason_and_a_shutdown_is_not_a_crash(kernel):
    first = kernel()
    first.run(LOAD)
    first.crash("os.kill(os.getpid(), 9)")
    second = kernel()
    report = second.run(LOAD)
    assert "It printed no reason" in report and "No known GPU problem" not in report
    second.manager.shutdown_kernel()
    assert kernel().run(LOAD) == ""


def test_unloading_restores_everything(kernel):
    notebook = kernel()
    state = "print(os.fstat(2).st_ino, os.putenv)"
    notebook.run(f"import os; {state}")
    before = notebook.printed
    for cell in (LOAD, "%reload_ext logdoctor", "%unload_ext logdoctor", state):
        assert notebook.run(cell) == ""
    assert notebook.printed == before
    assert notebook.run(f"{WRITE_CUBLAS_ERROR}\n{RAISE_BLAS_ERROR}") == ""


@pytest.mark.parametrize("separator", ["\n", "; "], ids=["next cell", "same cell"])
def test_plain_ipython(separator, tmp_path):
    need_module("IPython")
    cells = (
        f"import logdoctor; logdoctor.watch(){separator}{WRITE_CUBLAS_ERROR}; {RAISE_BLAS_ERROR}\n"
    )
    done = run_ipython(cells, tmp_path)
    assert "error[no-headroom]" in done.stdout and done.stderr == CUBLAS


def test_an_ipy_file(tmp_path):
    need_module("IPython")
    (tmp_path / "job.ipy").write_text(f"{LOAD}\n{WRITE_CUBLAS_ERROR}\n{RAISE_BLAS_ERROR}\n")
    assert run_ipython("", tmp_path, "job.ipy").stdout.count("error[no-headroom]") == 1


def test_real_jax_under_its_own_cap_is_cured_by_the_edit(kernel):
    setting = 'import os\nos.environ["XLA_PYTHON_CLIENT_MEM_FRACTION"] = "0.3"'
    notebook = kernel(*on_gpu("--tenant", "0:1000"))
    notebook.run(LOAD)
    notebook.run(setting)
    report = notebook.run(HOLD_8_GIB)
    assert "error[pool-limit]" in report and "ran out of memory trying to allocate" in report
    assert "1000 held by others" in report and "4 of float32[1024, 512, 512]" in report
    assert 'Cell In[2]:2 - os.environ["XLA_PYTHON_CLIENT_MEM_FRACTION"] = "0.3" + ' in report
    late = notebook.run("%env XLA_PYTHON_CLIENT_MEM_FRACTION=0.8")
    assert "too late" in late and "Restart the kernel" in late
    restarted = kernel(*on_gpu("--tenant", "0:1000"))
    restarted.run("import os; " + report.partition('"0.3" + ')[2].partition(" fix 2")[0])
    restarted.run(HOLD_8_GIB)
    assert restarted.kinds == []


def test_real_jax_that_leaks(kernel):
    notebook = kernel(*on_gpu())
    report = notebook.run(f"{LOAD}\n" + (ROOT / "tests/simgpu/jobs/jax_leak.py").read_text())
    assert "error[memory-leak]" in report and "float32[512, 512, 512]" in report
