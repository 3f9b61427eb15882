"""The form, with all that was sent put back in it, and the result as a file."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from fastapi.responses import HTMLResponse

from logdoctor.output.documents import page
from logdoctor.web.errors import LARGEST_JOB, Refusal
from logdoctor.web.form import EXAMPLES, Form, pack
from logdoctor.web.questions import QUESTIONS
from logdoctor.web.submission import Diagnosis, Settings

LARGEST_ECHO = 1_000_000  # bytes; a text box that holds more is slow to open and to type in


class Kept(NamedTuple):
    label: str
    size: int
    value: str


class Box(NamedTuple):
    text: str = ""
    kept: Kept | None = None


def _box(data: bytes, label: str, *, is_hidden: bool) -> Box:
    if data and (is_hidden or len(data) > LARGEST_ECHO):
        return Box(kept=Kept(label, len(data), pack("", data)))
    return Box(data.decode(errors="replace"))


def _result(form: Form, settings: Settings, diagnosis: Diagnosis | None) -> dict[str, object]:
    return {
        "reports": [diagnosis.report] if diagnosis else [],
        "log_view": diagnosis and diagnosis.view,
        "states": diagnosis.states if diagnosis else [],
        "shell": form.shell,
        "is_masked": form.redact or settings.redact,
    }


def form_page(
    form: Form,
    settings: Settings,
    diagnosis: Diagnosis | None = None,
    refusal: Refusal | None = None,
    *,
    is_link_to_result: bool = False,
) -> HTMLResponse:
    # A masked result gets shown to others, so the log as it was typed is kept out of sight.
    is_hidden = diagnosis is not None and (form.redact or settings.redact)
    labels = diagnosis.labels if diagnosis else {}
    # It may also be saved and passed on. Without the script, only a masked copy is safe in it.
    copy = diagnosis.masked_copy if diagnosis else None
    if copy is not None:
        boxes = {each.field: each.data for each in copy}
        files = [each for each in copy if each.field not in ("log", "gpu")]
        form = replace(form, log=boxes.get("log", b""), gpu=boxes.get("gpu", b""), files=files)
    is_example_kept = diagnosis is None or diagnosis.is_of_example
    text = page(
        "form.html",
        has_form=True,
        **_result(form, settings, diagnosis),
        log=_box(form.log, "Your paste", is_hidden=is_hidden),
        gpu=_box(form.gpu, "Your GPU state", is_hidden=is_hidden),
        files=[
            Kept(labels.get(each.name, each.name), len(each.data), pack(each.name, each.data))
            for each in form.files
        ],
        example=form.example if is_example_kept else None,
        examples=EXAMPLES,
        question=QUESTIONS[diagnosis.question] if diagnosis and diagnosis.question else None,
        holds_masked_copy=copy is not None,
        always_masks=settings.redact,
        largest_job=LARGEST_JOB,
        refusal=refusal,
        is_link_to_result=is_link_to_result,
    )
    # Without JavaScript, Back can show a result only from the browser's own cache.
    headers = {"Cache-Control": "private, no-cache"}
    return HTMLResponse(text, refusal.status if refusal else 200, headers)


def download(form: Form, settings: Settings, diagnosis: Diagnosis) -> HTMLResponse:
    result = _result(form, settings, diagnosis)
    name = "logdoctor-masked.html" if result["is_masked"] else "logdoctor.html"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HTMLResponse(page("report.html", has_form=False, **result), headers=headers)
