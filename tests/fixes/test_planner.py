"""The install planner chooses the right build for each machine."""

import pytest

import logdoctor
from logdoctor.data.profiles import FRAMEWORKS, PLATFORMS
from logdoctor.data.releases import EXTENSIONS
from logdoctor.data.versions import release
from logdoctor.environment.stack import Stack
from logdoctor.fixes import planner

PIP = "python -m pip install"
UNINSTALL = "python -m pip uninstall -y"
CUDA_12_PLUGIN = "jax-cuda12-plugin jax-cuda12-pjrt"
CUDA_13_PLUGIN = "jax-cuda13-plugin jax-cuda13-pjrt"
CUDA_11_LIBRARIES = "nvidia-cuda-runtime-cu11 nvidia-cublas-cu11 nvidia-cufft-cu11 nvidia-curand-cu11 nvidia-cusolver-cu11 nvidia-cusparse-cu11"
REINSTALL = "--reinstall-package torch --reinstall-package torchvision"


def stack_of(framework, version, **facts):
    return Stack(framework=FRAMEWORKS[framework], release=release(version), **facts)


def plan(framework, version, **facts):
    stack = stack_of(framework, version, **facts)
    return planner.gpu_build(stack, stack.framework, stack.release)


@pytest.mark.parametrize(
    ("framework", "version", "facts", "command"),
    [
        ("jax", "0.6.2", {}, f'{PIP} "jax[cuda12]==0.6.2"'),
        ("jax", None, {}, f'python -m pip list | grep cuda13 || {PIP} "jax[cuda12]>=0.4.23"'),
        ("jax", None, {"driver_cuda": "12.4"}, f'{PIP} "jax[cuda12]>=0.4.23"'),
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
        ("jax", None, {"capability": "7.0"}, f'{PIP} "jax[cuda12]>=0.4.23" "nvidia-cudnn-cu12<9.11"'),
        ("jax", None, {"python": "3.10"}, f'{PIP} "jax[cuda12]>=0.4.23"'),
        ("jax", None, {"is_from_conda": True}, 'conda install -c conda-forge jax "jaxlib=*=*cuda*"'),
        ("jax", "0.6.2", {"system": "macos"}, f"{PIP} jax-metal jax==0.4.34 jaxlib==0.4.34"),
        ("pytorch", "2.8.0", {"is_from_conda": True}, "conda install -c conda-forge pytorch-gpu=2.8.0"),
        ("pytorch", "2.8.0", {"installer": "uv"}, f"uv pip install --torch-backend=cu128 {REINSTALL} torch==2.8.0 torchvision"),
        ("tensorflow", "2.17.0", {"is_from_conda": True}, 'conda install -c conda-forge "tensorflow=2.17.0=cuda*"'),
        ("tensorflow", "2.19.0", {"system": "macos"}, f'{PIP} "tensorflow==2.18.*" "tensorflow-metal==1.2.*"'),
        ("tensorflow", "2.19.0", {"platform": PLATFORMS["metal"]}, f'{PIP} "tensorflow==2.18.*" "tensorflow-metal==1.2.*"'),
        ("tensorflow", "2.17.0", {"capability": "7.0"}, f'{PIP} "tensorflow[and-cuda]==2.17.0"'),
        ("tensorflow", "2.18.0", {"capability": "7.0"}, f'{PIP} "tensorflow[and-cuda]==2.18.0" "nvidia-cudnn-cu12<9.11"'),
        ("tensorflow", None, {"capability": "7.0"}, f'{PIP} "tensorflow[and-cuda]" "nvidia-cudnn-cu12<9.11"'),
        ("tensorflow", "2.99.0", {}, f'{PIP} "tensorflow[and-cuda]==2.99.0"'),
        ("tensorflow", "2.3.0", {"capability": "8.0"}, f'{PIP} "tensorflow[and-cuda]==2.15.*"'),
        ("tensorflow", "2.3.0", {"capability": "8.0", "system": "windows"}, 'conda run -n gpu python -m pip install "tensorflow<2.11" "numpy<2"'),
        ("tensorflow", "2.3.0", {}, "conda install -c conda-forge cudatoolkit=10.1 cudnn=7.6"),
        ("tensorflow", None, {"cuda_major": 11, "system": "linux"}, f'{PIP} {CUDA_11_LIBRARIES} "nvidia-cudnn-cu11>=8.9,<9"'),
        ("tensorflow", None, {"python": "3.8"}, f'{PIP} {CUDA_11_LIBRARIES} "nvidia-cudnn-cu11>=8.9,<9"'),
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
        ("2.9.1", {"capability": "9.0"}, "2.9.1", "12.8"),
        ("2.9.1", {"capability": "9.0", "cuda_major": 13}, "2.9.1", "13.0"),
        ("2.7.1", {"capability": "8.0", "cuda_major": 11}, "2.7.1", "11.8"),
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
        ("pytorch", {"capability": "3.5"}),
        ("pytorch", {"platform": PLATFORMS["metal"]}),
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
        ("pytorch", "2.15.1", "torch==2.15.1 torchvision", False),
        ("pytorch", "2.16.0", "torch==2.16.0 torchvision", False),
    ],
)
def test_a_b200_never_gets_a_cublas_that_corrupts_results(
    capability, framework, version, wanted, changes
):
    found = plan(framework, version, capability=capability, cuda_major=12, driver_cuda="13.0")
    assert found.commands[-1].endswith(wanted)
    assert ("other_release" in found.notes) == changes
    assert ("fixed_cublas" in found.notes, found.cuda) == (True, "13")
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


@pytest.mark.parametrize(
    ("framework", "version", "facts", "python", "wanted", "chosen", "notes"),
    [
        ("jax", None, {"capability": "10.0", "python": "3.10"}, "3.12", '"jax[cuda13]" "nvidia-cublas>=13.2"', None, ["newest", "python", "fixed_cublas"]),
        ("jax", None, {"capability": "7.0", "python": "3.8"}, "3.12", '"jax[cuda12]" "nvidia-cudnn-cu12<9.11"', None, ["newest", "python"]),
        ("jax", "0.4.30", {"capability": "12.0", "python": "3.9"}, "3.13", '"jax[cuda12]==0.6.0"', "0.6.0", ["other_release", "python"]),
        ("pytorch", "2.8.0", {"capability": "10.0", "python": "3.10"}, "3.12", "torch==2.15.0 torchvision", "2.15.0", ["other_release", "fixed_cublas", "python"]),
        ("tensorflow", "2.3.0", {"capability": "8.0", "python": "3.8"}, "3.11", '"tensorflow[and-cuda]==2.15.*"', "2.15", ["other_release", "python"]),
    ],
)  # fmt: skip
def test_a_build_that_needs_another_python_goes_into_a_new_environment(
    framework, version, facts, python, wanted, chosen, notes
):
    found = plan(framework, version, **facts)
    assert found.commands == [
        f"uv venv --python {python} gpu",
        f"uv pip install --python gpu {wanted}",
    ]
    assert (found.release, found.notes) == (chosen, notes)


def test_moving_tensorflow_to_cuda_12_says_that_an_older_driver_must_be_updated():
    found = plan("tensorflow", "2.3.0", capability="8.0", driver_cuda="11.4")
    assert (found.release, found.notes) == ("2.15", ["other_release", "tensorflow_driver"])


@pytest.mark.parametrize(
    ("facts", "command"),
    [
        ({"platform": PLATFORMS["cpu"]}, f'{PIP} "jax[cpu]==0.8.0"'),
        ({"system": "macos"}, f'{PIP} "jax[cpu]==0.8.0"'),
        ({"system": "macos", "platform": PLATFORMS["metal"]}, f"{PIP} jax-metal jax==0.4.34 jaxlib==0.4.34"),
        ({"packages": {"jaxlib": "0.9.0"}}, f'{PIP} "jax[cpu]==0.8.0"'),
        ({"packages": {"jaxlib": "0.9.0", "jax-cuda12-plugin": "0.9.0"}}, f'{PIP} "jax[cuda12]==0.8.0"'),
        ({"packages": {"jaxlib": "0.4.20+cuda11.cudnn86"}, "cuda_major": 11}, f'{PIP} "jax[cuda12]==0.8.0"'),
        ({"packages": {"jaxlib": "0.9.0"}, "is_from_conda": True}, 'conda install -c conda-forge jax "jaxlib=0.8.0=*cuda*"'),
        ({"cuda_major": 13}, f'{PIP} "jax[cuda13]==0.8.0"'),
    ],
)  # fmt: skip
def test_moving_jax_keeps_its_device(facts, command):
    found = planner.install_jax_release(
        stack_of("jax", None, interpreter="python", **facts), release("0.8.0")
    )
    assert found.commands == [command]
    assert found.notes[0] == "jax_moves"


@pytest.mark.parametrize(("plugin", "pytorch"), [(12, 13), (13, 12)])
def test_moving_jax_follows_its_own_plugin_and_not_pytorchs_cuda(plugin, pytorch):
    packages = {f"jax-cuda{plugin}-plugin": "0.9.0"}
    stack = stack_of(
        "pytorch", "2.9.1", cuda_major=pytorch, packages=packages, interpreter="python"
    )
    assert planner.install_jax_release(stack, release("0.8.0")).commands == [
        f'{PIP} "jax[cuda{plugin}]==0.8.0"'
    ]


def test_moving_jax_names_one_release_or_none():
    found = planner.install_jax_release(
        stack_of("jax", "0.8.0", capability="12.0"), release("0.5.3")
    )
    assert (found.release, found.notes) == ("0.6.0", ["jax_moves"])
    blocked = planner.install_jax_release(
        stack_of("jax", "0.8.0", driver_cuda="11.8"), release("0.5.3")
    )
    assert blocked.notes == ["jax_driver"]


@pytest.mark.parametrize(
    ("version", "facts", "is_removed"),
    [("0.8.0", {}, True), ("0.6.2", {}, False), ("0.8.0", {"cuda_major": 12}, False)],
)
def test_a_downgrade_removes_a_cuda_13_plugin_only_if_there_may_be_one(version, facts, is_removed):
    found = planner.install_jax_release(stack_of("jax", version, **facts), release("0.5.3"))
    assert (f"{UNINSTALL} {CUDA_13_PLUGIN}" in found.commands) == is_removed


def test_jax_is_not_downgraded_for_a_lower_bound():
    assert planner.downgrade_jax_for_bound(stack_of("jax", "0.4.25"), "numpy>=2") is None


@pytest.mark.parametrize(
    ("facts", "installed", "removed", "wanted"),
    [
        ({"cuda_major": 13}, [], CUDA_13_PLUGIN, '"jax[cuda12]==0.8.0"'),
        ({}, ["nvidia-cudnn-cu12"], CUDA_13_PLUGIN, '"jax[cuda12]==0.8.0"'),
        ({}, ["nvidia-cudnn-cu13", "torch"], CUDA_13_PLUGIN, '"jax[cuda12]==0.8.0"'),
        ({"capability": "10.0"}, [], CUDA_12_PLUGIN, '"jax[cuda13]==0.8.0" "nvidia-cublas>=13.2"'),
    ],
)
def test_of_two_plugins_one_stays_and_so_does_pytorchs_cudnn(facts, installed, removed, wanted):
    found = planner.remove_extra_plugin(
        stack_of("jax", "0.8.0", **facts), installed, release("0.8.0")
    )
    assert found.commands == [f"{UNINSTALL} {removed}", f"{PIP} {wanted}"]


@pytest.mark.parametrize(
    ("version", "oldest", "wanted"),
    [
        ("0.4.35", None, '"nvidia-cuda-nvcc-cu12<12.9"'),
        ("0.4.35", "12.8", '"nvidia-cuda-nvcc-cu12>=12.8,<12.9"'),
        ("0.4.35", "12.9", '"nvidia-cuda-nvcc-cu12>=12.9"'),
        ("0.4.36", None, "nvidia-cuda-nvcc-cu12"),
    ],
)
def test_an_old_jax_gets_a_compiler_that_it_can_import(version, oldest, wanted):
    found = planner.compiler(stack_of("jax", version), oldest)
    assert found.commands == [f"{PIP} --upgrade {wanted}"]


def test_the_compiler_can_be_matched_to_the_driver():
    stack = stack_of("jax", "0.6.2", driver_cuda="12.6", candidates=(FRAMEWORKS["jax"],))
    assert planner.compiler_for_driver(stack) == [f'{PIP} "nvidia-cuda-nvcc-cu12<12.7"']


@pytest.mark.parametrize(
    ("facts", "needed", "wanted", "sets_path"),
    [
        ({}, "8.6", "nvidia-cudnn-cu11>=8.6,<9", True),
        ({"cuda_major": 11}, "8.9", "nvidia-cudnn-cu11>=8.9,<9", True),
        ({"system": "windows"}, "9.1", "nvidia-cudnn-cu12>=9.1,<10", False),
    ],
)
def test_cudnn_comes_from_the_wheel_for_the_builds_cuda(facts, needed, wanted, sets_path):
    first, *rest = planner.cudnn(Stack(**facts), release(needed)).commands
    assert first == f'{PIP} "{wanted}"'
    assert any("LD_LIBRARY_PATH" in command for command in rest) == sets_path


def test_cudnn_7_comes_from_conda_since_it_has_no_wheel():
    found = planner.cudnn(Stack(), release("7.6"))
    assert found.commands[0] == "conda install -c conda-forge cudnn=7.6"


@pytest.mark.parametrize(
    ("file", "package"),
    [
        ("libcublas.so.11", "nvidia-cublas-cu11"),
        ("libcublas.so.13", "nvidia-cublas"),
        ("libcufft.so.10", "nvidia-cufft-cu11"),
        ("libnccl.so.2", "nvidia-nccl-cu12"),
        ("libcuvid.so.1", None),
    ],
)
def test_a_librarys_file_name_chooses_its_wheel(file, package):
    found = planner.libraries_for(Stack(), [file])
    assert (found and found.commands[0]) == (package and f"{PIP} {package}")


@pytest.mark.parametrize(
    ("version", "facts", "cublas", "cudnn"),
    [
        ("0.6.2", {"cuda_major": 12}, "nvidia-cublas-cu12", '"nvidia-cudnn-cu12<10"'),
        ("0.4.28", {"cuda_major": 12}, "nvidia-cublas-cu12", None),
        ("0.4.20", {"cuda_major": 11, "capability": "12.0"}, "nvidia-cublas-cu12", None),
        ("0.8.0", {"capability": "10.0"}, "nvidia-cublas", None),
    ],
)
def test_upgraded_libraries_suit_the_gpu_and_keep_cudnns_major(version, facts, cublas, cudnn):
    words = planner.newest_libraries(stack_of("jax", version, **facts)).split()
    assert cublas in words
    assert next((word for word in words if "cudnn" in word), None) == cudnn


def test_the_cublas_package_is_the_builds_even_on_an_older_driver():
    assert planner.cublas_package(Stack(cuda_major=13, driver_cuda="12.4")) == "nvidia-cublas"
    assert planner.cublas_package(Stack(driver_cuda="11.8")) == "nvidia-cublas-cu11"


@pytest.mark.parametrize(
    ("version", "wanted"), [("0.4.23", '"numpy<2" "scipy<1.13"'), ("0.4.24", '"numpy<2"')]
)
def test_numpy_1_comes_with_an_older_scipy_for_an_old_jax(version, wanted):
    stack = stack_of("jax", version, packages={"jax": version})
    assert planner.numpy_1(stack).commands == [f"{PIP} {wanted} jax=={version}"]


@pytest.mark.parametrize(
    ("framework", "on_numpy_1", "on_numpy_2"),
    [
        ("jax", "0.4.25", "0.4.26"),
        ("tensorflow", "2.17.1", "2.18.0"),
        ("pytorch", "2.2.2", "2.3.0"),
    ],
)
def test_numpy_2_is_ruled_out_for_releases_that_cannot_load_it(framework, on_numpy_1, on_numpy_2):
    assert planner.is_ruled_out(stack_of(framework, on_numpy_1), "numpy>=2")
    assert not planner.is_ruled_out(stack_of(framework, on_numpy_2), "numpy>=2")


@pytest.mark.parametrize(
    ("version", "system", "wanted"),
    [
        ("2.7.0", "linux", "triton==3.3.0"),
        ("2.5.1", "windows", '"triton-windows<3.2"'),
        ("2.7.0", "windows", '"triton-windows<3.4"'),
        ("2.11.0", "windows", '"triton-windows<3.7"'),
    ],
)
def test_triton_suits_the_system_and_pytorch(version, system, wanted):
    assert planner.triton(stack_of("pytorch", version, system=system)) == [f"{PIP} {wanted}"]


def test_restoring_triton_on_windows_removes_both_packages():
    assert planner.bundled_triton(stack_of("pytorch", "2.7.0", system="windows")) == [
        f"{UNINSTALL} triton triton-windows",
        f'{PIP} "triton-windows<3.4"',
    ]


@pytest.mark.parametrize(
    ("packages", "names"),
    [
        ({"torch": "2.7.0+rocm6.3"}, ["pytorch-triton-rocm", "triton-rocm"]),
        ({"torch": "2.7.0", "pytorch-triton-xpu": "3.3.0"}, ["pytorch-triton-xpu"]),
    ],
)
def test_restoring_triton_reinstalls_the_one_for_amd_or_intel(packages, names):
    options = " ".join(f"--reinstall-package={name}" for name in names)
    assert planner.bundled_triton(Stack(packages=packages, installer="uv")) == [
        "uv pip uninstall triton",
        f"uv pip install --torch-backend=auto {options} torch",
    ]


def test_onnxruntime_follows_cuda_13():
    assert planner.onnxruntime_gpu(Stack(cuda_major=13, installer="uv")) == [
        "uv pip uninstall onnxruntime onnxruntime-gpu",
        'uv pip install "onnxruntime-gpu[cuda,cudnn]>=1.27"',
    ]


@pytest.mark.parametrize(
    ("bound", "other"), [("torchvision<0.17", "torch"), ("torch<2.2", "torchvision")]
)
def test_torch_and_torchvision_move_together(bound, other):
    plan = planner.torch_within(Stack(system="linux"), bound)
    assert plan.commands == [f'{PIP} "{bound}" {other} "numpy<2"']


def test_uv_upgrades_a_package_by_its_bare_name():
    found = planner.upgrade_package(Stack(installer="uv", packages={"torch": "2.2.2"}), "numpy<2")
    assert found.commands == ['uv pip install --upgrade-package=numpy "numpy<2" torch==2.2.2']


def test_linux_commands_are_left_out_on_other_systems():
    windows = Stack(system="windows", cuda_major=11)
    assert not planner.system_tool(Stack(system="macos"), "compiler")
    assert not planner.install_cuda_toolkit(windows, "12.4").commands
    assert planner.compiler(windows, None).commands == [f"{PIP} --upgrade nvidia-cuda-nvcc-cu11"]


def test_no_toolkit_is_offered_for_cuda_10():
    found = planner.install_cuda_toolkit(Stack(), "10.2")
    assert (found.commands, found.cuda) == ((), "10.2")


def test_a_runtime_for_cuda_11_gets_cudnn_8_in_a_folder_of_its_own():
    log = (
        "Traceback (most recent call last):\n"
        '  File "/env/lib/python3.10/site-packages/faster_whisper/transcribe.py", line 4, in encode\n'
        "RuntimeError: Library libcublas.so.11 is not found or cannot be loaded\n"
    )
    install, export = logdoctor.diagnose(log).root_cause.fixes[0].commands
    assert "--no-deps --target cuda11" in install and install.endswith('"nvidia-cudnn-cu11<9"')
    assert "cuda11/nvidia/*/lib" in export
