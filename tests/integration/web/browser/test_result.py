"""The result page: findings, the log view, questions and layout."""

import gzip

import pytest

from logdoctor.web.errors import MAX_JOB_BYTES
from logdoctor.web.form import EXAMPLES
from tests.integration.web.browser.tab import CONTROL, ENTER, PHONE, TAB
from tests.support import CUBLAS, ROOT, eventually
from tests.web.logs import NO_BLAS, NOISE, steps, traceback_for, write_files


def test_the_story_comes_first_and_green_is_for_a_job_that_went_well(tab):
    for log, story, is_green in [
        (steps(50), "The log stops at line 50", True),
        ("hello\n", "The log stops at line 1", False),
        (steps(50) + traceback_for("KeyError: 3"), "The run ended with an exception", False),
        (steps(50) + traceback_for("KeyboardInterrupt"), "The run was interrupted", False),
    ]:
        tab.diagnose_paste(log)
        assert tab.text("#result").startswith(story)
        assert bool(tab.texts(".clear")) == is_green


def test_the_log_view(tab):
    run = NOISE * 3 + steps(2500)
    tab.diagnose_paste(run + traceback_for("KeyError: 3") + run + CUBLAS + traceback_for(NO_BLAS))
    assert [heading.lower() for heading in tab.texts(".run")] == [
        "run 1 of 2",
        "run 2 of 2, the one that is diagnosed",
    ]
    assert tab.texts("#whole-log .hit b")[:2] == ["this run ended with an exception", "no-headroom"]
    assert tab.texts("#L1-5015 .ending") == ["the run ended with an exception"]
    assert tab.texts(".fold > summary").count("3 lines of harmless noise") == 2
    assert "TF-TRT" not in tab.text("#whole-log .lines > p")

    tab.click(".quote a")
    eventually(lambda: tab.is_in_view("#L1-5011"))
    assert "failed to create cublas handle" in tab.text(":target")
    tab.click(".fold:has(.fold) > summary")
    tab.click(".fold .fold:nth-of-type(2) > summary")
    eventually(lambda: tab.texts(".fold .fold p"))
    assert tab.texts(".fold .fold p:first-of-type > *") == ["1005", steps(1, 1002).strip()]


def test_a_log_at_the_limit_lays_out_only_what_is_open(tab, tmp_path):
    log = steps(710_000)
    assert 0.95 * MAX_JOB_BYTES < len(log) < MAX_JOB_BYTES
    tab.load_new_page(
        lambda: tab.drop(
            *write_files(tmp_path, {"a.log.gz": gzip.compress((log + CUBLAS).encode(), 1)})
        )
    )
    assert tab.run("return document.querySelectorAll('*').length") < 3000
    assert len(tab.text("#whole-log")) < 3000
    assert tab.run("return document.body.textContent.includes('step 345678:')")
    tab.driver.refresh()
    tab.click(".quote a")
    eventually(lambda: tab.is_in_view("#L1-710001"))


def test_answering_the_question_makes_the_finding_certain(tab, server):
    tab.open(f"{server}?example=busy")
    assert "likely" in tab.text(".tags")
    assert tab.texts("#question pre") == ["nvidia-smi"]
    tab.paste("#answer", "I am not sure")
    tab.click("#question .primary")
    tab.wait_for("#answer-problem", "nvidia-smi")
    tab.paste("#answer", (ROOT / "tests/data/machines/smi-full.txt").read_text())
    tab.diagnose("#question .primary")
    assert ("certain" in tab.text(".tags"), tab.texts("#question")) == (True, [])
    tab.diagnose_paste(traceback_for("KeyError: 3"))
    assert "example" not in tab.text("#files")


def test_every_example_fits_a_phone(tab, server):
    cut_off = """return [...document.querySelectorAll("#result *, #whole-log *")].filter((element) =>
        element.checkVisibility() && (element.getBoundingClientRect().right > innerWidth ||
        (element.clientWidth && element.scrollWidth > element.clientWidth + 1))).map((element) => element.outerHTML)"""
    tab.resize(PHONE)
    for example in EXAMPLES:
        tab.open(f"{server}?example={example}")
        assert len(tab.texts(".card.error")) == 1
        assert tab.run(cut_off) == []
        assert tab.run("return document.documentElement.scrollWidth") <= PHONE[0]
    long_line = "a word " * 120 + "ends"
    tab.diagnose_paste(f"{long_line}\n{CUBLAS}")
    assert (tab.text(".quote samp"), tab.run(cut_off)) == (long_line, [])


def test_the_memory_bar_is_to_scale(tab, server):
    tab.open(f"{server}?example=fragmented")
    job, request = (tab.find(f"rect.{part}").rect["width"] for part in ("job", "request"))
    assert request / job == pytest.approx(23.75 / 70.19, abs=0.01)


def test_by_keyboard_alone(tab):
    eventually(lambda: tab.driver.switch_to.active_element == tab.find("#log"))
    tab.press(CUBLAS)
    tab.load_new_page(lambda: tab.press(CONTROL + ENTER))
    for _ in range(10):
        if tab.driver.switch_to.active_element == tab.find(".first-fix button"):
            break
        tab.press(TAB)
    tab.press(ENTER)
    tab.wait_for(".first-fix button", "Copied")


def test_log_text_and_file_names_stay_text(tab, tmp_path):
    payload = "</textarea></pre></mark><script>alert(1)</script><img src=x onerror=alert(1)>"
    tab.choose(*write_files(tmp_path, {"<img src=x>.log": f"{payload}\n" * 9}))
    tab.diagnose_paste(f"{payload}\nValueError: {payload}")
    tab.click(".file:not([open]) > summary")
    tab.click(".fold > summary")
    tab.wait_for(".fold p", payload)
    assert payload in tab.text("mark")
    assert tab.run("return [document.images.length, document.scripts.length]") == [0, 1]
