"""What happens when the user, or another job, has touched what `fix` is about to restore."""

import os
import signal
import subprocess
import sys

import pytest

from logdoctor.errors import LogdoctorError
from logdoctor.live.signals import STOP_SIGNALS
from logdoctor.repair.candidates import with_fix
from logdoctor.repair.change import CannotTry, Change
from logdoctor.repair.console import Console
from logdoctor.repair.journal import Journal
from logdoctor.repair.merge import without_edit
from logdoctor.repair.swap import Swap
from logdoctor.repair.undo import undo
from logdoctor.report import Edit, Fix
from tests.repair.test_journal import contents, write_files

SITE = "lib/python3.11/site-packages"
OLD = {f"{SITE}/a.py": "old", f"{SITE}/a-1.dist-info/METADATA": ""}
NEW = {f"{SITE}/a.py": "new", f"{SITE}/a-2.dist-info/METADATA": ""}
HOLD_FILE = "import mmap, sys; f = open(sys.argv[1], 'r+b'); m = mmap.mmap(f.fileno(), 0); print(flush=True); input()"


@pytest.fixture
def swap(tmp_path):
    """An applied change of packages."""
    handlers = {number: signal.getsignal(number) for number in STOP_SIGNALS}
    journal, swap = Journal.of_working_folder(), Swap(str(tmp_path), "1", [], [])
    write_files(tmp_path, OLD)
    write_files(swap.new_folder, NEW)
    swap = swap.with_files(OLD)
    journal.record_and_edit({}, [])
    journal.add_swap(swap)
    swap.apply()
    journal.commit()
    yield swap
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.mark.parametrize(
    ("new", "saved", "result"),
    [
        ("a B c", "x a B c y", "x a b c y"),
        ("a B B c", "A B B c", "A b c"),
        ("a c", "a c y", "a b c y"),
        ("a c", "a x c", None),
        ("a B c", "a X c", None),
    ],
)
def test_an_edit_is_taken_out_of_a_saved_file(new, saved, result):
    def data(words):
        return words and f"{words} ".replace(" ", "\r\n").encode()

    assert without_edit(data("a b c"), data(new), data(saved)) == data(result)


@pytest.mark.parametrize(
    ("saved", "result"), [("new\n# note\n", "old\n# note\n"), ("newer\n", "newer\n")]
)
def test_a_file_saved_during_a_trial(tmp_path, saved, result):
    job, journal = tmp_path / "job.py", Journal.of_working_folder()
    job.write_text("old\n")
    journal.record_and_edit({job: (b"old\n", b"new\n")}, [])
    job.write_text(saved)
    assert "was edited meanwhile" in journal.roll_back()[0]
    assert (contents(tmp_path), journal.may_have_left_edit) == ({job: result}, saved == result)


def test_the_same_edit_by_the_user_is_not_reversed(tmp_path):
    job, journal = tmp_path / "job.py", Journal.of_working_folder()
    job.write_text("new\n")
    with pytest.raises(LogdoctorError, match="has been edited"):
        journal.record_and_edit({job: (b"old\n", b"new\n")}, [])
    journal.roll_back()
    assert job.read_text() == "new\n"


def test_undo_needs_all_of_the_replaced_files(tmp_path, swap, capsys):
    (swap.old_folder / SITE / "a.py").unlink()
    before = contents(tmp_path)
    assert undo(Console(agrees=True)) == 1
    assert contents(tmp_path) == before
    assert f" and {swap.folder}" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_undo_does_not_change_packages_under_a_running_job(tmp_path, swap):
    module = tmp_path / SITE / "a.py"
    command = [sys.executable, "-c", HOLD_FILE, module]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as job:
        job.stdout.readline()
        assert (undo(Console(agrees=True)), module.read_text()) == (1, "new")
        job.communicate(b"\n")
    assert (undo(Console(agrees=True)), module.read_text()) == (0, "old")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize("owner", [(1235, 0), (1234, 1235)])
def test_a_file_whose_owner_or_group_would_be_lost_is_not_edited(tmp_path, monkeypatch, owner):
    job = tmp_path / "job.py"
    job.write_text("old\n")
    os.chown(job, *owner)
    monkeypatch.setattr(os, "geteuid", lambda: 1234)
    edit = Edit(path=str(job), line=1, old="old", new="new")
    with pytest.raises(CannotTry, match="not yours"):
        with_fix(Change(), Fix(action="fix-code", text="", safety="review", edits=[edit]), {}, None)
