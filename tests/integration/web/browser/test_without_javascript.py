"""The form with JavaScript turned off."""

from tests.integration.web.browser.tab import FIRST_FIX, TITLE
from tests.support import CUBLAS
from tests.web.logs import BINARY, PRIVATE, SMI, steps, traceback_for, write_files


def test_without_javascript_a_job_is_kept_masked_and_downloaded(no_js_tab, tmp_path):
    tab = no_js_tab
    tab.choose(*write_files(tmp_path, {"a.log": PRIVATE, "b.log": steps(200), "c.bin": BINARY}))
    tab.add_gpu_state(SMI)
    tab.diagnose()
    assert "c.bin is a binary file" in tab.text("#file-problem")
    assert (tab.texts("#files span"), tab.value("#gpu")) == (["a.log", "b.log", "c.bin"], SMI)
    tab.click("#files li:last-child input")
    tab.diagnose()
    assert tab.texts("[data-copy]") == []
    tab.choose_shell("fish")
    assert tab.text(FIRST_FIX).endswith("set -gx XLA_PYTHON_CLIENT_MEM_FRACTION 0.69")
    tab.click("#redact")
    tab.diagnose(".unscripted")
    assert (tab.text("#masking strong"), "0.69" in tab.text(FIRST_FIX)) == ("Masked.", True)
    tab.click(".file:not([open]) > summary")
    tab.click(".fold > summary")
    assert "step 50:" in tab.text(".fold pre")
    saved = tab.download().read_text()
    assert ("/home/USER/data" in saved, "alice" in saved) == (True, False)


def test_without_javascript_an_error_page_says_that_it_is_not_masked(no_js_tab):
    tab = no_js_tab
    tab.add_gpu_state("nonsense")
    tab.click("#redact")
    tab.diagnose_paste(PRIVATE)
    assert (tab.text("#masking strong"), tab.value("#log")) == ("Not masked.", PRIVATE)
    tab.paste("#gpu", SMI)
    tab.diagnose()
    assert tab.text("#masking strong") == "Masked."
    assert "alice" not in tab.driver.page_source


def test_without_javascript_back_and_forward(no_js_tab):
    no_js_tab.diagnose_paste(CUBLAS)
    no_js_tab.diagnose_paste(traceback_for("KeyError: 3"))
    no_js_tab.driver.back()
    no_js_tab.wait_for(TITLE, "cuBLAS")
    no_js_tab.driver.forward()
    no_js_tab.wait_for(TITLE, "no rule")


def test_light_and_dark(tab, no_js_tab):
    brightness = "return Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])"
    assert no_js_tab.run(brightness) < 128 < tab.run(brightness)
