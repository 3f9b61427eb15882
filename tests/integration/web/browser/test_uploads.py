"""Choosing and dropping files, folders and archives."""

import shutil

import pytest

from tests.integration.web.browser.tab import FIRST_FIX, TITLE
from tests.support import CUBLAS, cli, eventually, first_report
from tests.web.logs import BINARY, SMI, rank_logs, traceback_for, write_files


@pytest.mark.parametrize("form", ["files", "folder", "zip"])
def test_a_dropped_job_gets_the_report_of_check(tab, tmp_path, form):
    logs = write_files(tmp_path / "job", rank_logs())
    write_files(
        tmp_path / "job", {"state/model.bin": BINARY, ".hidden": traceback_for("KeyError: 3")}
    )
    shutil.make_archive(str(tmp_path / "job"), "zip", tmp_path / "job")
    dropped = {"files": logs, "folder": [tmp_path / "job"], "zip": [tmp_path / "job.zip"]}[form]
    tab.load_new_page(lambda: tab.drop(*dropped))
    names = [path.name for path in dropped]
    printed = cli("check", "--job", "--format", "json", *names, cwd=dropped[0].parent)
    report = first_report(printed.stdout)
    assert tab.text(TITLE) == report["findings"][0]["title"]
    assert f"8 files, read as one job: {', '.join(report['sources'])}." in tab.text("#story")
    first, *others = tab.texts(".file > summary")
    assert ("rank5.log" in first, "failed first" in first) == (True, True)
    assert ["stops after an error" in summary for summary in others] == [True] * 7


def test_files_that_are_chosen_one_after_another_add_up(tab, tmp_path):
    logs = write_files(tmp_path, rank_logs())
    tab.choose(*logs[:5])
    eventually(lambda: len(tab.texts("#files li")) == 5)
    tab.choose(*logs[4:])
    eventually(lambda: len(tab.texts("#files li")) == 9)
    tab.diagnose()
    assert "8 files" in tab.text("#story")
    tab.click("#files li:last-child input")
    tab.diagnose()
    assert "7 files" in tab.text("#story")


def test_a_paste_and_nvidia_smi_as_a_file_are_both_used(tab, tmp_path):
    tab.choose(*write_files(tmp_path, {"smi.txt": SMI}))
    tab.diagnose_paste(CUBLAS)
    assert "=0.69" in tab.text(FIRST_FIX)
    assert "smi.txt" in tab.text("#story")
    assert tab.value("#log") == CUBLAS


# Firefox's driver cannot choose a folder.
@pytest.mark.parametrize("browser_name", ["chromium"], indirect=True)
def test_choosing_a_folder(tab, tmp_path):
    write_files(tmp_path / "job", rank_logs() | {".git/HEAD": "a", "model.bin": BINARY * 4000})
    tab.choose(tmp_path / "job")
    eventually(lambda: tab.texts("#files li"))
    tab.diagnose()
    assert "8 files, read as one job: job/rank0.log" in tab.text("#story")
