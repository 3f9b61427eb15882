"""`logdoctor fix` changes packages, with real uv and an index of small written packages."""

import pytest

from tests.integration.live.terminal import Terminal
from tests.integration.repair.project import Project, add_library_and_dependency
from tests.support import LOGDOCTOR, add_metadata

NEEDS_TOOLKIT = """
import os, oldlib
if not os.path.isdir(os.environ.get("XLA_FLAGS", "").rpartition("cuda_data_dir=")[2]):
    raise RuntimeError("XlaRuntimeError: INTERNAL: libdevice not found at ./libdevice.10.bc")
"""


@pytest.fixture
def broken(project, index):
    add_library_and_dependency(index)
    project.install("oldlib")
    project.write("import oldlib")
    return project


def test_a_cure_is_found_by_date_reduced_applied_and_undone(broken, index):
    before = broken.contents()
    done = broken.logdoctor("fix", "--yes")
    assert done.returncode == 0, done.stderr
    (command,) = broken.document()["cure"]["commands"]
    assert command.endswith("--no-deps basis==1.0")
    assert broken.works()
    assert not list(broken.venv.glob("lib/*/site-packages/basis/only_in_2_0"))

    index.is_down = True
    assert broken.undo().returncode == 1  # it has no terminal to ask at
    assert broken.works()
    assert broken.undo("--yes").returncode == 0
    assert broken.contents() == before
    assert broken.undo("--yes").returncode == 1


def test_with_no_terminal_it_only_prints_and_a_console_script_is_tried(broken, state_home):
    before = broken.contents()
    done = broken.logdoctor("fix", command=[broken.venv / "bin/oldlib"])
    assert done.returncode == 0, done.stderr
    assert "basis==1.0" in done.stderr
    assert broken.contents() == before
    assert not list(state_home.rglob("scratch"))


def test_it_asks_at_a_terminal_and_undo_spares_later_changes(broken):
    command = [*LOGDOCTOR, "fix", "--", "python", "job.py"]
    with Terminal(command, cwd=broken.folder, env=broken.env) as terminal:
        for text in (b"The job fails", b"trial 2", b"trial 3", b"Apply this to .venv? [y/N]"):
            terminal.expect(text)
        assert not broken.works()
        terminal.type(b"y\n")
        assert terminal.wait() == 0
    assert broken.works()
    broken.install("basis==2.0")
    later = broken.contents()
    assert "changed again" in broken.undo("--yes").stderr
    assert broken.contents() == later


def test_pips_index_is_used_in_an_environment_that_pip_manages(broken, index):
    settings = broken.venv / "pyvenv.cfg"
    lines = settings.read_text().splitlines(keepends=True)
    settings.write_text("".join(line for line in lines if not line.startswith("uv ")))
    broken.env["PIP_INDEX_URL"] = broken.env.pop("UV_INDEX_URL")
    done = broken.logdoctor("fix", "--yes")
    assert done.returncode == 0, done.stderr
    assert " -m pip install" in broken.document()["cure"]["commands"][0]
    assert broken.works()


def test_an_index_that_is_down_changes_nothing(broken, index):
    index.is_down, before = True, broken.contents()
    done = broken.logdoctor("fix", "--yes")
    assert (done.returncode, broken.document()["cure"]) == (1, None)
    assert "uv failed" in done.stderr
    assert broken.contents() == before


@pytest.mark.parametrize("origin", ["conda", "another index"])
def test_a_package_from_elsewhere_is_never_replaced(broken, index, origin):
    if origin == "conda":
        installer = next(broken.venv.glob("lib/*/site-packages/basis-*/INSTALLER"))
        installer.write_text("conda")
    else:
        del index.dates["basis-2.0-py3-none-any.whl"]
    before = broken.contents()
    assert broken.logdoctor("fix", "--yes").returncode == 1
    assert "basis-1.0-py3-none-any.whl" not in index.requests
    assert broken.contents() == before


def test_a_name_from_the_log_is_not_looked_up(project, index):
    index.add("stranger", "1.0", "2023-01-01")
    project.write("import stranger")
    assert project.logdoctor("fix", "--yes").returncode == 1
    assert index.requests == []


def test_a_script_that_chooses_its_own_python_proves_nothing(broken):
    broken.write('exec "$PWD/.venv/bin/python" job.py', "job.sh")
    done = broken.logdoctor("fix", "--yes", command=["sh", "job.sh"])
    assert done.returncode == 1
    assert "chooses its own Python" in done.stderr


def test_history_names_the_change_and_its_command_cures(project, index):
    add_library_and_dependency(index)
    project.install("oldlib", "basis==1.0")
    project.write("import oldlib")
    assert project.logdoctor("run").returncode == 0
    project.install("basis==2.0")
    assert "basis 1.0 -> 2.0" in project.logdoctor("run").stderr
    finding = project.document()["reports"][0]["findings"][0]
    assert finding["cause"] == "environment-changed"

    assert "trial 2  basis 2.0 -> 1.0  passes" in project.logdoctor("fix").stderr
    (command,) = finding["fixes"][0]["commands"]
    project.run("sh", "-c", f'PATH="{LOGDOCTOR[0].rpartition("/")[0]}:$PATH"; {command}')
    assert project.works()


def test_compiled_packages_are_replaced_where_python_puts_them_in_lib64(project, index):
    if not (project.venv / "lib64").is_symlink():
        pytest.skip("only Linux has lib64")
    add_library_and_dependency(index)
    index.add("basis", "1.0", "2023-01-01", "level = 1", is_pure=False)
    site = next(project.venv.glob("lib/*/site-packages"))
    (site / "red-hat.pth").write_text("import sys; sys.platlibdir = 'lib64'\n")
    project.env["UV_NO_CACHE"] = "1"  # uv has cached this interpreter's layout
    project.install("oldlib")
    project.write("import oldlib")
    before = project.contents()
    done = project.logdoctor("fix", "--yes")
    assert done.returncode == 0, done.stderr
    assert project.works()
    assert project.undo("--yes").returncode == 0
    assert project.contents() == before


def project_with_toolkit(root, index, name, first_line=""):
    """Once its packages are cured, the job needs the path of a folder in its environment."""
    project = Project(root, index, name)
    add_library_and_dependency(index)
    project.install("oldlib")
    project.write(first_line + NEEDS_TOOLKIT)
    site = next(project.venv.glob("lib/*/site-packages"))
    add_metadata(site, "jax", "0.4.25")
    add_metadata(site, "jaxlib", "0.4.25")
    for file in ("bin/ptxas", "nvvm/libdevice/libdevice.10.bc"):
        path = site / "nvidia/cuda_nvcc" / file
        path.parent.mkdir(parents=True)
        path.touch()
    return project


@pytest.mark.parametrize("first_line", ["", "import os\nos.environ['XLA_FLAGS'] = '--own'"])
def test_a_cure_names_no_path_in_the_throwaway_environment(tmp_path, index, state_home, first_line):
    project = project_with_toolkit(tmp_path, index, "project", first_line)
    done = project.logdoctor("fix", "--yes")
    assert done.returncode == 0, done.stderr
    (record,) = state_home.rglob("history/*.json")
    printed = done.stderr.partition("This cures the job")[2]
    assert "scratch/env" not in printed + project.report.read_text() + record.read_text()
    project.env |= project.document()["cure"]["env"]
    assert project.works()


def test_a_path_that_would_need_quoting_is_not_put_into_a_cure(tmp_path, index):
    project = project_with_toolkit(tmp_path, index, "my project")
    done = project.logdoctor("fix", "--yes")
    assert (done.returncode, project.document()["cure"]) == (1, None)
    assert "has special characters" in done.stderr


def test_undo_spares_an_edit_to_a_file_that_the_cure_installed(broken):
    before = broken.contents()
    broken.env["UV_LINK_MODE"] = "copy"
    assert broken.logdoctor("fix", "--yes").returncode == 0
    module = next(broken.venv.glob("lib/*/site-packages/basis/__init__.py"))
    module.write_text("level = 0")
    edited = broken.contents()
    done = broken.undo("--yes")
    assert (done.returncode, broken.contents()) == (1, edited)
    assert str(module) in done.stderr

    module.unlink()
    assert broken.undo("--yes").returncode == 0
    assert broken.contents() == before
