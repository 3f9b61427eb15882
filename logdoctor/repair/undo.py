"""`logdoctor fix --undo`: revert the last cure that was applied in this folder."""

from __future__ import annotations

import contextlib
import os
from pathlib import Path

from logdoctor.live.signals import signals_ignored
from logdoctor.repair.cleanup import open_workspace
from logdoctor.repair.console import Console
from logdoctor.repair.journal import Journal, Record, read_record
from logdoctor.repair.sharing import locked, may_change
from logdoctor.repair.swap import Swap, is_cached_bytecode

MAX_FILES_NAMED = 10


def undo(console: Console) -> int:
    """Return the exit status."""
    was_interrupted = Journal.of_working_folder().has_pending
    with open_workspace(console.say) as workspace:  # which rolls back an interrupted change
        if was_interrupted:
            return 0
        applied = workspace.journal.applied()
        if not applied:
            console.say("No cure has been applied in this folder.")
            return 1
        record = read_record(applied[-1])
        console.say("The last cure applied in this folder:")
        for line in record.summary:
            console.say(f"  {line}")
        if reason := _reason_to_refuse(record, applied[-1]):
            console.say(f"Nothing was undone, because {reason}")
            return 1
        if record.swap and not all(may_change(site, console) for site in _sites(record.swap)):
            console.say("Nothing was undone. Try again when they have ended.")
            return 1
        if not console.confirm("Undo it?"):
            console.say("Nothing was undone." + ("" if console.will_ask else " Add --yes to undo."))
            return 1
        with locked(Path(record.swap.prefix)) if record.swap else contextlib.nullcontext():
            # The user may have gone on working before answering.
            if reason := _reason_to_refuse(record, applied[-1]):
                console.say(f"Nothing was undone, because {reason}")
                return 1
            with signals_ignored():
                messages = workspace.journal.undo(applied[-1])
        console.say("\n".join([*messages, "Undone."]))
        return 0


def _reason_to_refuse(record: Record, folder: Path) -> str | None:
    """Return why undoing would destroy later work, if it would."""
    for index, source in enumerate(record.sources):
        if source.current_digest() not in (source.new_digest, source.old_digest):
            return f"{source.path} has been edited since. The original: {folder / str(index)}"
    swap = record.swap
    if swap is None:
        return None
    if not swap.folder.exists():
        return f"{swap.prefix} has been removed or rebuilt. To forget it, delete {folder}"
    advice = f"To forget it, delete {folder} and {swap.folder}"
    if _have_packages_changed(swap):
        return f"these packages have been changed again since. {advice}"
    if _has_lost_files(swap):
        return f"some of the replaced files are gone from {swap.old_folder}. {advice}"
    if edited := swap.edited_files():
        lines = [f"  {path}" for path in edited[:MAX_FILES_NAMED]]
        if len(edited) > MAX_FILES_NAMED:
            lines.append(f"  and {len(edited) - MAX_FILES_NAMED} more")
        return "\n".join(["these files have been edited since. Move them away to undo:", *lines])
    return None


def _has_lost_files(swap: Swap) -> bool:
    needed = (name for name in swap.outgoing if not is_cached_bytecode(name))
    return not all(os.path.lexists(swap.old_folder / name) for name in needed)


def _sites(swap: Swap) -> set[Path]:
    folders = _metadata_folders([*swap.incoming, *swap.outgoing])
    return {Path(swap.prefix, folder.parent) for folder in folders}


def _have_packages_changed(swap: Swap) -> bool:
    """Return True if a package that the cure installed is gone, or one it removed is back."""
    installed, replaced = _metadata_folders(swap.incoming), _metadata_folders(swap.outgoing)
    expected = {Path(swap.prefix, folder) for folder in installed}
    names = {_package_name(folder) for folder in installed | replaced}
    present = (path for site in _sites(swap) for path in site.glob("*.dist-info"))
    return {path for path in present if _package_name(path) in names} != expected


def _metadata_folders(files: list[str]) -> set[Path]:
    folders = (Path(name).parent for name in files if name.endswith(".dist-info/METADATA"))
    return {folder for folder in folders if folder.parent.name == "site-packages"}


def _package_name(metadata_folder: Path) -> str:
    return metadata_folder.name.partition("-")[0].lower().replace(".", "_")
