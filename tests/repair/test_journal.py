import errno
import itertools
import json
import shutil
from pathlib import Path

import pytest

from logdoctor.errors import LogdoctorError
from logdoctor.repair.journal import MAX_APPLIED, Journal
from logdoctor.repair.swap import Swap

OLD = {"lib/a/__init__.py": "old", "lib/a/gone/b.py": "old"}
NEW = {"lib/a/__init__.py": "new", "lib/a/added/c.py": "new"}


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def contents(folder):
    return {path: path.is_file() and path.read_text() for path in folder.rglob("*")}


def apply_cure(journal, folder):
    journal.record_and_edit({folder / "job.py": (b"old", b"new")}, [])
    swap = Swap(str(folder), "1", [], [])
    journal.add_swap(swap)
    write_files(swap.new_folder, NEW)
    swap = swap.with_files(OLD)
    journal.add_swap(swap)
    swap.apply()
    journal.commit()


def fail_after(patch, count):
    """Make every rename after the first `count` fail, as if the process had died there."""
    calls = itertools.count()

    def failing(path, target):
        if next(calls) >= count:
            raise OSError(errno.ENOSPC, "No space left on device")
        shutil.move(path, target)

    patch.setattr(Path, "rename", failing)
    patch.setattr(Path, "replace", failing)


@pytest.mark.parametrize("count", range(10))
def test_applying_can_stop_at_any_step(tmp_path, count):
    write_files(tmp_path, {"job.py": "old", **OLD})
    before, journal = contents(tmp_path), Journal.of_working_folder()
    with pytest.MonkeyPatch.context() as patch, pytest.raises(OSError):
        fail_after(patch, count)
        apply_cure(journal, tmp_path)
    assert journal.roll_back() == []
    assert (contents(tmp_path), journal.applied()) == (before, [])


@pytest.mark.parametrize("count", range(1, 6))
def test_an_interrupted_undo_is_completed(tmp_path, count):
    write_files(tmp_path, {"job.py": "old", **OLD})
    before, journal = contents(tmp_path), Journal.of_working_folder()
    apply_cure(journal, tmp_path)
    assert not (tmp_path / "lib/a/gone").exists()
    with pytest.MonkeyPatch.context() as patch, pytest.raises(OSError):
        fail_after(patch, count)
        journal.undo(journal.applied()[-1])
    journal.roll_back()
    assert contents(tmp_path) == before


def test_an_edit_after_an_interrupted_undo_is_kept(tmp_path):
    write_files(tmp_path, {"job.py": "old", **OLD})
    before, journal = contents(tmp_path), Journal.of_working_folder()
    apply_cure(journal, tmp_path)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(OSError):
        fail_after(patch, 1)
        journal.undo(journal.applied()[-1])
    write_files(tmp_path, {"lib/a/__init__.py": "mine"})
    (message,) = journal.roll_back()
    assert Path(message.partition(" is now ")[2]).read_text() == "mine"
    assert contents(tmp_path) == before


@pytest.mark.parametrize("count", range(1, 5))
def test_an_interrupted_undo_keeps_the_original_of_a_deleted_file(tmp_path, count):
    write_files(tmp_path, {"job.py": "old", **OLD})
    before, journal = contents(tmp_path), Journal.of_working_folder()
    apply_cure(journal, tmp_path)
    (tmp_path / "lib/a/__init__.py").unlink()
    with pytest.MonkeyPatch.context() as patch, pytest.raises(OSError):
        fail_after(patch, count)
        journal.undo(journal.applied()[-1])
    assert (journal.roll_back(), contents(tmp_path)) == ([], before)


def test_only_the_last_cures_are_kept():
    journal = Journal.of_working_folder()
    for _ in range(MAX_APPLIED + 2):
        journal.record_and_edit({}, [])
        journal.commit()
    assert len(journal.applied()) == MAX_APPLIED


def test_a_record_from_a_later_release_is_left_alone():
    journal = Journal.of_working_folder()
    write_files(journal.folder, {"pending/record.json": json.dumps({"version": 2})})
    with pytest.raises(LogdoctorError, match="later logdoctor"):
        journal.roll_back()
    assert journal.has_pending
