"""The FastAPI application: its routes, security headers and error handlers."""

from __future__ import annotations

import contextlib
import functools
import importlib.metadata
from collections.abc import AsyncIterator, Awaitable, Callable, Collection

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse, PlainTextResponse
from starlette.requests import ClientDisconnect

from logdoctor.errors import LogdoctorError
from logdoctor.output.formats import as_json
from logdoctor.report import Document
from logdoctor.web import responses
from logdoctor.web.api_body import Problem, openapi_request_body, parse_job
from logdoctor.web.catalogue import entry_page, search_page
from logdoctor.web.errors import RequestError, as_request_error
from logdoctor.web.form import Form, parse_form, parse_query
from logdoctor.web.requests import read_body, read_form
from logdoctor.web.submission import Job, Page, Settings, diagnose_for_api, diagnose_for_page
from logdoctor.web.uploads import Upload
from logdoctor.web.workers import Workers

API_PATH = "/api/v1/diagnose"


def create_app(settings: Settings, allowed_hosts: Collection[str] | None = None) -> FastAPI:
    """Create the app. If `allowed_hosts` is given, reject requests for any other host name."""
    workers = Workers(settings)

    @contextlib.asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        # Warm up a worker, so that the first user does not wait for its imports.
        await workers.run(diagnose_for_api, Job([Upload("log", b"Killed\n")]))
        yield
        workers.close()

    # FastAPI's docs pages load scripts from other hosts, and its telemetry could leak a log.
    app = FastAPI(
        title="logdoctor",
        version=importlib.metadata.version("logdoctor"),
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )

    @app.middleware("http")
    async def check_host_and_add_headers(
        request: Request, call_next: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        # Block DNS rebinding, by which another site could read this machine's state.
        if allowed_hosts is not None and _host_name(request) not in allowed_hosts:
            return PlainTextResponse("This server does not answer to that host name.", 400)
        response = await call_next(request)
        policy = responses.policy_header(responses.FORM_PAGE)
        response.headers.setdefault("Content-Security-Policy", policy)
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "no-referrer"
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    @app.exception_handler(LogdoctorError)
    async def handle_error(request: Request, cause: LogdoctorError) -> Response:
        error = as_request_error(cause)
        if request.url.path == API_PATH:
            return JSONResponse({"detail": error.message}, error.status)
        return responses.form_page(Form(Job([])), settings, Page(errors=[error]), is_unread=True)

    @app.exception_handler(ClientDisconnect)
    async def handle_disconnect(_request: Request, _error: Exception) -> Response:
        return Response(status_code=400)  # the upload was cancelled, so nobody reads this

    async def build_page(job: Job, errors: list[RequestError]) -> Page:
        return await workers.run(functools.partial(diagnose_for_page, errors=errors), job)

    async def respond_to(form: Form) -> Response:
        try:
            page = await build_page(form.job, form.errors)
        except LogdoctorError as error:  # the job is over a limit, so undo the change
            page = await build_page(form.without_changes(), [as_request_error(error), *form.errors])
        if form.wants_download and page.result:
            return await run_in_threadpool(responses.download, form, settings, page.result)
        return await run_in_threadpool(responses.form_page, form, settings, page)

    @app.get("/", include_in_schema=False)
    async def show_form(request: Request) -> Response:
        form = parse_query(request.query_params)
        if form.job.inputs:
            return await respond_to(form)
        is_link_to_result = "result" in request.query_params
        return responses.form_page(form, settings, Page(), is_link_to_result=is_link_to_result)

    @app.post("/", include_in_schema=False)
    async def submit_form(request: Request) -> Response:
        return await respond_to(await run_in_threadpool(parse_form, await read_form(request)))

    @app.get("/catalogue", include_in_schema=False)
    async def search_catalogue(q: str = "") -> Response:
        return responses.catalogue(await workers.run(search_page, q))

    @app.get("/catalogue/{name}", include_in_schema=False)
    async def show_entry(name: str) -> Response:
        page = await workers.run(entry_page, name)
        return responses.catalogue(page, 200 if page.cause or page.entry else 404)

    @app.post(
        API_PATH,
        response_model=Document,
        responses={413: {"model": Problem, "description": "Over 25 MB"}, 422: {"model": Problem}},
        openapi_extra={"requestBody": openapi_request_body()},
    )
    async def diagnose(request: Request) -> Response:
        """Diagnose a log or one job's files, as `logdoctor check --job --format json` does."""
        report = await workers.run(diagnose_for_api, parse_job(await read_body(request)))
        return Response(as_json([report]), media_type="application/json")

    return app


def _host_name(request: Request) -> str:
    """Return the Host header without its port, and without the brackets of an IPv6 address."""
    host = request.headers.get("host", "").lower()
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
