"""Where a job runs, as its log shows it."""

import json

import pytest

import logdoctor
from logdoctor.api import Diagnoser
from logdoctor.environment.model import Watch
from logdoctor.report import Place
from logdoctor.sources import scan_bytes

ERROR = "RuntimeError: CUDA error: out of memory\n"
CELL = (
    "RuntimeError                              Traceback (most recent call last)\n"
    "Cell In[3], line 1\n----> 1 train()\n\n"
)
WINDOWS = r"C:\venv\Lib\site-packages\torch\cuda\__init__.py"
DEBIAN = "/usr/local/lib/python3.12/dist-packages/torch/cuda/__init__.py"


def traceback(script, library="/venv/lib/python3.12/site-packages/torch/cuda/__init__.py"):
    return (
        f'Traceback (most recent call last):\n  File "{script}", line 3, in <module>\n'
        f'  File "{library}", line 9, in init\n{ERROR}'
    )


def place_in(log):
    place = logdoctor.diagnose(log).place
    return place and (place.kind, place.name)


@pytest.mark.parametrize(
    ("log", "kind", "name"),
    [
        (CELL + ERROR, "notebook", None),
        (f"Mounted at /content/drive/\n{CELL}{ERROR}", "notebook", "Colab"),
        (f"Reading /kaggle/input/data\n{CELL}{ERROR}", "notebook", "Kaggle"),
        (traceback("/tmp/ipykernel_42/1234.py", WINDOWS), "notebook", None),
        (traceback("/content/train.py", DEBIAN), "notebook-command", "Colab"),
        (traceback("/kaggle/working/train.py"), "notebook-command", "Kaggle"),
        (f"+ docker run --rm --gpus all trainer\n{ERROR}", "container", "docker"),
        (f"$ podman run --device nvidia.com/gpu=all trainer\n{ERROR}", "container", "podman"),
        (f"Attaching to web-1\nweb-1  | {ERROR}web-1 exited with code 1\n", "compose", None),
        (f"INFO:    Converting SIF file to temporary sandbox...\n{ERROR}", "apptainer", None),
        (f"[pod/train-abcde/main] {ERROR}", "kubernetes", None),
        ("      Reason:       OOMKilled\n", "kubernetes", None),
        (
            f"I0301 10:00:00.000001 140000000000000 run_docker.py:255] {ERROR}",
            "scripted-image",
            "run_docker.py",
        ),
        (
            f'{ERROR}process "/bin/sh -c python a.py" did not complete successfully: exit code: 1\n',
            "image-build",
            None,
        ),
        (f"{ERROR}/var/spool/slurmd/job42/slurm_script: line 9: 77 Aborted\n", "batch", None),
        (traceback("train.py", WINDOWS), "windows", None),
        (traceback("a.py", WINDOWS) + "Press any key to continue . . .\n", "batch", "cmd"),
        (traceback("/tmp/ipython-input-42.py"), "notebook", "Colab"),
        (traceback("<ipython-input-3-ab>", DEBIAN), "notebook", "Colab or Kaggle"),
        (traceback("<ipython-input-3-ab>"), "notebook", None),
        ("PS C:\\work> python a.py\n" + traceback("a.py", WINDOWS), "shell", "powershell"),
        ("(gpu) C:\\work>python a.py\n" + traceback("a.py", WINDOWS), "shell", "cmd"),
    ],
)
def test_a_log_shows_its_place(log, kind, name):
    assert place_in(log) == (kind, name)


@pytest.mark.parametrize(
    "log",
    [
        ERROR,
        traceback("/app/train.py"),
        traceback("/content/train.py"),
        "FileNotFoundError: [Errno 2] No such file or directory: '/content/drive/MyDrive/a.csv'\n",
        f"+ docker run -d redis\n{ERROR}",
        f"Use 'docker run --gpus all' to start this container\n{ERROR}",
        f"{ERROR}worker-1 exited with code 1\n",
        f'{ERROR}            "OOMKilled": false,\n',
        f"{ERROR}srun: error: node1: task 0: Exited with exit code 1\n",
        f"user@host>python a.py\n{ERROR}",
    ],
)
def test_a_mention_is_no_evidence(log):
    assert place_in(log) is None


def test_a_slurm_output_file_belongs_to_a_batch_script(tmp_path):
    (tmp_path / "slurm-4242.out").write_text(ERROR)
    assert place_in(tmp_path / "slurm-4242.out") == ("batch", None)


@pytest.mark.parametrize(
    ("output", "kind"), [(ERROR, "notebook"), (traceback("train.py"), "notebook-command")]
)
def test_a_saved_notebook(output, kind):
    cell = {"cell_type": "code", "outputs": [{"output_type": "stream", "text": output}]}
    assert place_in(json.dumps({"cells": [cell], "nbformat": 4}, indent=1)) == (kind, None)


@pytest.mark.parametrize(
    ("watched", "log", "kind"),
    [
        ("shell", f"+ docker run --gpus all trainer\n{ERROR}", "container"),
        ("container", CELL + ERROR, "notebook"),
        ("container", traceback("/content/train.py", DEBIAN), "container"),
        ("batch", ERROR, "batch"),
    ],
)
def test_the_innermost_place_wins(watched, log, kind):
    watch = Watch(place=Place(kind=watched, source="the command"))
    assert Diagnoser.create().report([scan_bytes(log.encode())], watch).place.kind == kind


def test_ipykernel_in_a_package_list_is_no_sign_of_a_notebook():
    listed = "ipykernel @ file:///build_artifacts/ipykernel_1719845459717/work\n"
    assert place_in(listed + traceback("train.py")) is None
