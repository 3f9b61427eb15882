"""Apply a proven cure to the real environment and source, completely or not at all."""

from __future__ import annotations

import os
import time
from pathlib import Path

from logdoctor.environment.packages import installed_packages
from logdoctor.errors import LogdoctorError
from logdoctor.live.signals import signals_ignored
from logdoctor.repair.change import Change
from logdoctor.repair.environment import Environment
from logdoctor.repair.sharing import locked
from logdoctor.repair.swap import Swap
from logdoctor.repair.trials import PackageTools, Trials


def apply_cure(trials: Trials, change: Change) -> None:
    """After an exception, the workspace rolls back whatever has been done."""
    journal = trials.workspace.journal
    summary = Change(packages=change.packages, sources=change.sources).describe(trials.installed)
    journal.record_and_edit(change.sources, summary)
    if change.packages:
        environment = trials.tools().environment
        with locked(environment.prefix):
            swap = Swap(str(environment.prefix), str(time.time_ns()), [], [])
            journal.add_swap(swap)
            _stage(trials.tools(), change, swap.new_folder)
            _require_unchanged(environment)
            swap = swap.with_files(environment.files_of(change.packages))
            journal.add_swap(swap)
            swap.apply()
    with signals_ignored():
        journal.commit()


def _stage(tools: PackageTools, change: Change, folder: Path) -> None:
    """Install the new packages into a folder, with the paths that they will have in the prefix."""
    (folder / "lib").mkdir(parents=True)
    # Red Hat's and SUSE's Pythons put compiled packages in lib64, which in a venv links to lib.
    # Without the same link here, the swap would have one file under two names.
    prefix, lib64 = tools.environment.prefix, folder / "lib64"
    has_link = (prefix / "lib64").resolve() == prefix / "lib"
    if has_link:
        lib64.symlink_to("lib")
    tools.installer.stage(change, folder)
    if has_link:
        lib64.unlink()


def _require_unchanged(environment: Environment) -> None:
    installed = installed_packages(environment.python, os.environ)
    if {name: package.version for name, package in installed.items()} != environment.versions:
        raise LogdoctorError(f"the packages in {environment.prefix} have changed since the trials")
