"""The install planner chooses the right build for each machine."""

import pytest

import logdoctor
from logdoctor.data.profiles import FRAMEWORKS, PLATFORMS
from logdoctor.data.releases import EXTENSIONS
from logdoctor.data.versions import release
from logdoctor.environment.stack import Stack
from logdoctor.fixes import planner

PIP = "python -m pip install"


def plan(framework, version, **facts):
    stack = Stack(framework=FRAMEWORKS[framework], release=release(version), **facts)
    return planner.gpu_build(stack, stack.framework, stack.release)


@pytest.mark.parametrize(
    ("framework", "version", "facts", "command"),
    [
        ("jax", "0.6.2", {}, f'{PIP} "jax[cuda12]==0.6.2"'),
        ("jax", None, {}, f'python -m pip list | grep cuda13 || {PIP} "jax[cuda12]"'),
        ("jax", None, {"driver_cuda": "12.4"}, f'{PIP} "jax[cuda12]"'),
        ("jax", "0.6.2", {"installer": "uv"}, 'uv pip install "jax[cuda12]==0.6.2"'),
        ("jax", "0.6.2", {"interpreter": "/a b/python"}, """'/a b/python' -m pip install "jax[cuda12]==0.6.2\""""),
        ("jax", "0.6.2", {"is_from_conda": True}, 'conda install -c conda-forge jax "jaxlib=0.6.2=*cuda*"'),
        ("jax", "0.8.0", {"cuda_major": 13}, f'{PIP} "jax[cuda13]==0.8.0"'),
        ("jax", "0.8.0", {"cuda_major": 13, "driver_cuda": "12.4"}, f'{PIP} "jax[cuda12]==0.8.0"'),
        ("jax", "0.8.0", {"cuda_major": 13, "capability": "7.0"}, f'{PIP} "jax[cuda12]==0.8.0" "nvidia-cudnn-cu12<9.11"'),
        ("jax", "0.4.38", {"capability": "12.0"}, f'{PIP} "jax[cuda12]==0.6.0"'),
        ("jax", "0.4.35", {}, f'{PIP} "jax[cuda12]==0.4.35" "nvidia-cuda-nvcc-cu12<12.9"'),
        ("jax", "0.4.32", {}, f'{PIP} "jax[cuda12]==0.4.33" "nvidia-cuda-nvcc-cu12<12.9"'),
        ("jax", "0.6.2", {"platform": PLATFORMS["tpu"]}, f'{PIP} "jax[tpu]==0.6.2"'),
        ("tensorflow", "2.15.0", {}, f'{PIP} "tensorflow[and-cuda]==2.15.0.post1"'),
        ("tensorflow", "2.13.1", {"installer": "conda"}, "conda install -c conda-forge cudatoolkit=11.8 cudnn=8.9"),
    ],
)  # fmt: skip
def test_the_command_follows_the_stack(framework, version, facts, command):
    assert command in plan(framework, version, **facts).commands


@pytest.mark.parametrize(
    ("version", "facts", "chosen", "cuda"),
    [
        ("2.5.1", {"capability": "12.0"}, "2.7.0", "12.8"),
        ("2.8.0", {"capability": "6.1"}, "2.8.0", "12.6"),
        ("2.16.0", {"capability": "7.0"}, "2.14.1", "12.6"),
        ("2.11.0", {"capability": "8.9", "cuda_major": 13, "driver_cuda": "12.4"}, "2.11.0", "12.8"),
        ("2.9.1", {"driver_cuda": "11.8"}, "2.7.1", "11.8"),
        ("2.13.0", {"capability": "12.0"}, "2.13.0", "13.0"),
    ],
)  # fmt: skip
def test_pytorch_keeps_its_release_unless_no_build_of_it_fits(version, facts, chosen, cuda):
    found = plan("pytorch", version, **facts)
    assert (found.release, found.cuda) == (chosen, cuda)
    assert ("other_release" in found.notes) == (chosen != version)


@pytest.mark.parametrize(
    ("framework", "facts"),
    [
        ("jax", {"driver_cuda": "11.4"}),
        ("jax", {"system": "windows"}),
        ("jax", {"platform": PLATFORMS["rocm"]}),
        ("pytorch", {"capability": "8.7"}),
        ("pytorch", {"capability": "3.7"}),
        ("tensorflow", {"capability": "12.0"}),
    ],
)
def test_where_no_command_can_work_it_says_why(framework, facts):
    found = plan(framework, None, **facts)
    assert not found.commands
    assert found.notes


def test_one_cuda_major_serves_every_command():
    stack = Stack(framework=FRAMEWORKS["jax"], cuda_major=13)
    assert planner.cudnn_package(stack) == "nvidia-cudnn-cu13"
    assert planner.compiler(stack, None).commands == [f"{PIP} --upgrade nvidia-cuda-nvcc"]


def test_a_name_from_a_log_is_never_installed():
    log = (
        "ImportError: /v/site-packages/reqeusts/_C.so: undefined symbol: _ZN3c104cuda9SetDeviceEi\n"
    )
    finding = logdoctor.diagnose(log).root_cause
    assert "reqeusts" in finding.title
    assert not any(fix.commands for fix in finding.fixes)


@pytest.mark.parametrize("capability", ["10.0", "10.3"])
@pytest.mark.parametrize(
    ("framework", "version", "wanted", "changes"),
    [
        ("jax", None, '"jax[cuda13]>=0.7.2" "nvidia-cublas>=13.2"', False),
        ("jax", "0.10.2", '"jax[cuda13]==0.10.2" "nvidia-cublas>=13.2"', False),
        ("jax", "0.6.2", '"jax[cuda13]==0.7.2" "nvidia-cublas>=13.2"', True),
        ("pytorch", "2.8.0", "torch==2.15.0 torchvision", True),
        ("pytorch", "2.16.0", "torch==2.16.0 torchvision", False),
    ],
)
def test_a_b200_never_gets_a_cublas_that_corrupts_results(
    capability, framework, version, wanted, changes
):
    found = plan(framework, version, capability=capability, cuda_major=12, driver_cuda="13.0")
    assert found.commands[-1].endswith(wanted)
    assert ("other_release" in found.notes) == changes
    blocked = plan(framework, version, capability=capability, driver_cuda="12.9")
    assert (blocked.commands, blocked.notes) == ((), ["cublas_driver"])


@pytest.mark.parametrize(
    ("packages", "installer", "command"),
    [
        ({"jax": "0.5.2", "jaxlib": "0.5.1"}, "pip", f"{PIP} --upgrade flax jax==0.5.2 jaxlib==0.5.1"),
        ({"jaxlib": "0.5.1"}, "uv", "uv pip install --upgrade-package=flax flax jaxlib==0.5.1"),
        ({"torch": "2.5.0a0+e000cf0.nv24.10"}, "pip", f"{PIP} --upgrade flax torch==2.5.0a0"),
        ({"tensorflow": "2.15.0.post1"}, "pip", f"{PIP} --upgrade flax tensorflow==2.15.0.post1"),
    ],
)  # fmt: skip
def test_an_upgrade_pins_the_frameworks_exactly(packages, installer, command):
    stack = Stack(packages=packages, installer=installer)
    assert planner.upgrade_package(stack, "flax").commands == [command]


def test_tf_keras_follows_tensorflow_and_not_the_main_framework():
    packages = {"torch": "2.8.0", "tensorflow-cpu": "2.17.1"}
    stack = Stack(framework=FRAMEWORKS["pytorch"], release=release("2.8.0"), packages=packages)
    found = planner.matching_build(stack, EXTENSIONS["tf_keras"])
    assert found.commands == [f'{PIP} --no-deps "tf-keras==2.17.*"']


def test_a_windows_path_with_a_space_is_quoted_for_cmd():
    stack = Stack(system="windows", interpreter=r"C:\Program Files\Python\python.exe")
    assert planner.install(stack, "ninja") == f'"{stack.interpreter}" -m pip install ninja'
