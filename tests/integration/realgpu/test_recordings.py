"""Jobs that were recorded on a real H100, played on the simulated GPU under `logdoctor run`."""

import json
import sys

import pytest

from tests.support import ROOT, cli, first_report

FOLDER = ROOT / "tests/realgpu"
RECORDINGS = sorted(path.parent for path in FOLDER.glob("recordings/*/recording.json"))
H100 = {
    "gpus": str(81079 + 384),  # the MiB that CUDA saw, and the simulation's own reserve
    "SIMGPU_NAME": "NVIDIA H100 80GB HBM3",
    "SIMGPU_DRIVER_VERSION": "580.178.04",
    "SIMGPU_CUDA_VERSION": "13000",
}
NOTES = ("harmless", "preallocated-pool")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Return a folder with only the metadata of the recording machine's packages."""
    folder = tmp_path_factory.mktemp("site")
    for name, version in json.loads((FOLDER / "packages.json").read_text()).items():
        metadata = folder / f"{name.replace('-', '_')}-{version}.dist-info" / "METADATA"
        metadata.parent.mkdir()
        metadata.write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
    return folder


def score(label: dict, findings: list[dict]) -> dict[str, bool]:
    """Score the findings on each measure that applies to the recording. README.md defines them."""
    if label["cause"] == "none":
        return {"quiet": all(finding["severity"] == "info" for finding in findings)}
    first = next((finding for finding in findings if finding["cause"] not in NOTES), None)
    is_named = first is not None and first["cause"] == label["cause"]
    scored = {"cause": is_named and (first["severity"] == "error") != label["passed"]}
    fix = first["fixes"][0] if first and first["fixes"] else {}
    env = fix.get("env", {})
    if label["cured_by"]:
        scored["offers a variable"] = is_named and bool(env) and env not in label["not_cured_by"]
    elif not label["passed"]:
        scored["honest"] = not env or fix["safety"] != "safe"
    return scored


@pytest.mark.parametrize("recording", RECORDINGS, ids=lambda folder: folder.name)
def test_recording(recording, simulated, site, tmp_path):
    label = json.loads((recording / "recording.json").read_text())
    neighbour = json.loads((recording / "timeline.json").read_text())["neighbour_mib"]
    queries, report = tmp_path / "queries", tmp_path / "report.json"
    queries.touch()
    env = simulated(**H100, tenants={0: neighbour} if neighbour else None)
    env |= {"SIMGPU_NVML_QUERIES": str(queries), "PYTHONPATH": str(site), **label["env"]}
    job = [sys.executable, FOLDER / "player.py", recording]
    # The log's times are old, so without `--gpu live` the GPU state would be ignored.
    done = cli("run", "--gpu", "live", "--report", report, "--", *job, env=env)
    stderr = done.stderr.decode()
    assert done.returncode == label["exit_status"] and "player: " not in stderr, stderr[-2000:]
    scored = score(label, first_report(report.read_bytes())["findings"])
    misses = [measure for measure, is_hit in scored.items() if not is_hit]
    assert not misses, (
        f"labelled {label['cause']}:\n{stderr[stderr.rfind('=== logdoctor report') :]}"
    )
