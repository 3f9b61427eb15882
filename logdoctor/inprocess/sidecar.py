"""The relay of a script that has called `watch()`. It outlives a crash, and reports it."""

from __future__ import annotations

import contextlib
import functools
import json
import os
import signal
import sys
import termios
import time

from logdoctor.live.cgroup import oom_kill_count, oom_kills_since
from logdoctor.live.channel import Channel
from logdoctor.live.follower import Follower
from logdoctor.live.outlet import Outlet
from logdoctor.live.protocol import Ending
from logdoctor.live.relay import Relay, brief_for
from logdoctor.live.scratch import remove_folder
from logdoctor.live.signals import signals_ignored
from logdoctor.live.standby import Standby
from logdoctor.live.taps import STDERR, Tap, TerminalTap
from logdoctor.options import Options


def main(commands: str, answers: str, job: str, folder: str, described: str) -> None:
    taps = [_tap(*each) for each in json.loads(described)]
    stderr, kills_before = Outlet(STDERR), oom_kill_count()
    sources = [tap.source for tap in taps] or ["stderr"]
    about = {"command": [sys.executable], "job": int(job), "folder": folder or None}
    brief = brief_for(Options(), sources, started=time.time(), **about)
    with signals_ignored(), os.fdopen(int(commands)) as heard:
        relay = Relay(brief, os.environ, stderr, shares_screen=True)
        readers: list[Channel | Follower] = []
        for log, tap in enumerate(taps):
            is_file = tap.writer is None
            readers.append(
                Follower(tap, int(job)) if is_file else Channel(tap, stderr, Standby(tap))
            )
            readers[-1].start(functools.partial(relay.take, log))
        os.write(int(answers), b".")
        farewell = heard.readline()
        for reader in readers:
            reader.note_end()
        for reader in readers:
            reader.drain(give_up=False)
        kills = oom_kills_since(kills_before)
        status = json.loads(farewell) if farewell else -signal.SIGKILL if kills else None
        relay.conclude(Ending(exit_status=status, oom_kills=kills))
        stderr.flush(give_up=True)
        remove_folder(folder)
        with contextlib.suppress(OSError):
            os.write(int(answers), b".")


def _tap(streams: list[int], reader: int, writer: int | None) -> Tap:
    if writer is None:
        return Tap(tuple(streams), reader)
    tap = Tap(tuple(streams), reader, writer)
    if os.isatty(writer):
        tap = TerminalTap(tap.streams, reader, writer, termios.tcgetattr(writer))
    os.close(writer)
    return tap
