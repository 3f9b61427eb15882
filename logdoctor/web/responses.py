"""Render the server's two HTML responses: the form page, and a result to download."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from fastapi.responses import HTMLResponse

from logdoctor.output.documents import HtmlPage
from logdoctor.web.errors import MAX_JOB_BYTES, RequestError
from logdoctor.web.form import EXAMPLES, Form, pack
from logdoctor.web.questions import QUESTIONS
from logdoctor.web.submission import Diagnosis, Settings
from logdoctor.web.uploads import Upload

TEMPLATES = Path(__file__).with_name("templates")
RESULT_PAGE = HtmlPage(TEMPLATES / "result.html")
FORM_PAGE = HtmlPage(
    TEMPLATES / "form.html", ("form.css", "history.js", "files.js", "form.js"), uses_server=True
)
MAX_TEXT_BOX_BYTES = 1_000_000  # a text box that holds more is slow to open and to type in


@dataclass(frozen=True)
class KeptFile:
    """A checkbox whose value carries a packed file to the next request."""

    label: str
    size: int
    value: str


@dataclass(frozen=True)
class TextBox:
    """A text box's contents: shown in the box, or kept in a checkbox below it."""

    text: str = ""
    kept: KeptFile | None = None


def form_page(
    form: Form,
    settings: Settings,
    diagnosis: Diagnosis | None = None,
    error: RequestError | None = None,
    *,
    is_link_to_result: bool = False,
) -> HTMLResponse:
    """Render the form with all that the user sent still in it, and the result or the error."""
    # A masked result is shown to other people, so the text boxes must not show the original.
    hide_text = diagnosis is not None and (form.redact or settings.redact)
    # The page may also be saved and shared. Without JavaScript, it can hold only a masked copy.
    masked_copy = diagnosis.masked_copy if diagnosis else None
    if masked_copy is not None:
        form = _with_contents(form, masked_copy)
    labels = diagnosis.labels if diagnosis else {}
    html = FORM_PAGE.render(
        **_result_context(form, settings, diagnosis),
        log=_text_box(form.log, "Your paste", hide_text=hide_text),
        gpu=_text_box(form.gpu, "Your GPU state", hide_text=hide_text),
        files=[
            KeptFile(labels.get(file.name, file.name), len(file.data), pack(file.name, file.data))
            for file in form.files
        ],
        example=form.example if diagnosis is None or diagnosis.used_example else None,
        examples=EXAMPLES,
        question=QUESTIONS[diagnosis.question] if diagnosis and diagnosis.question else None,
        holds_masked_copy=masked_copy is not None,
        always_redacts=settings.redact,
        max_job_bytes=MAX_JOB_BYTES,
        error=error,
        is_link_to_result=is_link_to_result,
    )
    # Without JavaScript, Back can show a result only from the browser's own cache.
    headers = {"Cache-Control": "private, no-cache"}
    return HTMLResponse(html, error.status if error else 200, headers)


def download(form: Form, settings: Settings, diagnosis: Diagnosis) -> HTMLResponse:
    """Render the result and the log view as one file, without the form."""
    context = _result_context(form, settings, diagnosis)
    name = "logdoctor-masked.html" if context["redact"] else "logdoctor.html"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HTMLResponse(RESULT_PAGE.render(**context), headers=headers)


def _result_context(
    form: Form, settings: Settings, diagnosis: Diagnosis | None
) -> dict[str, object]:
    return {
        "reports": [diagnosis.report] if diagnosis else [],
        "log_view": diagnosis.view if diagnosis else None,
        "state_names": diagnosis.state_names if diagnosis else [],
        "shell": form.shell,
        "redact": form.redact or settings.redact,
    }


def _with_contents(form: Form, uploads: list[Upload]) -> Form:
    """Return the form with its text and files replaced, each upload in its original field."""
    by_field = {upload.field: upload.data for upload in uploads}
    files = [upload for upload in uploads if upload.field not in ("log", "gpu")]
    return replace(form, log=by_field.get("log", b""), gpu=by_field.get("gpu", b""), files=files)


def _text_box(data: bytes, label: str, *, hide_text: bool) -> TextBox:
    if data and (hide_text or len(data) > MAX_TEXT_BOX_BYTES):
        return TextBox(kept=KeptFile(label, len(data), pack("", data)))
    return TextBox(data.decode(errors="replace"))
