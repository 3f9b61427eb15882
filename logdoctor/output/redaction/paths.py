"""Finding the folders in a path that are named after a person or a group.

`/home/A/B` may be user A's project B, or user B of group A. Where nothing settles that, both go.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from typing import Literal

from logdoctor.output.redaction.credentials import Span
from logdoctor.output.redaction.vocabulary import (
    GROUPS,
    STORAGE,
    has_ordinary_word,
    is_made_of,
    is_ordinary,
)

# account: it holds what a home folder holds. name: it is a user or a group. guess: it may be.
Certainty = Literal["account", "name", "guess"]

PATH = re.compile(r"""(?:/[^/\\\s'"`:,;()\[\]{}<>$*|=]+)+""")
NOT_BEFORE_A_ROOT = re.compile(r"[\w.)}/<~]")
HOME_ROOT = re.compile(
    r"(?:\w*[_-]|\w{0,6})homes?\d*|home[a-z]{0,6}\d*|home_\w+|[Uu]sers?\d*|u\d*|people"
)
STORAGE_ROOT = re.compile(
    r".*(?:scratch|gpfs|lustre|data|disk|ssd|hdd|nvme|raid|stor|share|nfs|work(?!space)|proj).*"
    r"|\w*fs\d*"
)
SYSTEM_ROOTS = {
    "usr",
    "opt",
    "etc",
    "lib",
    "lib64",
    "bin",
    "proc",
    "sys",
    "dev",
    "var",
    "root",
    "tmp",
}
LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
IN_A_HOME = re.compile(
    r"\.(?:local|conda|cache|config|pyenv|virtualenvs|vscode.*|cursor.*|lsbatch|netrc|ssh|bashrc)"
    r"|(?:ana|mini)conda\d?|(?:mini|mamba)forge\d?|Desktop|Documents|Downloads|public_html"
)
LOGIN = re.compile(r"[a-z][a-z\d]{1,19}(?:[._-][a-z][a-z\d]{0,15})?(?:\.\d+|@[\w.-]+)?")
FILE = re.compile(
    r".*\.(?:i?py(?:nb)?|sh|log|out|err|txt|json|ya?ml|csv|pth?|pkl|np[yz]|h\d|so|sif|tar|gz|zip"
    r"|bin|ckpt|png|jpg|cc|cpp|cu)\.*"
)
DOMAIN = re.compile(r"[\w-]+(?:\.[\w-]+)*\.(?:edu|com|org|net|gov|local|[a-z]{2})|[A-Z][A-Z-]+")
JOINED_WORDS = re.compile("[_-]")  # below another name, that is far more often a project
MAX_DEPTH = 8  # no site puts its users deeper
MAX_GUESSES = 3


class Owners:
    """What one path shows is used for the others."""

    def __init__(self) -> None:
        self.accounts: set[str] = set()  # users, as opposed to groups
        self._guesses: dict[str, str] = {}  # each with the folder that it lies in

    def study(self, text: str) -> Iterator[str]:
        """Yields the names that are sure enough to be masked outside paths too."""
        for _, folders, owners in _paths(text):
            for position, certainty in owners:
                name = _name(folders[position])
                if certainty == "guess":
                    self._guesses[name] = folders[position - 1]
                elif folders[position - 1] not in self.accounts or certainty == "name":
                    yield name
                if certainty == "account":
                    self.accounts.add(name)

    def within(self, text: str) -> Iterator[Span]:
        for path_start, folders, owners in _paths(text):
            for position, certainty in owners or self._guessed_elsewhere(folders):
                if certainty != "name" and folders[position - 1] in self.accounts:
                    break  # a folder in a user's own
                start = path_start + sum(map(len, folders[:position])) + position + 1
                yield start, start + len(_name(folders[position]))

    def _guessed_elsewhere(self, folders: tuple[str, ...]) -> Iterator[tuple[int, Certainty]]:
        """For a path that has lost its start, as when two ranks write at once."""
        for position, name in enumerate(folders):
            if name in LIBRARY_FOLDERS:
                return
            if name in self._guesses and self._guesses[name] not in self.accounts:
                yield position, "guess"


def _paths(text: str) -> Iterator[tuple[int, tuple[str, ...], list[tuple[int, Certainty]]]]:
    """Where each path starts, its first folders, and which of those are named after someone."""
    for path in PATH.finditer(text):
        before = text[max(0, path.start() - 2) : path.start()]
        is_absolute = before == ":/" or not NOT_BEFORE_A_ROOT.fullmatch(before[-1:])
        folders = tuple(path[0].split("/", MAX_DEPTH + 1)[1 : MAX_DEPTH + 1])
        yield path.start(), folders, _owners(folders, is_absolute)


def _name(folder: str) -> str:
    return re.sub(r"\.\d*$", "", folder)  # a job's id, or a full stop


@functools.lru_cache(maxsize=4096)
def _owners(folders: tuple[str, ...], is_absolute: bool) -> list[tuple[int, Certainty]]:
    home = next((n for n, name in enumerate(folders) if HOME_ROOT.fullmatch(name)), None)
    if LIBRARY_FOLDERS & set(folders[:home]):
        home = None
    is_own_root = is_absolute and folders[0] not in SYSTEM_ROOTS
    found = dict(_below_home(folders, home + 1)) if home is not None else {}
    is_short_root = re.fullmatch("[a-z]{1,2}", folders[0]) and len(folders) > 2
    if not found and is_own_root and (is_short_root or any(map(_is_storage, folders[:2]))):
        found = dict(_below_storage(folders))
    if is_own_root or found:
        first = next((n for n, name in enumerate(folders) if IN_A_HOME.fullmatch(name)), 0) - 1
        is_next = first > 0 and (not found or first - 1 in found)
        if first in found or (is_next and _may_be_login(folders[first])):
            found[first] = "account"
    return sorted(found.items())


def _below_home(folders: tuple[str, ...], start: int) -> Iterator[tuple[int, Certainty]]:
    has_name = False
    for position, name in enumerate(folders[start:], start):
        following = folders[position + 1] if position + 1 < len(folders) else ""
        if name.startswith(".") or FILE.fullmatch(name):
            return
        if not has_name and DOMAIN.fullmatch(name) and not _is_content(following):
            yield position, "guess"
        elif _is_index(name, following) or (following and is_made_of(GROUPS, name)):
            # /home/user1 is an account, and some sites name a home by the user's number.
            if not has_name and re.fullmatch(r"[a-z]+\d+|[1-9]\d{4,}", name):
                yield position, "guess"
                has_name = True
        elif position > start and (is_ordinary(name) or IN_A_HOME.fullmatch(name)):
            return  # /home/user/project
        elif not has_name:
            yield position, "name"
            has_name = True
        elif _may_be_login(name) and not JOINED_WORDS.search(name):
            yield position, "guess"
            if not (following.startswith(name) and following != name):  # /home/iwi5/iwi5123h
                return
        else:
            return


def _below_storage(folders: tuple[str, ...]) -> Iterator[tuple[int, Certainty]]:
    guesses = 0
    for position, name in enumerate(folders[1:], 1):
        if len(name) == 1 or is_made_of(GROUPS | STORAGE, name) or _is_storage_name(name):
            continue
        is_in_scratch = "scratch" in folders[position - 1] and name[0].isalpha()
        if not (_may_be_login(name) or (is_in_scratch and not _is_content(name))):
            return
        if guesses and JOINED_WORDS.search(name):
            return
        yield position, "name" if is_in_scratch and _may_be_login(name) else "guess"
        guesses += 1
        if guesses == MAX_GUESSES:
            return


def _is_index(name: str, following: str) -> bool:
    """A number, initial or hash, as in /home1/01234/NAME, /homes/s/NAME and /zhome/aa/0."""
    is_hash = re.fullmatch("[0-9a-f]{1,2}", name) and re.fullmatch(r"[0-9a-f]|\d+", following)
    return bool(name.isdigit() or is_hash or (len(name) == 1 and following.startswith(name)))


def _is_storage(name: str) -> bool:
    is_generic = is_made_of(STORAGE, name) and not name.startswith("workspace")  # a container's
    return is_generic or bool(STORAGE_ROOT.fullmatch(name))


def _is_storage_name(name: str) -> bool:
    return any(word in name for word in ("scratch", "gpfs", "lustre"))


def _is_content(name: str) -> bool:
    return bool(FILE.fullmatch(name) or IN_A_HOME.fullmatch(name)) or has_ordinary_word(name)


def _may_be_login(name: str) -> bool:
    return bool(LOGIN.fullmatch(name.rstrip("."))) and not _is_content(name)
