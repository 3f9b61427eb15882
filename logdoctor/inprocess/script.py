"""`logdoctor.watch()`: do what `logdoctor run` does, but start it from inside the job.

This module starts a helper process and the probe. The helper runs `sidecar`, which does the rest.
"""

from __future__ import annotations

import atexit
import os
import sys

from logdoctor.inprocess.exit_status import ExitStatusTracker
from logdoctor.probe import assignments
from logdoctor.probe.journal import Journal, open_folder, remove_folder

if os.name == "posix":  # on Windows these cannot be imported, and `watch()` only prints a message
    from logdoctor.inprocess.helper import Helper
    from logdoctor.probe import hooks

SIDECAR_MODULE = "logdoctor.inprocess.sidecar"
# The requests that the sidecar answers. The last two carry the exit status, if it is known.
HELLO = "hello"
CALLED_EXIT = "called-exit"  # the script ended by calling `sys.exit()`
ENDED = "ended"  # it ended in any other way
REQUEST_TIMEOUT_S = 10.0
REPORT_TIMEOUT_S = 20.0

_is_watching = False


def watch() -> None:
    """Watch this process from now on. If it fails, a report follows on stderr.

    Call this before importing the framework. In IPython it is the same as `%load_ext logdoctor`.
    If logdoctor is already watching, or cannot start, the job runs unchanged.
    """
    global _is_watching
    ipython = sys.modules.get("IPython")
    if shell := ipython and ipython.get_ipython():
        shell.extension_manager.load_extension("logdoctor")
    elif not (_is_watching or "_logdoctor_probe" in sys.modules):
        _is_watching = True
        try:
            _start_watching()
        except OSError as error:
            print(f"logdoctor: not watching: {error}", file=sys.stderr)


def _start_watching() -> None:
    if os.name != "posix":
        raise OSError("`watch()` needs Linux or macOS")
    _flush_streams()
    new_folder = open_folder(dict(os.environ), wants_stacks=False)
    if new_folder is None:
        raise OSError("no temporary folder is writable")
    try:
        reply = Helper.start(SIDECAR_MODULE, [new_folder]).request(HELLO, REQUEST_TIMEOUT_S)
        if reply is None:
            raise OSError("the helper process did not answer")
    except OSError:
        remove_folder(new_folder)
        raise
    # If another logdoctor is already watching, these are its folder and address, or empty.
    folder, address = reply.split("\0")
    if folder:
        hooks.install(folder)
        _record_earlier_assignments(Journal(folder))
    if address:
        helper = Helper(address)
        helper.redirect_streams(REQUEST_TIMEOUT_S)
        atexit.register(_report_at_exit, helper, ExitStatusTracker(), os.getpid())


def _record_earlier_assignments(journal: Journal) -> None:
    """Record the variables that the program set before `watch()`.

    Their source lines are unknown, but they too would override a fix that is made in the shell.
    """
    try:
        with open("/proc/self/environ", "rb") as file:
            inherited = os.fsdecode(file.read()).split("\0")
    except OSError:
        return
    for name, value in assignments.watched_variables().items():
        if f"{name}={value}" not in inherited:
            journal.record("setting", name=name, value=value, imported=[], started=[], script=None)


def _report_at_exit(helper: Helper, tracker: ExitStatusTracker, pid: int) -> None:
    """Send the exit status to the sidecar, and wait until it has printed any report."""
    status = tracker.finish()
    if os.getpid() != pid:  # a forked child
        return
    _flush_streams()
    try:
        helper.restore_streams(REQUEST_TIMEOUT_S)
        command = ENDED if tracker.sys_exit_status is None else CALLED_EXIT
        helper.request(command if status is None else f"{command} {status}", REPORT_TIMEOUT_S)
    except KeyboardInterrupt:
        pass


def _flush_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except (AttributeError, OSError, ValueError):
            pass
