"""The JSON body of `POST /api/v1/diagnose`: its schema, and the job that it describes."""

from __future__ import annotations

from typing import Any

from pydantic import BaseModel, Field, ValidationError

from logdoctor.phrases import printable
from logdoctor.sources import PASTED
from logdoctor.web.errors import RequestError
from logdoctor.web.machine_state import GPU_STATE_NAME
from logdoctor.web.submission import Job
from logdoctor.web.uploads import Upload

INVALID_BODY = (
    'The body must be JSON, either {"log": "..."} or {"files": [{"name": "...", "log": "..."}]}.'
)


class NamedLog(BaseModel):
    name: str = Field(min_length=1, description="The log's path, which may give its rank and host.")
    log: str = Field(description="The text of the log.")


class DiagnoseRequest(BaseModel):
    log: str | None = Field(None, description="The text of the log.")
    files: list[NamedLog] = Field([], description="In place of `log`: the logs of one job.")
    gpu: str = Field("", description="The text of a snapshot, or of nvidia-smi's output.")
    redact: bool = Field(False, description="Mask tokens, user names, hosts and addresses.")


class Problem(BaseModel):
    detail: str


def openapi_request_body() -> dict[str, Any]:
    """Describe the body for OpenAPI. FastAPI cannot, because the route reads the body itself."""
    schema = DiagnoseRequest.model_json_schema()
    # Inlined, because a reference would be resolved from the root of the OpenAPI document.
    schema["properties"]["files"]["items"] = schema.pop("$defs")["NamedLog"]
    schema["oneOf"] = [{"required": ["log"]}, {"required": ["files"]}]
    return {"required": True, "content": {"application/json": {"schema": schema}}}


def parse_job(body: bytes) -> Job:
    try:
        request = DiagnoseRequest.model_validate_json(body)
    except ValidationError as error:
        raise RequestError(INVALID_BODY) from error
    if request.log is not None and not request.files:
        files = [Upload(PASTED, request.log.encode(), "log")]
    elif request.log is None and request.files:
        files = [Upload(printable(file.name), file.log.encode()) for file in request.files]
    else:
        raise RequestError(INVALID_BODY)
    if len({file.name for file in files}) < len(files):
        raise RequestError("Two files have the same name. Add each file's folder to its name.")
    if request.gpu.strip():
        files.append(Upload(GPU_STATE_NAME, request.gpu.encode(), "gpu"))
    return Job(files, request.redact)
