"""The range of releases that a log allows, and that fixes stay inside it."""

import pytest

from logdoctor.analysis.case import Case
from logdoctor.api import Diagnoser
from logdoctor.data.eras import WORDINGS, Era
from logdoctor.data.profiles import FRAMEWORKS
from logdoctor.data.variables import VARIABLES, first_release_for
from logdoctor.engine import findings
from logdoctor.environment.model import Machine
from tests.snapshots import scenes
from tests.support import ROOT, events

OUT_OF_MEMORY = "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB (GPU 0; 8.00 GiB total capacity; 6.00 GiB already allocated; 1.00 GiB free; 6.50 GiB {})"
TORCH_FRAME = '  File "/opt/venv/lib/python{}/site-packages/torch/nn/functional.py", line 1, in f\n'
TENSORFLOW_LINE = "{}-03-01 10:00:00.000001: E tensorflow/stream_executor/cuda/cuda_dnn.cc:329] Could not create cudnn handle: CUDNN_STATUS_INTERNAL_ERROR"


def stack_of(log, **machine):
    return Case(events(log), Machine(**machine)).stack


@pytest.mark.parametrize(
    ("log", "era"),
    [
        (OUT_OF_MEMORY.format("cached"), Era(before="1.4")),
        (OUT_OF_MEMORY.format("reserved in total by PyTorch"), Era(before="2.1")),
        ("torch.AcceleratorError: CUDA error: invalid argument", Era(since="2.8")),
        (TORCH_FRAME.format("3.8"), Era("1.4", "2.5")),
        (TORCH_FRAME.format("3.8") + "THCudaCheck FAIL", Era("1.4", "1.11")),
        ("at /opt/conda/conda-bld/pytorch_1603729096996/work/c10/Stream.h", Era(before="1.8")),
        ("ImportError: _C.cpython-37m-x86_64-linux-gnu.so: undefined symbol: _ZN3c105ErrorC1E", Era(before="2.0")),
        (TENSORFLOW_LINE.format(2020), Era(before="2.5")),
        (TENSORFLOW_LINE.format(2026), Era(before="2.11")),
        ("RET_CHECK failure (external/org_tensorflow/tensorflow/compiler/xla/x.cc:1)", Era(before="0.4.7")),
        ("RuntimeError: CUDA error: invalid argument", Era()),
    ],
)  # fmt: skip
def test_the_log_bounds_the_release(log, era):
    assert stack_of(log).era == era


def test_a_wording_outranks_the_python_of_a_launcher():
    log = TORCH_FRAME.format("3.6") + "torch.AcceleratorError: CUDA error: invalid argument"
    assert stack_of(log).era == Era(since="2.8")


def test_the_installed_version_outranks_the_log():
    era = stack_of(OUT_OF_MEMORY.format("cached"), packages={"torch": "2.5.1"}).era
    assert era.includes("2.5.1")
    assert not era.includes("2.5.0")
    assert not era.includes("2.6")


def test_an_option_is_dated_apart_from_its_variable():
    stack = stack_of(OUT_OF_MEMORY.format("reserved in total by PyTorch"))
    assert stack.predates(
        "PYTORCH_CUDA_ALLOC_CONF", "max_split_size_mb:64,expandable_segments:True"
    )
    assert not stack.predates("PYTORCH_CUDA_ALLOC_CONF", "max_split_size_mb:64")


def test_every_dated_wording_is_in_the_grammar():
    lines = (ROOT / "grammars" / "stack.lark").read_text().splitlines()
    names = [line.partition(":")[0] for line in lines if line.startswith("era_sign__")]
    assert [name.removeprefix("era_sign__") for name in names] == list(WORDINGS)


def misfits(stack, fix):
    """Yield the fix's variables that the job's frameworks do not read, or do not have yet."""
    frameworks = {profile.id for profile in (*stack.candidates, *stack.secondary_frameworks)}
    if stack.is_on("tpu"):
        frameworks.add("jax")  # every framework reaches a TPU through XLA
    for name, value in (fix.env | fix.append | fix.prepend).items():
        if value is None or name not in VARIABLES or not frameworks:
            continue
        readers = VARIABLES[name].read_by
        # A fix may be for a second framework that the log does not show, if it says so.
        named = {r for r in readers if fix.text.startswith("If") and FRAMEWORKS[r].name in fix.text}
        if all(
            stack.era_of(reader).is_before(first_release_for(reader, name, value))
            for reader in (frameworks | named).intersection(readers)
        ):
            yield name


@pytest.mark.slow
def test_no_fix_sets_a_variable_outside_the_jobs_framework_or_releases(monkeypatch):
    build_fix, built = findings.build_fix, []

    def recording_build_fix(case, *arguments):
        built.append((case.stack, build_fix(case, *arguments)))
        return built[-1][1]

    monkeypatch.setattr(findings, "build_fix", recording_build_fix)
    wrong = {}
    for path, scene in scenes().items():
        built.clear()
        scene.diagnose(Diagnoser.create())
        if names := [name for stack, fix in built for name in misfits(stack, fix)]:
            wrong[path.stem] = names
    assert wrong == {}
