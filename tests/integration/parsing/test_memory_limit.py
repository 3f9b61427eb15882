"""A scan takes bounded memory, whatever its input."""

import gzip
import subprocess
import sys

import pytest

from tests.support import CUBLAS


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.parametrize(
    "unit",
    [b"x" * (1 << 20), b"\0" * (1 << 20), b"\r 5%|#| 1/9 [00:01]" * 55000],
    ids=["no newline", "NUL", "bars"],
)
def test_memory_is_bounded_for_a_decompression_bomb(unit, tmp_path):
    bomb = tmp_path / "bomb"
    bomb.write_bytes(gzip.compress(unit) * 400 + gzip.compress(b"\n" + CUBLAS.encode()))
    script = f"""
import logdoctor, pathlib
assert logdoctor.diagnose(pathlib.Path({str(bomb)!r})).root_cause.cause == "no-headroom"
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])"""
    assert int(subprocess.check_output([sys.executable, "-c", script])) < 150_000
