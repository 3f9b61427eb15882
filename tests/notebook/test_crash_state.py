"""The kernel folder, layout 1. Release 0.1.0 wrote `kernel-folder-1` when it ran `CELLS`."""

import ast
import hashlib
import json
import os
import shutil
import socket
from pathlib import Path

import pytest

from tests.notebook.ipython import run_ipython
from tests.support import need_module

RELEASED = Path(__file__).with_name("kernel-folder-1")
NOTEBOOK = "train.ipynb"
CELLS = r"""%load_ext logdoctor
import os; os.environ["XLA_FLAGS"] = "--xla_nonsense"; os.write(2, b"All log messages before absl::InitializeLog() is called are written to STDERR\n")
os.write(2, b"F0101 10:00:00.1 1 parse_flags_from_env.cc:224] Unknown flag in XLA_FLAGS: --xla_nonsense\n"); os.abort()
"""


@pytest.fixture
def folder_prefix(tmp_path):
    """Return the start of the path that layout 1 gives to this notebook's folders."""
    need_module("IPython")
    parent = tmp_path / f"logdoctor-kernels-{os.getuid()}"
    parent.mkdir(mode=0o700)
    key = hashlib.sha256(f"{socket.gethostname()}:{NOTEBOOK}".encode()).hexdigest()[:16]
    return parent / f"{key}-"


@pytest.fixture
def released_folder(folder_prefix):
    # `copyfile` gives the files a new time, since folders expire after a week.
    folder = Path(f"{folder_prefix}3fbcb896cdc7")
    return shutil.copytree(RELEASED, folder, copy_function=shutil.copyfile)


def load_extension(tmp_path):
    done = run_ipython("%load_ext logdoctor\n", tmp_path, JPY_SESSION_NAME=NOTEBOOK)
    return " ".join(done.stdout.split())


def test_a_folder_from_the_release_is_reported_and_removed(released_folder, tmp_path):
    report = load_extension(tmp_path)
    assert "The last kernel died while it ran cell In[3]." in report  # from kernel.json
    assert "error[bad-config]" in report and "--xla_nonsense" in report  # from cell.log
    assert "the absl banner" in report  # from earlier.log
    assert "The program sets XLA_FLAGS itself" in report  # from the journal
    assert not released_folder.exists()


def test_its_count_of_oom_kills_is_read(released_folder, tmp_path):
    (released_folder / "cell.log").unlink()
    (released_folder / "oom-kills").write_text("1")
    assert "error[host-oom]" in load_extension(tmp_path)


def test_a_crash_leaves_the_same_files_as_in_the_release(folder_prefix, tmp_path):
    def field_names(folder):
        records = map(ast.literal_eval, (folder / "journal").read_text().splitlines())
        state = json.loads((folder / "kernel.json").read_text())
        return set(state), state["version"], [(record["kind"], set(record)) for record in records]

    run_ipython(CELLS, tmp_path, JPY_SESSION_NAME=NOTEBOOK)
    (folder,) = folder_prefix.parent.glob(f"{folder_prefix.name}*")
    assert field_names(folder) == field_names(RELEASED)
    for name in ("cell.log", "earlier.log"):
        assert (folder / name).read_bytes() == (RELEASED / name).read_bytes()
