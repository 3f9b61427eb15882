"""A secret or a name stays masked wherever a length limit cuts it. Every log here is written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import logdoctor
from logdoctor.engine.summary import MAX_QUOTE_LENGTH
from logdoctor.input.cleaning import MAX_LINE_BYTES
from logdoctor.output.redaction.redactor import Redactor
from logdoctor.parsing import extraction, losses, tracebacks
from tests.output.redaction.private_texts import PRIVATE_TEXTS, RANDOM, leaked_part, words

TRACEBACK = 'Traceback (most recent call last):\n  File "train.py", line 3, in <module>\n'
OPENING = "starting job\nloading data\n"
FINITE_LOSSES = "".join(f"step {step} loss 2.{step}\n" for step in range(9))
FATAL = "F0301 10:00:00.000001     100 a.cc:1] "
NO_GPU = "RuntimeError: No CUDA GPUs are available "
# The text before a quote, the quote's start, the text after it, and the length at which it is cut.
QUOTES = {
    "evidence": ("", NO_GPU, "", extraction.MAX_TEXT_LENGTH),
    "earlier run": (OPENING + TRACEBACK, "KeyError: ", OPENING + FINITE_LOSSES, MAX_QUOTE_LENGTH),
    "fatal line": (FATAL, "it broke ", "", extraction.MAX_TEXT_LENGTH),
    "last error": ("", "Error: it broke ", "", extraction.MAX_TEXT_LENGTH),
    "exception": (TRACEBACK, "KeyError: ", "", tracebacks.MAX_LINE_LENGTH),
    "second line": (f"{TRACEBACK}KeyError: a\n  ", "b ", "", tracebacks.MAX_LINE_LENGTH),
    "source line": (f"{TRACEBACK}    ", "run ", "KeyError: 3\n", tracebacks.MAX_LINE_LENGTH),
    "loss": (FINITE_LOSSES, "step 9 loss nan ", "step 10 loss nan\n" * 30, losses.MAX_TEXT_LENGTH),
    "field": (f"{FATAL}Unknown flags in XLA_FLAGS: ", "--a ", "", extraction.MAX_FIELD_LENGTH),
}


@pytest.mark.parametrize("quote", QUOTES)
@settings(max_examples=40)
@given(data=st.data())
def test_no_part_of_a_secret_is_left_where_a_quote_is_cut(quote, data):
    above, start, below, limit = QUOTES[quote]
    text, private = data.draw(st.sampled_from(PRIVATE_TEXTS))
    chars_before_cut = data.draw(st.integers(0, len(text)))
    padding = words(limit - len(start) - chars_before_cut)
    log = f"{above}{start}{padding}{text} {words(60)}\n{below}"
    report = logdoctor.diagnose(log, redact=True).model_dump_json()
    assert "pad pad" in report
    assert leaked_part(private, report) is None


def test_a_cut_quote_keeps_its_start_and_says_that_it_is_cut():
    (finding,) = logdoctor.diagnose(NO_GPU + words(500), redact=True).findings
    assert finding.evidence[0].text.startswith(NO_GPU + words(300).strip())
    assert finding.evidence[0].text.endswith(" …")


def test_a_short_message_with_its_own_ellipsis_is_left_alone():
    report = logdoctor.diagnose(f"{TRACEBACK}KeyError: still loading…\n", redact=True)
    assert report.unexplained[0].text == "KeyError: still loading…"


@pytest.mark.parametrize("repeats", [1, 6, 60], ids=["short", "long", "cut"])
def test_a_token_of_any_length_is_masked_in_advice(repeats):
    token = f"eyJ{RANDOM * repeats}"
    log = f"{FATAL}Unknown flags in XLA_FLAGS: --token={token}\n"
    assert leaked_part(token, logdoctor.diagnose(log, redact=True).model_dump_json()) is None


@pytest.mark.parametrize("message", [NO_GPU, "KeyError: "])
@pytest.mark.parametrize("chars_above", [3, 8, 12, 20, 28])
def test_a_token_that_a_terminal_wrapped_is_masked(message, chars_above):
    token = f"hf_{RANDOM[:34]}"
    line = message + words(80 - len(message) - chars_above) + token
    report = logdoctor.diagnose(f"{TRACEBACK}{line[:80]}\n{line[80:]}\n", redact=True)
    assert leaked_part(token, report.model_dump_json()) is None


@pytest.mark.parametrize(
    "below", ["RuntimeError: a", "2026-03-01T10:00:00 a", "XlaRuntimeError: a", "PYTHONPATH=a"]
)
def test_the_line_below_a_whole_token_is_left_alone(below):
    lines = [f"{words(40)}token={RANDOM}", below]
    assert Redactor(lines, []).mask_text(below) == below


@pytest.mark.parametrize("code", ["$(…)", "+cuda…"])
def test_advice_keeps_its_own_ellipsis(code):
    advice = {"explanation": f"{words(200)}`{code}`"}
    assert Redactor([], [], advice_words={"cuda"}).mask_data(advice) == advice


@pytest.mark.parametrize(("text", "private"), [pair for pair in PRIVATE_TEXTS if " " in pair[0]])
def test_a_long_line_may_be_split_between_a_label_and_its_value(text, private):
    for space in (index for index, character in enumerate(text) if character == " "):
        log = f"{words(MAX_LINE_BYTES - space - 1)}{text} then {NO_GPU}\n"
        report = logdoctor.diagnose(log, redact=True)
        assert report.findings
        assert leaked_part(private, report.model_dump_json()) is None


def test_a_loss_may_be_on_a_piece_that_begins_with_a_secret():
    line = f"{words(MAX_LINE_BYTES - 8)}--token zqxwjkvbqz step 9 loss nan\n"
    later = "".join(f"step {step} loss nan\n" for step in range(10, 40))
    report = logdoctor.diagnose(FINITE_LOSSES + line + later, redact=True)
    assert report.findings[0].evidence[0].text == "… 9 loss nan"
