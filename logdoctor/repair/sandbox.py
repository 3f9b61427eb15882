"""A throwaway environment: the changed packages, and a link to every other file of the real one.

The links are made last, so no installer can write through them. They are made for files and not for
folders, because a native library finds its neighbours by a path relative to its own folder.
Small data files are copied, since a job that rewrites one would write through a link.
"""

from __future__ import annotations

import contextlib
import os
import re
import shlex
import shutil
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from logdoctor.environment.packages import installed_packages
from logdoctor.repair.change import CannotTry, Change
from logdoctor.repair.environment import Environment
from logdoctor.repair.installer import Installer
from logdoctor.repair.swap import FOLDER_NAME, files_under

NOT_LINKED = (FOLDER_NAME, "conda-meta", "envs", "pkgs")
DATA_FOLDERS = ("etc", "share", "var")
CODE_SUFFIXES = {".py", ".pyc", ".pyi", ".so", ".dylib", ".a", ".h", ".hpp", ".cuh"}
MAX_COPIED_BYTES = 1 << 20
# The form that installers use for an interpreter whose path cannot go after `#!`.
SCRIPT_HEADER = "#!/bin/sh\n'''exec' {} \"$0\" \"$@\"\n' '''\n"
MAX_HEADER_BYTES = 1024
PLAIN_PATH = re.compile(r"[\w./@+-]+", re.ASCII)  # needs no quoting in a flag or in source code


class Sandbox:
    def __init__(self, real: Environment, installer: Installer, folder: Path) -> None:
        self._real = real
        self._installer = installer
        self._root = folder.resolve() / "env"
        self._python = self._root / "bin/python"
        self._use_marker = self._root / "was-used"
        self._built_for: Change | None = None

    def build(self, change: Change) -> None:
        wanted = Change(packages=change.packages, torch_backend=change.torch_backend)
        if wanted != self._built_for:
            self._built_for = None
            shutil.rmtree(self._root, ignore_errors=True)
            self._installer.create_venv(self._root)
            self._installer.install(change, self._root)
            self._real.remember_requirements(installed_packages(str(self._python), os.environ))
            self._link_the_rest(self._real.files_of(change.packages))
            self._built_for = wanted
        self._use_marker.unlink(missing_ok=True)

    def was_used(self, interpreter: str | None) -> bool:
        """Return False if the job chose another Python, as a script that activates one does."""
        is_other = interpreter and not Path(interpreter).is_relative_to(self._root)
        return self._use_marker.exists() and not is_other

    def command(self, words: Sequence[str]) -> list[str]:
        """Return the command with the real environment's programs replaced."""
        return [self._program(word) for word in words]

    def variables(self, env: Mapping[str, str]) -> dict[str, str]:
        changed = {"PATH": f"{self._root / 'bin'}{os.pathsep}{env.get('PATH', os.defpath)}"}
        if "VIRTUAL_ENV" in env:
            changed["VIRTUAL_ENV"] = str(self._root)
        for name in env.keys() & {"LD_LIBRARY_PATH", "PYTHONPATH"}:
            changed[name] = env[name].replace(str(self._real.site), str(self._site))
        return {**env, **changed}

    def with_real_paths(self, change: Change) -> Change:
        """Return the change with its paths moved from here to the real environment.

        A fix for a trial's error may name a folder here, which is deleted when `fix` ends.
        """
        root, prefix = os.fsencode(self._root), os.fsencode(self._real.prefix)
        sources = {
            path: (old, new.replace(root, prefix)) for path, (old, new) in change.sources.items()
        }
        return replace(
            change,
            env=self.with_real_values(change.env),
            sources=sources,
            edits=tuple(
                edit.model_copy(update={"new": self._real_text(edit.new)}) for edit in change.edits
            ),
            edit_commands=tuple(map(self._real_text, change.edit_commands)),
            reasons=tuple(map(self._real_text, change.reasons)),
        )

    def with_real_values(self, env: Mapping[str, str | None]) -> dict[str, str | None]:
        return {name: value and self._real_text(value) for name, value in env.items()}

    def check_paths_can_move(self, change: Change) -> None:
        """Raise `CannotTry` if the change might work here, and not after `with_real_paths`."""
        prefix = str(self._real.prefix)
        if not PLAIN_PATH.fullmatch(prefix) and self.with_real_paths(change) != change:
            raise CannotTry(f"it needs the path {prefix}, which has special characters")

    def _real_text(self, text: str) -> str:
        return text.replace(str(self._root), str(self._real.prefix))

    @property
    def _site(self) -> Path:
        return next(self._root.glob("lib/*/site-packages"))

    def _program(self, word: str) -> str:
        folder, _, name = word.rpartition("/")
        if folder and os.path.realpath(folder) == str(self._real.prefix / "bin"):
            return str(self._root / "bin" / name)
        return word

    def _link_the_rest(self, replaced: Collection[str]) -> None:
        real, site = self._real, self._site
        relative_site = real.site.relative_to(real.prefix)
        for name in files_under(real.site):
            if f"{relative_site}/{name}" not in replaced:
                _copy_or_link(real.site / name, site / name)
        for folder in DATA_FOLDERS:
            for name in files_under(real.prefix / folder):
                if f"{folder}/{name}" not in replaced:
                    _copy_or_link(real.prefix / folder / name, self._root / folder / name)
        for program in (real.prefix / "bin").iterdir():
            if f"bin/{program.name}" not in replaced:
                self._add_program(program)
        # conda's packages load libraries and data from the rest of the prefix.
        for path in (*real.prefix.iterdir(), *(real.prefix / "lib").iterdir()):
            relative = path.relative_to(real.prefix)
            if path.name not in NOT_LINKED and str(relative) not in DATA_FOLDERS:
                _link(path, self._root / relative)
        (site / "logdoctor-trial.pth").write_text(self._start_up_lines(site), encoding="utf-8")

    def _add_program(self, program: Path) -> None:
        target = self._root / "bin" / program.name
        if os.path.lexists(target) or not _is_python_script(program):
            _link(program, target)
            return
        header = SCRIPT_HEADER.format(shlex.quote(str(self._python)))
        target.write_bytes(os.fsencode(header) + program.read_bytes().partition(b"\n")[2])
        target.chmod(0o700)

    def _start_up_lines(self, site: Path) -> str:
        """Mark the environment as used, and add the real one's other site folders in order."""
        lines, is_before = [f"import os; open({str(self._use_marker)!a}, 'w').close()"], True
        for other in self._real.sites:
            if other == self._real.site:
                is_before = False
                continue
            if is_before:
                position = f"sys.path.index({str(site)!a})"
                lines.append(f"import sys; sys.path.insert({position}, {str(other)!a})")
            lines.append(f"import site; site.addsitedir({str(other)!a})")
        return "\n".join(lines) + "\n"


def _copy_or_link(source: Path, target: Path) -> None:
    if CODE_SUFFIXES.isdisjoint(source.suffixes) and _is_small_file(source):
        # As with a link, a file of the new packages stays.
        with contextlib.suppress(FileExistsError, NotADirectoryError):
            target.parent.mkdir(parents=True, exist_ok=True)
            if not os.path.lexists(target):
                shutil.copy2(source, target)
    else:
        _link(source, target)


def _is_small_file(path: Path) -> bool:
    return os.access(path, os.R_OK) and path.is_file() and path.stat().st_size <= MAX_COPIED_BYTES


def _link(source: Path, link: Path) -> None:
    """Leave a file of the new packages as it is."""
    try:
        link.symlink_to(source)
    except FileNotFoundError:
        link.parent.mkdir(parents=True)
        link.symlink_to(source)
    except (FileExistsError, NotADirectoryError):
        pass


def _is_python_script(path: Path) -> bool:
    if not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        first, second = file.readline(MAX_HEADER_BYTES), file.readline(MAX_HEADER_BYTES)
    return first.startswith(b"#!") and (b"python" in first or second.startswith(b"'''exec' "))
