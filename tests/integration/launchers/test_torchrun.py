"""The recipes of docs/clusters.md, on a real torchrun."""

import re
import subprocess
from pathlib import Path

import pytest

from tests.integration.launchers.recipes import need_namespaces, prepare
from tests.support import clean_env, cli, first_report, need_program

FAILURES = pytest.mark.parametrize(
    ("failure", "expected"), [("exception", "KeyError: 'label'"), ("segfault", "SIGSEGV")]
)


def launch(folder, recipe, failure):
    """Run in a network namespace, since torchrun's store listens on every address."""
    python = Path(need_program("torchrun")).with_name("python")
    need_namespaces("--net")
    script = prepare(folder, f"torchrun, {recipe}", failure, str(python))
    done = subprocess.run(
        ["unshare", "--net", "sh", "-c", f"ip link set lo up && bash {script.name}"],
        cwd=folder,
        env=clean_env(PET_NPROC_PER_NODE="2", GLOO_SOCKET_IFNAME="lo"),
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 1  # torchrun's, whatever the rank's was
    return re.findall(r"(?s)=== logdoctor report: [\w ]+ ===\n(.*?)=== end of", done.stderr)


@FAILURES
def test_a_file_for_each_rank(tmp_path, failure, expected):
    launch(tmp_path, "a file a rank", failure)
    report = first_report(cli("check", "--job", "--format", "json", tmp_path / "logs").stdout)
    first = [*report["unexplained"], *report["findings"]][0]
    assert expected in (first.get("text") or first["title"])
    assert first.get("ranks", [first.get("rank")]) == [1]


@FAILURES
def test_run_around_torchrun(tmp_path, failure, expected):
    (report,) = launch(tmp_path, "whole", failure)
    assert expected in report
    assert "rank 1" in report.splitlines()[0]


@FAILURES
def test_run_around_each_rank(tmp_path, failure, expected):
    first, second = sorted(launch(tmp_path, "each rank", failure))
    assert first.startswith("This is rank 0 of 2.")
    assert second.startswith("This is rank 1 of 2.")
    assert (expected in first, expected in second) == (False, True)
