"""No fix changes a job's results or its framework's release without saying so."""

import re

import pytest

import logdoctor
from logdoctor.environment.model import Machine
from tests.snapshots import scenes
from tests.support import fixture

PINS_WHAT_IS_INSTALLED = re.compile(r"list --format=freeze \| grep|torch==\$\(.*torch\.__version__")
# These require a framework, so installing one can change it.
MOVES_FRAMEWORK = re.compile(
    r"pip install(?!.*--no-deps).*[ \"](jax|jaxlib|tensorflow|torch|torchvision|torchaudio|xformers"
    r"|vllm|flax|chex|optax|tf-keras|tensorflow-text|accelerate|peft|timm)(?![\w-])"
)
PIN = re.compile(r"\b(jax|jaxlib|tensorflow|torch)(?:\[[\w-]+\])?==(\d[\d.]*\d)")
SAYS_SO = re.compile(
    r"[Tt]his (may )?changes?|also changes|grade \S+ to \d|upgrades it only|new environment|makes a conda"
)


def first_finding(log, **machine):
    return logdoctor.diagnose(log, gpu=Machine(**machine)).findings[0]


def keeps_release(command, text):
    """Return True if the command pins a framework to a release that the log or the machine shows."""
    is_reinstall = command.endswith("pip install torch")  # which is already satisfied
    pins = PIN.findall(command)
    is_pinned = bool(pins) and all(version in text for _, version in pins)
    return is_reinstall or is_pinned or bool(PINS_WHAT_IS_INSTALLED.search(command))


@pytest.mark.slow
def test_every_command_keeps_the_frameworks_release_or_says_that_it_changes():
    checked, silent = 0, []
    for path, scene in scenes().items():
        known = str(scene.machine.packages) + (scene.log.read_text() if scene.log else "")
        for fix in (fix for finding in scene.report().findings for fix in finding.fixes):
            for command in filter(MOVES_FRAMEWORK.search, fix.commands):
                checked += 1
                if not (keeps_release(command, known) or SAYS_SO.search(fix.text)):
                    silent.append(f"{path.parent.name}/{path.stem}: {command}")
    assert checked > 50
    assert silent == []


@pytest.mark.parametrize(
    "error",
    [
        "ValueError: Argument(s) not recognized: {'lr': 1e-05}",
        "ValueError: Argument(s) not recognized: {'schedule_decay': 0.004, 'lr': 0.002}",
        "ValueError: decay is deprecated in the new Keras optimizer, please check the docstring",
        "ValueError: decay is deprecated in the new TF-Keras optimizer, please check the docstring",
    ],
)
def test_an_old_optimizer_argument_is_rewritten_and_never_ignored(error):
    (fix,) = first_finding(f"{error}\n").fixes
    assert (fix.env, fix.commands) == ({}, [])
    assert "learning_rate=" in fix.text
    assert "InverseTimeDecay(lr, 1, decay)" in fix.text


def test_a_bound_that_jax_rules_out_moves_jax_as_a_set():
    upgrade, go_back, _ = first_finding(fixture("numpy-1-beside-a-new-jax")).fixes
    assert upgrade.commands == ["python -m pip install --upgrade chex jax==0.10.2 jaxlib==0.10.2"]
    assert go_back.commands == [
        "python -m pip uninstall -y jax-cuda13-plugin jax-cuda13-pjrt",
        'python -m pip install "jax[cuda12]==0.7.1" numpy==1.26.4',
    ]


def test_a_bound_that_tensorflow_rules_out_is_not_offered():
    fixes = first_finding(fixture("protobuf-beside-a-new-tensorflow")).fixes
    assert [command for fix in fixes for command in fix.commands] == [
        "python -m pip install --upgrade tensorboardX tensorflow==2.22.0"
    ]


def test_a_jax_name_moves_jax_and_not_the_main_framework():
    log = "TensorFlow version: 2.20.0\nAttributeError: module 'jax' has no attribute 'tree_map'\n"
    command = first_finding(log).fixes[0].commands[-1]
    assert command == 'python -m pip install "jax[cuda12]==0.5.3"'


def test_a_package_for_numpy_1_is_not_given_numpy_2():
    log = "RuntimeError: module compiled against API version 0xe but this version of numpy is 0xd\n"
    assert '--upgrade "numpy<2"' in first_finding(log).fixes[0].commands[0]


@pytest.mark.parametrize(("driver_cuda", "is_offered"), [("12.4", False), ("12.6", True)])
def test_a_ptxas_that_miscompiles_is_not_offered(driver_cuda, is_offered):
    log = "jaxlib.xla_extension.XlaRuntimeError: INTERNAL: CUDA_ERROR_UNSUPPORTED_PTX_VERSION\n"
    fixes = first_finding(log, cuda=driver_cuda).fixes
    assert any("nvcc" in command for fix in fixes for command in fix.commands) == is_offered
