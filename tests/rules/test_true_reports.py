"""A report says only what its log shows, and its first fix suits the release that the log allows."""

import pytest

import logdoctor
from logdoctor.data import eras, library_files, packages
from logdoctor.environment.model import Machine

ABSENT = "ImportError: {}: cannot open shared object file: No such file or directory"
PROBED = "Could not load dynamic library '{0}'; dlerror: {0} not found"
NUMPY_IMPORT = "ImportError: numpy.core.multiarray failed to import"
HUGE_REQUEST = "RuntimeError: CUDA out of memory. Tried to allocate 66000.00 GiB (GPU 0; 24.00 GiB total capacity; 1.00 GiB already allocated; 20.00 GiB free; 1.10 GiB reserved in total by PyTorch)"


def traceback(error, code="main()", library=None, python="3.10"):
    lines = ["Traceback (most recent call last):", '  File "train.py", line 3, in <module>']
    if library:
        lines.append(f"    import {library}")
        lines.append(f'  File "/v/lib/python{python}/site-packages/{library}/a.py", line 9, in f')
    return "\n".join([*lines, f"    {code}", error, ""])


def finding(log, **packages):
    report = logdoctor.diagnose(log, gpu=Machine(packages=packages))
    assert report.error is None
    return report.root_cause


def first_fix(log, **packages):
    fix = finding(log, **packages).fixes[0]
    return " ".join([fix.text, *fix.commands, *fix.env])


@pytest.mark.parametrize(
    ("file", "cuda"),
    [
        ("libcublas.so.9.0", "9.0"),
        ("libcudart.so.7.5", "7.5"),
        ("libcusparse.so.10.0", "10.0"),
        ("cudart64_101.dll", "10.1"),
        ("cublas64_90.dll", "9.0"),
        ("cudart64_110.dll", None),
        ("cudart64_12.dll", None),
        ("cublas64_10.dll", None),
        ("libcufft.so.10", None),
        ("libcudart.so.11.0", None),
    ],
)
def test_a_file_name_gives_an_old_cuda(file, cuda):
    assert library_files.old_cuda_of(file) == cuda


@pytest.mark.parametrize(
    ("log", "wanted"),
    [
        (ABSENT.format("libcublas.so.8.0"), "/usr/local/cuda-8.0/lib64"),
        (ABSENT.format("libcudnn.so.6"), "Install cuDNN 6"),
        (ABSENT.format("libcudnn.so.7"), "This assumes CUDA 10.1"),
        (ABSENT.format("libnccl.so.2"), "This assumes CUDA 12"),
        (ABSENT.format("libc10.so"), "`import torch`"),
        (PROBED.format("cudart64_101.dll"), "cudatoolkit=10.1"),
        (PROBED.format("cusolver64_10.dll"), "cudatoolkit=11.0"),
        (PROBED.format("cudnn64_8.dll"), "cudatoolkit=11.2"),
        (traceback(ABSENT.format("libcudart.so.9.0"), "from detector import _C"), "Rebuild"),
        ("UnknownError: Fail to find the dnn implementation.", "TF_FORCE_GPU_ALLOW_GROWTH"),
        ("Check failed: error == cudaSuccess (8 vs. 0)  invalid device function", "Build Caffe"),
        ("MemoryError: bad allocation: cudaErrorMemoryAllocation: out of memory", "nvidia-smi"),
        ("A100 with CUDA capability sm_80 is not compatible with the current PyTorch installation.", "torch==1.13.1"),
        ("nvcc fatal   : Unsupported gpu architecture 'compute_89'", "CUDA 11.8"),
        ("NotFoundError: ./ops/tf_fps.so: undefined symbol: _ZN10tensorflow8internal3logEv", "get_link_flags"),
        ("RuntimeError: jaxlib version 0.3.20 is newer than and incompatible with jax version 0.3.15.", "jax==0.3.20"),
        ("RuntimeError: jaxlib version 0.4.38 is newer than and incompatible with jax version 0.4.33.", "]==0.4.33"),
        ("ModuleNotFoundError: No module named 'tensorflow.contrib'", "tensorflow-gpu=1.15"),
        ("ModuleNotFoundError: No module named 'keras.src.engine'", "tensorflow<2.16"),
        ("ModuleNotFoundError: No module named 'torch._six'", "numpy<2"),
        ("ERROR: No matching distribution found for tensorflow-gpu==1.14.0", "python=3.7"),
        (traceback("ModuleNotFoundError: No module named 'keras.src.engine'", library="tensorflow_addons"), "tensorflow<2.16"),
        (traceback("AttributeError: module 'tensorflow' has no attribute 'get_default_graph'", library="keras"), "from tensorflow import keras"),
        (traceback("AttributeError: module 'tensorflow._api.v2.train' has no attribute 'Saver'"), "compat.v1"),
        (traceback("AttributeError: module 'jax' has no attribute 'unheard_of'", library="flax"), "If flax is the older"),
        (traceback(NUMPY_IMPORT, library="cv2", python="3.7"), "Upgrade NumPy"),
        (traceback("TypeError: clip() got an unexpected keyword argument 'max'", "f(*args, **kwargs)", library="jax"), "jax>=0.4.27"),
        ("RuntimeError: CUDA error: all CUDA-capable devices are busy or unavailable", "Stop any other process"),
        ("Found cuDNN version 8902, but JAX was built against version 8906, which is newer.", ">=8.9.6,<9"),
        (traceback("RuntimeError: CUDA error: invalid device function", library="detectron2"), "Rebuild"),
        (traceback(NUMPY_IMPORT, library="cv2"), "Go back to NumPy 1"),
        (traceback(HUGE_REQUEST, "out = _C.rasterize(*args)", library="rasterizer"), "Rebuild"),
        (traceback(HUGE_REQUEST, "out = a[:, None] - b[None]"), "Shrink"),
    ],
)  # fmt: skip
def test_the_first_fix_follows_from_the_log(log, wanted):
    assert wanted in first_fix(log)


@pytest.mark.parametrize(
    "log",
    [
        "RuntimeError: cuDNN error: CUDNN_STATUS_INTERNAL_ERROR",
        "RuntimeError: cuDNN error: CUDNN_STATUS_EXECUTION_FAILED",
        "RuntimeError: CUDA error: CUBLAS_STATUS_NOT_INITIALIZED when calling `cublasCreate(handle)`",
        "RuntimeError: cublas runtime error : the GPU program failed to execute at /pytorch/aten/src/THC/THCBlas.cu:411",
        "UnknownError: Failed to get convolution algorithm. This is probably because cuDNN failed to initialize",
        "FAILED_PRECONDITION: DNN library initialization failed.",
    ],
)
def test_a_guess_is_not_in_the_title(log):
    found = finding(log)
    assert found.confidence == "possible"
    assert found.title.endswith(("does not show why", "does not say why"))


@pytest.mark.parametrize("place", ["/job/datasets/__init__.py", "unknown location"])
def test_a_folder_that_hides_a_package_is_no_version_mismatch(place):
    error = f"ImportError: cannot import name 'Dataset' from 'datasets' ({place})"
    assert first_fix(traceback(error, library="trl")).startswith("Rename the project's `datasets`")


def test_an_eggs_version_is_not_part_of_its_name():
    log = "ImportError: /v/site-packages/wave_ext-0.1-py3.6.egg/wave_ext.so: undefined symbol: _ZN2at5emptyE"
    assert finding(log).title.startswith("wave_ext was")


@pytest.mark.parametrize(
    ("framework", "package"),
    [("pytorch", "torch"), ("tensorflow", "tensorflow"), ("jax", "jaxlib")],
)
def test_the_eras_agree_with_the_release_data(framework, package):
    for release in packages.releases_of(package):
        version = str(release.version)
        assert eras.released_by(framework, release.date.year).includes(version)
        for python, era in eras.PYTHONS[framework].items():
            assert era.includes(version) or not release.has_wheel(python), (version, python)


def test_a_pin_names_the_last_python_only_if_it_has_one():
    assert "Python 3.11 or earlier" in first_fix(
        "ModuleNotFoundError: No module named 'torch._six'"
    )
    assert "or earlier" not in first_fix("TypeError: Descriptors cannot be created directly.")


@pytest.mark.parametrize(
    "ending",
    [
        "Segmentation fault (core dumped)",
        "tensorflow.python.framework.errors_impl.UnknownError: Could not start gRPC server",
    ],
)
def test_a_grpc_port_in_use_gets_no_advice_for_torchrun(ending):
    log = "Failed to add port to server: No address added out of total 1 resolved for 'a:1234'\n"
    (found,) = logdoctor.diagnose(f"{log}{ending}\n").findings
    assert found.cause == "coordinator-unreachable"
    assert not any("torchrun" in fix.text for fix in found.fixes)
