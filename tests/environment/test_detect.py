"""Detecting a job's stack, and the advice that depends on it."""

import pytest

import logdoctor
from logdoctor.analysis.case import Case
from logdoctor.data import gpus
from logdoctor.data.profiles import FRAMEWORKS, PLATFORMS
from logdoctor.data.schedulers import SCHEDULERS
from logdoctor.data.variables import VARIABLES
from logdoctor.environment import detect
from logdoctor.environment.model import Machine
from logdoctor.environment.pasted import with_pasted
from logdoctor.parsing.grammar import built_in_messages
from tests.support import GIB, events

FRAME = '  File "{}", line 3, in {}\n'
BARE_CUBLAS = "failed to create cublas handle: CUBLAS_STATUS_NOT_INITIALIZED\n"


def stack(log, **machine):
    found = events(log + "\n")
    return Case(found, with_pasted(Machine(**machine), found)).stack


@pytest.mark.parametrize(
    ("log", "facts"),
    [
        ("step 1", {"framework": None, "platform": None, "system": None, "cuda_major": None}),
        (FRAME.format("/opt/miniconda3/lib/python3.10/site-packages/jax/_src/api.py", "train_step"), {"framework": "jax", "python": "3.10", "installer": "conda", "system": "linux", "work": "training"}),
        (FRAME.format("C:\\env\\Lib\\site-packages\\torch\\nn.py", "generate"), {"framework": "pytorch", "system": "windows", "work": "inference"}),
        ("jax_plugins.xla_cuda13.initialize()", {"framework": "jax", "cuda_major": 13, "platform": "cuda"}),
        ("torch==2.4.0+cu118", {"framework": "pytorch", "cuda_major": 11, "platform": "cuda"}),
        ("torch==2.11.0", {"cuda_major": 13}),
        ("torch==2.4.0+rocm6.1", {"platform": "rocm"}),
        ("tensorflow==2.10.1", {"framework": "tensorflow", "cuda_major": 11}),
        ("jaxlib==0.8.0\njax-cuda12-plugin==0.8.0\ntorch==2.11.0\nnvidia-cudnn-cu13==9.19.0", {"cuda_major": 12}),
        ("RET_CHECK failure (external/xla/xla/service/a.cc:1)", {"framework": None}),
        ("failed call to cuInit: CUDA_ERROR_NO_DEVICE\nXLA:TPU compile permanent error", {"platform": "tpu"}),
        ("Unable to initialize backend 'tpu': Failed to open libtpu.so", {"platform": None}),
        ("AllocateRaw GPU_0_bfc 1024 0x7f3ba27c9051d2", {"platform": None}),
        ("Sender: LSF System <lsfadmin@n1>", {"scheduler": "lsf"}),
        ("srun: error: n1: task 0: Killed", {"scheduler": "slurm", "launcher": "srun"}),
    ],
)  # fmt: skip
def test_facts_are_detected_from_the_log(log, facts):
    found = {name: getattr(stack(log), name) for name in facts}
    assert {name: getattr(value, "id", value) for name, value in found.items()} == facts


def test_each_fact_has_its_source():
    found = stack("step 1\njaxlib.xla_extension.XlaRuntimeError: x", driver="550.54")
    assert found.sources == {
        "framework": "line 2",
        "platform": "the machine",
        "driver": "the machine",
    }


def test_every_sign_names_a_known_value():
    known = detect.SIGN_FORMS | {"platform": PLATFORMS, "scheduler": SCHEDULERS}
    signs = [(m.stem.removesuffix("_sign"), m.form) for m in built_in_messages() if m.form]
    assert [(fact, form) for fact, form in signs if form not in known.get(fact, [form])] == []


@pytest.mark.parametrize(
    "line",
    [
        "RESOURCE_EXHAUSTED: XLA:TPU compile permanent error. Ran out of room: 17.50G",
        "RuntimeError: MPS backend out of room: 17.50G",
    ],
)
def test_a_one_line_rule_for_another_platform_gets_none_of_nvidias_advice(line, tmp_path):
    (tmp_path / "more.lark").write_text('pool_exhausted__status: "of room:" requested')
    finding = logdoctor.diagnose(f"jaxlib==0.6.2\n{line}\n", rules=[tmp_path]).root_cause
    assert finding.cause == "workload-too-large"
    assert {fix.action for fix in finding.fixes} == {"reduce-workload"}
    assert "nvidia" not in finding.model_dump_json().lower()


def test_an_unknown_framework_is_not_taken_for_jax():
    finding = logdoctor.diagnose(BARE_CUBLAS).root_cause
    assert "JAX" not in finding.title
    assert finding.fixes[0].env.keys() == {
        "XLA_PYTHON_CLIENT_PREALLOCATE",
        "TF_FORCE_GPU_ALLOW_GROWTH",
    }
    assert finding.fixes[1].text.startswith("With JAX: ")
    install = logdoctor.diagnose("Could not load library cudnn64_9.dll. Error code 126\n")
    assert install.root_cause.fixes[0].commands == ["python -m pip install nvidia-cudnn-cu12"]


@pytest.mark.parametrize("mebibytes", [1024, 1100, 4096])
def test_a_round_pool_is_no_sign_of_a_cap(mebibytes):
    log = (
        f"Created device /device:GPU:0 with {mebibytes} MB memory:  -> device: 0, name: {{}}, pci\n"
    )
    log += "OOM when allocating tensor with shape[256,256] and type float\n"
    assert logdoctor.diagnose(log.format("Tesla V100")).root_cause.cause == "pool-limit"
    assert logdoctor.diagnose(log.format("Quadro P620")).root_cause.cause == "workload-too-large"


@pytest.mark.parametrize(
    ("name", "gibibytes"),
    [("NVIDIA A10", 22), ("NVIDIA A100-SXM4-80GB", 80), ("A100-PCIE-40GB MIG 1g.5gb", 5), ("NVIDIA GH200 480GB", 96), ("GeForce RTX 2080 Ti", 11), ("RTX 4090 Laptop GPU", 0), ("GRID T4-2Q", 0)],
)  # fmt: skip
def test_memory_by_a_cards_name(name, gibibytes):
    assert (gpus.memory_of(name) or 0) == gibibytes * GIB


def test_profiles_name_known_variables():
    for framework in FRAMEWORKS.values():
        for name, _ in filter(None, (framework.on_demand, framework.paged_allocator)):
            assert framework.id in VARIABLES[name].read_by
