"""The user's input survives errors, new submissions, Back, Forward and Reload."""

import pytest

from logdoctor.web.errors import MAX_JOB_BYTES
from tests.integration.web.browser.tab import FIRST_FIX, TITLE
from tests.support import CUBLAS
from tests.web.conftest import serving
from tests.web.logs import BINARY, PRIVATE, SMI, steps, traceback_for, write_files


@pytest.mark.parametrize("how", ["upload", "masked", "240 kB", "2 MB"])
def test_gpu_state_can_be_added_to_the_same_log(tab, tmp_path, how):
    log = steps({"240 kB": 7000, "2 MB": 60_000}.get(how, 0)) + PRIVATE
    if how == "upload":
        tab.choose(*write_files(tmp_path, {"train.log": log}))
    else:
        tab.paste("#log", log)
    if how == "masked":
        tab.click("#redact")
    tab.diagnose()
    assert tab.text(FIRST_FIX) == "export XLA_PYTHON_CLIENT_PREALLOCATE=false"
    tab.add_gpu_state(SMI)
    tab.diagnose()
    assert "=0.69" in tab.text(FIRST_FIX)
    assert f"{len(log.splitlines()):,} lines" in tab.text(".landmarks")


def test_sending_nothing(tab):
    tab.add_gpu_state(SMI)
    tab.click("#diagnose")
    tab.wait_for("#log-problem", "no log yet")
    assert tab.is_in_view("#log-problem")
    assert (tab.texts("#result"), tab.value("#gpu")) == ([], SMI)


@pytest.mark.parametrize(
    ("content", "message"),
    [(BINARY, "bad is a binary file"), (None, "With bad, this is over 25 MB")],
    ids=["binary", "too large"],
)
def test_a_rejected_file_leaves_everything_in_place(tab, tmp_path, content, message):
    files = {"good.log": steps(3), "bad": content or "x\n" * (MAX_JOB_BYTES // 2 + 1)}
    tab.paste("#log", CUBLAS)
    tab.choose_shell("fish")
    tab.choose(*write_files(tmp_path, files))
    tab.click("#diagnose")
    tab.wait_for("#file-problem", message)
    assert tab.texts("#files span") == ["good.log", "bad"]
    assert (tab.value("#log"), tab.value("#shell")) == (CUBLAS, "fish")
    tab.click("#files li:last-child input")
    tab.diagnose()
    assert "good.log" in tab.text("#story")


def test_a_stopped_server_loses_no_input_and_the_page_stays_unmasked(tab):
    with serving() as address:
        tab.open(address)
        tab.diagnose_paste(PRIVATE)
    tab.click("#redact")
    tab.wait_for("#tools-problem", "did not answer")
    assert not tab.find("#redact").is_selected()
    assert (tab.text("#masking strong"), tab.value("#log")) == ("Not masked.", PRIVATE)


def test_back_forward_and_reload(tab):
    def shows(title, log, shell):
        tab.wait_for(TITLE, title)
        assert (tab.value("#log"), tab.value("#shell")) == (log, shell)

    tab.diagnose_paste(CUBLAS)
    tab.choose_shell("fish")
    tab.diagnose_paste(traceback_for("KeyError: 3"))
    tab.choose_shell("csh")
    tab.driver.back()
    shows("cuBLAS", CUBLAS, "fish")
    assert tab.text(FIRST_FIX).startswith("set -gx")
    tab.driver.refresh()
    shows("cuBLAS", CUBLAS, "fish")
    tab.driver.forward()
    shows("no rule", traceback_for("KeyError: 3"), "csh")
    tab.driver.refresh()
    shows("no rule", traceback_for("KeyError: 3"), "csh")
    tab.driver.back()
    tab.wait_for(TITLE, "cuBLAS")
    tab.driver.back()
    tab.wait_for(".lead", "Paste your log")
    assert tab.value("#log") == CUBLAS


def test_an_upload_and_typed_text_survive_a_link_and_a_reload(tab, tmp_path):
    tab.load_new_page(lambda: tab.drop(*write_files(tmp_path, {"a.log": steps(30_000) + CUBLAS})))
    tab.click(".quote a")
    tab.add_gpu_state(SMI)
    tab.driver.refresh()
    tab.wait_for(TITLE, "cuBLAS")
    tab.diagnose()
    assert "=0.69" in tab.text(FIRST_FIX)


def test_starting_over_and_coming_back(tab):
    tab.diagnose_paste(CUBLAS)
    tab.load_new_page(lambda: tab.click("nav [href='/']"))
    assert (tab.texts("#result"), tab.value("#log")) == ([], "")
    tab.driver.back()
    tab.wait_for(TITLE, "cuBLAS")


def test_back_and_forward_when_a_page_is_too_large_for_the_history(tab):
    tab.run("""const push = history.pushState.bind(history);
        history.pushState = (state, ...rest) => {
          if (state.page) throw new DOMException("too large", "DataCloneError");
          push(state, ...rest);
        }""")
    tab.diagnose_paste(CUBLAS)
    tab.diagnose_paste(traceback_for("KeyError: 3"))
    tab.driver.back()
    tab.wait_for(TITLE, "cuBLAS")
    tab.driver.back()
    tab.wait_for(".lead", "Paste your log")


def test_a_pending_request_blocks_copying_and_can_be_cancelled(tab):
    tab.diagnose_paste(PRIVATE)
    tab.run("""window.fetch = (_, { signal }) =>
        new Promise((_, reject) => signal.addEventListener("abort", reject))""")
    tab.click("#redact")
    tab.find("main[inert]")
    tab.click("#cancel")
    tab.find("main:not([inert])")
    assert (tab.find("#redact").is_selected(), tab.value("#log")) == (False, PRIVATE)
