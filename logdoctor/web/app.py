"""The routes."""

from __future__ import annotations

import contextlib
import importlib.metadata
from collections.abc import AsyncIterator, Awaitable, Callable, Collection

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse, PlainTextResponse
from starlette.requests import ClientDisconnect

from logdoctor.errors import LogdoctorError
from logdoctor.output.documents import content_security_policy
from logdoctor.output.formats import as_json
from logdoctor.report import Document
from logdoctor.web import responses
from logdoctor.web.errors import as_refusal
from logdoctor.web.form import Form, form_from
from logdoctor.web.requests import REQUEST_BODY, Problem, job_from, read_body, read_form
from logdoctor.web.submission import Job, Settings, diagnosis_for_page, report_for_api
from logdoctor.web.uploads import Upload
from logdoctor.web.workers import Workers

API = "/api/v1/diagnose"


def create_app(settings: Settings, allowed_hosts: Collection[str] | None = None) -> FastAPI:
    workers = Workers(settings)

    @contextlib.asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        # So that the first user waits for no imports.
        await workers.run(report_for_api, Job([Upload("log", b"Killed\n")]))
        yield
        workers.close()

    # The stock documentation pages load scripts from other hosts, and telemetry could carry a log.
    app = FastAPI(
        title="logdoctor",
        version=importlib.metadata.version("logdoctor"),
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )

    @app.middleware("http")
    async def guard(request: Request, handle: Callable[[Request], Awaitable[Response]]) -> Response:
        # Another site could point its own name at this address, and read this machine's state.
        if allowed_hosts is not None and _host_name(request) not in allowed_hosts:
            return PlainTextResponse("This server does not answer to that host name.", 400)
        response = await handle(request)
        response.headers["Content-Security-Policy"] = (
            f"{content_security_policy(has_form=True)}; frame-ancestors 'none'"
        )
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "no-referrer"
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    @app.exception_handler(LogdoctorError)
    async def refuse(request: Request, error: LogdoctorError) -> Response:
        refusal = as_refusal(error)
        if request.url.path == API:
            return JSONResponse({"detail": refusal.message}, refusal.status)
        return responses.form_page(Form(), settings, refusal=refusal)

    @app.exception_handler(ClientDisconnect)
    async def let_go(_request: Request, _error: Exception) -> Response:
        return Response(status_code=400)  # a cancelled upload: nobody is left to read this

    async def answer(form: Form) -> Response:
        try:
            diagnosis = await workers.run(diagnosis_for_page, form.job())
        except LogdoctorError as error:  # what was sent stays in the form
            return await run_in_threadpool(
                responses.form_page, form, settings, None, as_refusal(error)
            )
        make = responses.download if form.wants_download else responses.form_page
        return await run_in_threadpool(make, form, settings, diagnosis)

    @app.get("/", include_in_schema=False)
    async def show(request: Request, example: str = "", shell: str = "sh") -> Response:
        form = Form(example=example, shell=shell)
        if form.example:
            return await answer(form)
        return responses.form_page(
            form, settings, is_link_to_result="result" in request.query_params
        )

    @app.post("/", include_in_schema=False)
    async def submit(request: Request) -> Response:
        return await answer(await run_in_threadpool(form_from, await read_form(request)))

    @app.post(
        API,
        response_model=Document,
        responses={413: {"model": Problem, "description": "Over 25 MB"}, 422: {"model": Problem}},
        openapi_extra={"requestBody": REQUEST_BODY},
    )
    async def diagnose(request: Request) -> Response:
        """Diagnose a log or one job's files, as `logdoctor check --job --format json` does."""
        report = await workers.run(report_for_api, job_from(await read_body(request)))
        return Response(as_json([report]), media_type="application/json")

    return app


def _host_name(request: Request) -> str:
    host = request.headers.get("host", "").lower()
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
