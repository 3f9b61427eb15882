"""`POST /api/v1/diagnose` and its OpenAPI description."""

import jsonschema
import pytest

from tests.support import CUBLAS, ROOT, cli, fixture, smi_table
from tests.web.conftest import API, first_finding, post, request
from tests.web.logs import rank_logs, write_files


def test_the_api_returns_the_clis_json(server, tmp_path):
    (tmp_path / "log").write_text(fixture("remat-on-a-t4").read_text())
    expected = cli("check", "--format", "json", "log", cwd=tmp_path).stdout
    assert post(server + API, json={"log": (tmp_path / "log").read_text()}).content == expected


def test_the_api_reads_several_files_as_check_does(server, tmp_path):
    logs = rank_logs()
    write_files(tmp_path, logs)
    answer = post(server + API, json={"files": [{"name": k, "log": v} for k, v in logs.items()]})
    printed = cli("check", "--job", "--format", "json", *logs, cwd=tmp_path).stdout
    assert answer.content == printed
    assert (first_finding(answer)["cause"], first_finding(answer)["rank"]) == ("hardware-fault", 5)


def test_openapi(server):
    described = request("GET", server + "openapi.json").json()
    operation = described["paths"][f"/{API}"]["post"]
    accepts = jsonschema.Draft202012Validator(
        operation["requestBody"]["content"]["application/json"]["schema"]
    ).is_valid
    assert accepts({"log": "x"})
    assert accepts({"files": [{"name": "a", "log": "x"}]})
    assert not accepts({})
    assert not accepts({"files": [{"log": "x"}]})
    assert "schema" in described["components"]["schemas"]["Document"]["properties"]


@pytest.mark.parametrize(
    "gpu",
    [smi_table((3400, 16000)), (ROOT / "tests/data/snapshot-1.json").read_text()],
    ids=["table", "snapshot"],
)
def test_gpu_state_can_be_pasted(server, gpu):
    assert (
        "0.69"
        in first_finding(post(server + API, json={"log": CUBLAS, "gpu": gpu}))["fixes"][0][
            "env"
        ].values()
    )


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"{}",
        b'{"log": 3}',
        b'{"files": []}',
        rb'{"files": [{"name": "a/b", "log": "\u0001\u0002\u0003\u0004"}]}',
        b'{"files": [{"log": "x"}]}',
        b'{"log": "x", "files": [{"name": "a", "log": "x"}]}',
        b'{"files": [{"name": "a", "log": "x"}, {"name": "a", "log": "y"}]}',
        b'{"log": "x", "gpu": "live"}',
        b'{"log": "x", "gpu": "pyproject.toml"}',
    ],
)
def test_a_bad_request_gets_a_message(server, body):
    response = post(server + API, content=body)
    assert (response.status_code, list(response.json())) == (422, ["detail"])
