"""Any package in a pasted list is read, and nothing else is. The lists here are written."""

import string

import pytest

import logdoctor
from logdoctor.environment.model import Machine
from logdoctor.environment.pasted import apply_pasted_state
from logdoctor.parsing.scanner import Scanner
from tests.support import CUBLAS, events

EXPECTED = {"absl-py": "2.1.0", "einops": "0.8.0", "idna": "3.7", "my-lib": "1.0.0rc1"}
FREEZE = "absl-py==2.1.0\neinops==0.8.0\n-e git+https://example.org/a.git#egg=a\nb @ file:///b\nidna==3.7\nMy_Lib==1.0.0rc1\n"
PIP_LIST = """\
Package    Version  Editable project location
---------- -------- -------------------------
absl-py    2.1.0
einops     0.8.0
idna       3.7
My_Lib     1.0.0rc1 /home/me/my lib
"""
CONDA_LIST = """\
# packages in environment at /opt/conda:
#
# Name                    Version                   Build  Channel
absl-py                   2.1.0              pyhd8ed1ab_0    conda-forge
einops                    0.8.0                    pypi_0    pypi
idna                      3.7             py311h06a4308_0
my-lib                    1.0.0rc1                      0    local
"""
CONDA_EXPORT = """\
name: work
channels:
  - conda-forge
dependencies:
  - absl-py=2.1.0=pyhd8ed1ab_0
  - idna=3.7=py311h06a4308_0
  - python=3.11.9=h955ad1f_0
  - scipy=1.13
  - pip:
      - einops==0.8.0
      - my-lib==1.0.0rc1
prefix: /opt/conda
"""
COLLECT_ENV = """\
Clang version: 14.0.0
Libc version: 2.35

Versions of relevant libraries:
[pip3] flake8==7.0.0
[pip3] torch==2.7.0
[pip3] triton==3.3.0
[conda] mkl                       2023.1.0         h213fc3f_46344
[conda] numpy                     1.26.4                   pypi_0    pypi
Neuron SDK Version           : N/A
vLLM Version                 : 0.9.1
"""
TRANSFORMERS_ENV = """\
- `transformers` version: 4.40.0
- Platform: Linux-5.15.0-x86_64-with-glibc2.35
- Python version: 3.10.12
- Huggingface_hub version: 0.22.2
- Accelerate version: not installed
- Accelerate config: \t- compute_environment: LOCAL_MACHINE
\t- num_processes: 2
- PyTorch version (GPU?): 2.2.1+cu121 (True)
- Flax version (CPU?/GPU?/TPU?): not installed (NA)
- Safetensors version: 0.4.3
"""
LISTS = {
    "pip freeze": (FREEZE, EXPECTED),
    "pip list": (PIP_LIST, EXPECTED),
    "conda list": (CONDA_LIST, EXPECTED),
    "conda env export": (CONDA_EXPORT, EXPECTED),
    "conda list --export": ("idna=3.7=py311_0\nopenssl=3.0.13=h7f8727e_0\njaxlib=0.4.30=cuda120py311_0\n", {"idna": "3.7", "openssl": "3.0.13", "jaxlib": "0.4.30+cuda120"}),
    "collect_env": (COLLECT_ENV, {"flake8": "7.0.0", "torch": "2.7.0", "triton": "3.3.0", "mkl": "2023.1.0", "numpy": "1.26.4", "vllm": "0.9.1"}),
    "transformers env": (TRANSFORMERS_ENV, {"transformers": "4.40.0", "huggingface-hub": "0.22.2", "torch": "2.2.1+cu121", "safetensors": "0.4.3"}),
    "no header": ("einops        0.8.0\npywin32       306\ntransformers  4.40.0\n", {"einops": "0.8.0", "pywin32": "306", "transformers": "4.40.0"}),
    "collapsed spaces": ("Package Version\nabsl-py 2.1.0\nidna 3.7\n", {"absl-py": "2.1.0", "idna": "3.7"}),
    "uv's changes": ("Installed 1 package in 9ms\n - einops==0.7.0\n + einops==0.8.0\n - gone==1.0.0\n", {"einops": "0.8.0"}),
    "one line": ("anything==1.2.3\n", {"anything": "1.2.3"}),
    "a calendar version": ("fsspec==2024.3.1\n", {"fsspec": "2024.3.1"}),
    "lines of one width": ("first-library==1.2.3\nother-package==4.5.6\n", {"first-library": "1.2.3", "other-package": "4.5.6"}),
}  # fmt: skip


def packages(text, machine=None):
    return apply_pasted_state(machine or Machine(), events(text))[0].packages


@pytest.mark.parametrize("prefix", ["", "    ", "> ", "[rank3]: ", "12: ", "2025-01-02T10:00:01Z stdout F "])  # fmt: skip
@pytest.mark.parametrize("kind", LISTS)
def test_a_list_is_read_behind_any_prefix(kind, prefix):
    text, expected = LISTS[kind]
    prefixed = "".join(f"{prefix}{line}\n" for line in text.splitlines())
    assert packages(f"{CUBLAS}{prefixed}done\n") == expected


@pytest.mark.parametrize("line_end", ["\r\n", "\n\n"])
@pytest.mark.parametrize("text", [FREEZE, PIP_LIST, CONDA_LIST])
def test_other_line_ends(text, line_end):
    assert packages(text.replace("\n", line_end)) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "Collecting einops==0.8.0\n  Using cached einops-0.8.0-py3-none-any.whl\n",
        "Requirement already satisfied: einops==0.8.0 in /v/site-packages\n",
        "peft 0.5.0 requires einops==0.8.0, but you have einops 0.7.0 which is incompatible.\n",
        "The conflict is caused by:\n    The user requested einops==0.8.0\n    einops==0.7.0\n",
        "ERROR: No matching distribution found for einops==9.9.9\n",
        "  ╰─▶ Because peft depends on\n      einops==0.8.0\n",
        "PackagesNotFoundError: The following packages are not available from current channels:\n\n  - einops==0.8.0\n  - openssl=3.0.13=h7f8727e_0\n",
        "ResolvePackageNotFound:\n  - openssl==3.0.13=h7f8727e_0\n  - einops==0.8.0\n",
        "pip install \\\n  einops==0.8.0\n",
        "Please install the following:\neinops==0.8.0\n",
        'Traceback (most recent call last):\n  File "requirements.txt", line 1\n    einops==0.8.0\nSyntaxError: invalid syntax\n',
        '  File "a.py", line 3, in f\n    require("einops==0.8.0")\n',
        "----> 3 einops==0.8.0\n",
        "einops==0.8.0 did not help\n",
        "einops>=0.8.0\n",
        "Uninstalled 1 package in 9ms\n - einops==0.8.0\n",
        "loss==0.5\nweight==1.25\n",
        "loss      0.5\naccuracy  0.93\n",
        "Required transformers version: 4.40.0\n",
        "einops==0.8.0\nand later\n\n\neinops==0.7.0\n",
    ],
)
def test_other_text_is_no_package(text):
    assert packages(text) == {}


@pytest.mark.parametrize("text", [FREEZE, PIP_LIST, CONDA_LIST])
@pytest.mark.parametrize("line", ["loss==0.5", "val_loss   0.5", "Found 2 GPUs", "Python 3.11.9", "temperature 0.7", "Epoch 1"])  # fmt: skip
def test_a_line_next_to_a_list_is_not_part_of_it(text, line):
    assert packages(f"{line}\n{text}{line}\n") == EXPECTED


def test_a_number_next_to_one_pin_is_no_version():
    assert packages("einops==0.8.0\nweight==0.5\ntriton==3.1\n") == {"einops": "0.8.0", "triton": "3.1"}  # fmt: skip


def test_the_interpreters_own_list_outranks_the_log():
    machine = Machine(packages={"idna": "3.0"}, packages_are_complete=True, package_coverage="all")
    assert packages(FREEZE, machine) == {"idna": "3.0"}


def test_a_thread_gives_only_the_list_of_the_first_problem():
    thread = f"{CUBLAS}einops==0.8.0\ntorch==2.4.0\n\nSame here:\n\npeft==0.5.0\ntorch==2.1.0\n"
    assert packages(thread) == {"einops": "0.8.0", "torch": "2.4.0"}


def test_a_report_does_not_repeat_the_list():
    assert "einops" not in logdoctor.diagnose(CUBLAS + FREEZE + PIP_LIST).model_dump_json()


@pytest.mark.parametrize("row", ["{}==1.0.0\n", "{:30}1.0.0{:>30}    conda-forge\n"])
def test_a_long_list_is_read_whole_from_a_pipe_with_previews(row):
    common = ["certifi", "filelock", "markupsafe", "protobuf", "setuptools", "urllib3", "wheel"]
    names = sorted([*common, *(a + b + "lib" for a in string.ascii_lowercase for b in "abcdefghijklmnopqrst")])  # fmt: skip
    steps = [f"step {n}: loss 0.5\n" for n in range(1500)]
    scanner = Scanner("pipe")
    for number, line in enumerate([*steps, *(row.format(name, "py_0") for name in names)]):
        scanner.feed(line.encode())
        if number % 100 == 0:
            scanner.catch_up()
            scanner.preview()
    scanner.catch_up()
    for scan in (scanner.preview(), scanner.preview(), scanner.finish()):
        assert sorted(apply_pasted_state(Machine(), scan.events)[0].packages) == names
