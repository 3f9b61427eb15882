"""A job that replays a recording on the simulated GPU: `player.py FOLDER`.

It advances with logdoctor's GPU samples, not with the clock, so a busy machine changes nothing.
"""

import ctypes
import fcntl
import json
import os
import subprocess
import sys
import termios
import time
from pathlib import Path

TICK_S = 0.1  # of recorded time between two of logdoctor's samples
CONTEXT_MIB = 300  # the least that a process can hold of the simulated GPU
STDOUT_PREFIXES = ("step ", "length ", "finished on ")  # the recording has both streams in one
TIMEOUT_S = 60


def hold() -> None:
    """Act as one of the job's processes: hold the number of MiB given on each line of stdin."""
    cuda, handle = ctypes.CDLL("libcuda.so.1"), ctypes.c_uint64()
    cuda.cuInit(0)
    cuda.cuDevicePrimaryCtxRetain(ctypes.byref(handle), 0)
    cuda.cuCtxSetCurrent(handle)
    blocks: list[tuple[int, int]] = []
    for line in sys.stdin:
        wanted = max(0, int(line) - CONTEXT_MIB)
        while sum(mib for _, mib in blocks) > wanted:
            cuda.cuMemFree_v2(ctypes.c_uint64(blocks.pop()[0]))
        more = wanted - sum(mib for _, mib in blocks)
        if more and not cuda.cuMemAlloc_v2(ctypes.byref(handle), ctypes.c_uint64(more << 20)):
            blocks.append((handle.value, more))
        print(flush=True)


def resize(holders: dict[int, subprocess.Popen], sizes: list[int]) -> None:
    for number, mib in enumerate(sizes):
        if mib >= CONTEXT_MIB and number not in holders:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            holders[number] = subprocess.Popen([sys.executable, __file__], text=True, **pipes)
        if number in holders and not mib:
            holders.pop(number).communicate()
        elif number in holders:
            print(mib, file=holders[number].stdin, flush=True)
            holders[number].stdout.readline()


def wait_until(condition) -> None:
    deadline = time.monotonic() + TIMEOUT_S
    while not condition():
        if time.monotonic() > deadline:
            sys.exit("player: logdoctor has stopped reading or sampling")
        time.sleep(0.01)


def wait_until_output_is_read() -> None:
    """logdoctor orders lines and samples by the time at which it reads a line from the pipe."""
    empty = bytes(4)
    wait_until(lambda: all(fcntl.ioctl(pipe, termios.FIONREAD, empty) == empty for pipe in (1, 2)))


def wait_for_next_sample() -> None:
    """Wait for two new queries: the first sample is stored by the time that the second starts."""
    queries = Path(os.environ["SIMGPU_NVML_QUERIES"])
    wanted = queries.read_text().count("memory") + 2
    wait_until(lambda: queries.read_text().count("memory") >= wanted)


def play(folder: Path) -> int:
    timeline = json.loads((folder / "timeline.json").read_text())
    name, _, value = os.environ.get("SET_IN_SCRIPT", "").partition("=")
    if name:
        os.environ[name] = value
    lines = (folder / "log.txt").read_bytes().decode().split("\n")
    steps = [(at, sizes) for at, *sizes in timeline["job_mib"]]
    steps += zip(timeline["line_times"], lines, strict=False)
    holders: dict[int, subprocess.Popen] = {}
    wait_for_next_sample()  # of the card before the job
    tick, is_sampled = 0, True
    for at, step in sorted(steps, key=lambda step: step[0]):
        if at // TICK_S > tick and not is_sampled:
            wait_until_output_is_read()
            wait_for_next_sample()
            is_sampled = True
        tick = at // TICK_S
        if isinstance(step, str):
            print(
                step,
                file=sys.stdout if step.startswith(STDOUT_PREFIXES) else sys.stderr,
                flush=True,
            )
        else:
            wait_until_output_is_read()
            resize(holders, step)
        is_sampled = is_sampled and not holders  # an idle card needs no second sample
    return json.loads((folder / "recording.json").read_text())["exit_status"]


if __name__ == "__main__":
    sys.exit(play(Path(sys.argv[1])) if sys.argv[1:] else hold())
