"""The form with JavaScript turned off."""

from tests.integration.web.browser.tab import FIRST_FIX, TITLE
from tests.support import CUBLAS
from tests.web.logs import BINARY, PRIVATE, SMI, steps, traceback_for, write_files


def test_without_javascript_a_job_is_kept_masked_and_downloaded(no_js_tab, tmp_path):
    tab = no_js_tab
    tab.choose(*write_files(tmp_path, {"a.log": PRIVATE, "b.log": steps(200), "c.bin": BINARY}))
    tab.add_gpu_state(SMI)
    tab.diagnose()
    assert "c.bin was left out" in tab.text("#file-problem")
    assert tab.inputs() == ["GPU state", "a.log", "b.log"]
    assert tab.texts("[data-copy]") == []
    tab.choose_shell("fish")
    assert tab.text(FIRST_FIX).endswith("set -gx XLA_PYTHON_CLIENT_MEM_FRACTION 0.69")
    tab.click("#redact")
    tab.diagnose(".unscripted")
    assert (tab.text("#masking strong"), "0.69" in tab.text(FIRST_FIX)) == ("Masked.", True)
    tab.click(".fold > summary")
    assert "step 50:" in tab.text(".fold pre")
    saved = tab.download().read_text()
    assert ("/home/USER/data" in saved, "alice" in saved) == (True, False)


def test_without_javascript_the_options_outlast_a_job(no_js_tab):
    tab = no_js_tab
    tab.choose_shell("powershell")
    tab.click("#redact")
    for button in ("[name=example][value=cublas]", "#restart"):
        tab.diagnose(button)
        assert (tab.value("#shell"), tab.find("#redact").is_selected()) == ("powershell", True)


def test_without_javascript_back_passes_through_starting_over(no_js_tab):
    tab = no_js_tab
    tab.diagnose_paste(CUBLAS)
    tab.diagnose("#restart")
    tab.diagnose_paste(traceback_for("KeyError: 3"))
    tab.driver.back()
    tab.wait_for(".lead", "Paste your log")
    tab.driver.back()
    tab.wait_for(TITLE, "cuBLAS")
    tab.driver.forward()
    tab.driver.forward()
    tab.wait_for(TITLE, "no rule")


def test_without_javascript_apply_keeps_the_text_in_the_editor(no_js_tab):
    tab = no_js_tab
    tab.diagnose_paste(traceback_for("KeyError: 3"))
    tab.diagnose("[value='edit 0']")
    tab.paste("[name=edited]", CUBLAS)
    tab.diagnose(".unscripted")
    assert tab.value("[name=edited]") == CUBLAS
    tab.diagnose("[value=save]")
    assert "cuBLAS" in tab.text(TITLE)


def test_light_and_dark(tab, no_js_tab):
    brightness = "return Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])"
    assert no_js_tab.run(brightness) < 128 < tab.run(brightness)
