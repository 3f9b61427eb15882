"""Machine state is read from text that was pasted with a log."""

import pytest

from logdoctor.data.variables import VARIABLES
from logdoctor.environment.model import Machine
from logdoctor.environment.pasted import with_pasted
from tests.support import MIB, events, fixture


def pasted(text):
    return with_pasted(Machine(), events(text))


@pytest.mark.parametrize(
    ("text", "env"),
    [
        ("XLA_FLAGS='--a=1 --b'", {"XLA_FLAGS": "--a=1 --b"}),
        ('export XLA_CLIENT_MEM_FRACTION=".5"  # less', {"XLA_CLIENT_MEM_FRACTION": ".5"}),
        ("$ SEED=1 CUDA_VISIBLE_DEVICES=2,3 TF_CPP_MIN_LOG_LEVEL=0 python a.py", {"CUDA_VISIBLE_DEVICES": "2,3", "TF_CPP_MIN_LOG_LEVEL": "0"}),
        ("(venv) me@box:~/x$ CUDA_VISIBLE_DEVICES= python a.py", {"CUDA_VISIBLE_DEVICES": ""}),
        ("    os.environ['JAX_PLATFORMS']='cpu'", {"JAX_PLATFORMS": "cpu"}),
        ("%env TF_FORCE_GPU_ALLOW_GROWTH=true", {"TF_FORCE_GPU_ALLOW_GROWTH": "true"}),
        ("XLA_FLAGS=--a\nXLA_FLAGS=--b", {"XLA_FLAGS": "--b"}),
        ("export XLA_CLIENT_MEM_FRACTION=0.9\nsrun python a.py", {"XLA_CLIENT_MEM_FRACTION": "0.9"}),
        ("LD_LIBRARY_PATH=/usr/local/nvidia/lib64:/usr/lib", {"LD_LIBRARY_PATH": "/usr/local/nvidia/lib64:/usr/lib"}),
        ("I tried XLA_PYTHON_CLIENT_PREALLOCATE=false", {}),
        ("XLA_PYTHON_CLIENT_PREALLOCATE=false does not help", {}),
        ("# export XLA_FLAGS=--a", {}),
        ("XLA_FLAGS=--xla_dump_to=/tmp/foo and attach the results.", {}),
        ('export XLA_FLAGS="$XLA_FLAGS --a"', {}),
        ("export XLA_FLAGS=--xla_gpu_cuda_data_dir=/path/to/cuda", {}),
        ('  File "a.py", line 1, in f\n    os.environ["JAX_PLATFORMS"] = "cpu"', {}),
    ],
)  # fmt: skip
def test_variables(text, env):
    assert pasted(text + "\n").env == env


@pytest.mark.parametrize("name", sorted(VARIABLES.keys() - {"PATH", "CC", "CXX"}))
def test_every_known_variable_can_be_pasted(name):
    assert pasted(f"export {name}=1\n").env == {name: "1"}


def test_packages():
    text = "jax:    0.4.30\njaxlib==0.4.30+cuda12\njax_cuda12_plugin   0.4.30  pypi_0\n[pip3] torch==2.3.0\njaxtyping==1.0\n"
    expected = {
        "jax": "0.4.30",
        "jaxlib": "0.4.30+cuda12",
        "jax-cuda12-plugin": "0.4.30",
        "torch": "2.3.0",
    }
    assert pasted(text).packages == expected


def test_the_older_table():
    machine = pasted(fixture("remat-on-a-t4").read_text())
    (gpu,) = machine.gpus
    assert (machine.driver, machine.cuda) == ("515.65.01", "11.7")
    assert (gpu.name, gpu.used, gpu.total, gpu.compute_mode) == (
        "Tesla T4",
        14947 * MIB,
        15360 * MIB,
        "shared",
    )
    assert [(process.pid, process.name, process.used) for process in gpu.processes] == [
        (117742, "python", 14943 * MIB)
    ]


def test_the_newer_table():
    gpus = pasted(fixture("preallocation-is-not-need").read_text()).gpus
    assert [(gpu.index, gpu.used, gpu.processes) for gpu in gpus] == [
        (0, 18607 * MIB, ()),
        (1, 403 * MIB, ()),
    ]
