"""Find the folders in a path that are named after a user or a group.

`/home/A/B` may be user A's project B, or user B of group A. If no other text shows which, both
names are masked.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from typing import Literal

from logdoctor.output.redaction.credentials import Span
from logdoctor.output.redaction.vocabulary import (
    GROUP_WORDS,
    STORAGE_WORDS,
    has_common_word,
    is_common,
    is_made_of,
)

# What is known about a folder's name:
#   user:  it is a user's, because the folder holds `.cache`, `miniconda3` or the like.
#   owner: it is a user's or a group's.
#   guess: it may be either, or a project's.
Kind = Literal["user", "owner", "guess"]
NamedFolder = tuple[int, Kind]  # the folder's index in its path

PATH = re.compile(r"""(?:/[^/\\\s'"`:,;()\[\]{}<>$*|=]+)+""")
RELATIVE_PATH_PREFIX = re.compile(r"[\w.)}/<~]")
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
HOME_CONTENT = re.compile(
    r"\.(?:local|conda|cache|config|pyenv|virtualenvs|vscode.*|cursor.*|lsbatch|netrc|ssh|bashrc)"
    r"|(?:ana|mini)conda\d?|(?:mini|mamba)forge\d?|Desktop|Documents|Downloads|public_html"
)
LOGIN = re.compile(r"[a-z][a-z\d]{1,19}(?:[._-][a-z][a-z\d]{0,15})?(?:\.\d+|@[\w.-]+)?")
FILE = re.compile(
    r".*\.(?:i?py(?:nb)?|sh|log|out|err|txt|json|ya?ml|csv|pth?|pkl|np[yz]|h\d|so|sif|tar|gz|zip"
    r"|bin|ckpt|png|jpg|cc|cpp|cu)\.*"
)
DOMAIN = re.compile(r"[\w-]+(?:\.[\w-]+)*\.(?:edu|com|org|net|gov|local|[a-z]{2})|[A-Z][A-Z-]+")
JOINED_WORDS = re.compile("[_-]")  # below another name, `a_b` is far more often a project
MAX_DEPTH = 8  # no site puts its users deeper
MAX_GUESSES = 3


class UserFolderFinder:
    """Finds users' and groups' folders, and applies what it learns from one path to the others."""

    def __init__(self) -> None:
        self.users: set[str] = set()  # names that are known to be users, not groups
        self._guess_parents: dict[str, str] = {}  # the parent folder of each guessed name

    def learn(self, text: str) -> Iterator[str]:
        """Learn from a line's paths, and yield the names that are sure enough to mask anywhere."""
        for _, folders, named in _find_paths(text):
            for index, kind in named:
                name = _strip_suffix(folders[index])
                if kind == "guess":
                    self._guess_parents[name] = folders[index - 1]
                elif folders[index - 1] not in self.users or kind == "owner":
                    yield name
                if kind == "user":
                    self.users.add(name)

    def find(self, text: str) -> Iterator[Span]:
        """Yield the position of each folder name to mask."""
        for path_start, folders, named in _find_paths(text):
            for index, kind in named or self._guessed_elsewhere(folders):
                if kind != "owner" and folders[index - 1] in self.users:
                    break  # a project inside a user's folder
                start = path_start + sum(map(len, folders[:index])) + index + 1
                yield start, start + len(_strip_suffix(folders[index]))

    def _guessed_elsewhere(self, folders: tuple[str, ...]) -> Iterator[NamedFolder]:
        """Reuse guesses for a path that has lost its start, as when two ranks write at once."""
        for index, name in enumerate(folders):
            if name in LIBRARY_FOLDERS:
                return
            if name in self._guess_parents and self._guess_parents[name] not in self.users:
                yield index, "guess"


def _find_paths(text: str) -> Iterator[tuple[int, tuple[str, ...], list[NamedFolder]]]:
    """Yield each path's start, its first folders, and those that are named after someone."""
    for path in PATH.finditer(text):
        before = text[max(0, path.start() - 2) : path.start()]
        is_absolute = before == ":/" or not RELATIVE_PATH_PREFIX.fullmatch(before[-1:])
        folders = tuple(path[0].split("/", MAX_DEPTH + 1)[1 : MAX_DEPTH + 1])
        yield path.start(), folders, _named_folders(folders, is_absolute)


def _strip_suffix(folder: str) -> str:
    """Remove a job id or a full stop from the end of a folder's name."""
    return re.sub(r"\.\d*$", "", folder)


@functools.lru_cache(maxsize=4096)
def _named_folders(folders: tuple[str, ...], is_absolute: bool) -> list[NamedFolder]:
    """Return the folders of one path that are named after a user or a group, in order."""
    home = next((n for n, name in enumerate(folders) if HOME_ROOT.fullmatch(name)), None)
    if LIBRARY_FOLDERS & set(folders[:home]):
        home = None
    is_site_root = is_absolute and folders[0] not in SYSTEM_ROOTS
    found = dict(_below_home(folders, home + 1)) if home is not None else {}
    is_short_root = re.fullmatch("[a-z]{1,2}", folders[0]) and len(folders) > 2
    if not found and is_site_root and (is_short_root or any(map(_is_storage_root, folders[:2]))):
        found = dict(_below_storage(folders))
    if is_site_root or found:
        # The parent of `.cache` or the like is a user's home, if it follows the names found so far.
        parent = next((n for n, name in enumerate(folders) if HOME_CONTENT.fullmatch(name)), 0) - 1
        follows = parent > 0 and (not found or parent - 1 in found)
        if parent in found or (follows and _may_be_login(folders[parent])):
            found[parent] = "user"
    return sorted(found.items())


def _below_home(folders: tuple[str, ...], start: int) -> Iterator[NamedFolder]:
    """Yield the named folders after a home root such as /home, from index `start` on."""
    has_name = False
    for index, name in enumerate(folders[start:], start):
        following = folders[index + 1] if index + 1 < len(folders) else ""
        if name.startswith(".") or FILE.fullmatch(name):
            return
        if not has_name and DOMAIN.fullmatch(name) and not _is_content(following):
            yield index, "guess"
        elif _is_index_folder(name, following) or (following and is_made_of(GROUP_WORDS, name)):
            # /home/user1 is a user's home, and some sites name homes by the user's number.
            if not has_name and re.fullmatch(r"[a-z]+\d+|[1-9]\d{4,}", name):
                yield index, "guess"
                has_name = True
        elif index > start and (is_common(name) or HOME_CONTENT.fullmatch(name)):
            return  # /home/user/project
        elif not has_name:
            yield index, "owner"
            has_name = True
        elif _may_be_login(name) and not JOINED_WORDS.search(name):
            yield index, "guess"
            if not (following.startswith(name) and following != name):  # /home/iwi5/iwi5123h
                return
        else:
            return


def _below_storage(folders: tuple[str, ...]) -> Iterator[NamedFolder]:
    """Yield the named folders after a storage root such as /scratch or /data."""
    guesses = 0
    for index, name in enumerate(folders[1:], 1):
        is_file_system = any(word in name for word in ("scratch", "gpfs", "lustre"))
        if len(name) == 1 or is_file_system or is_made_of(GROUP_WORDS | STORAGE_WORDS, name):
            continue
        is_in_scratch = "scratch" in folders[index - 1] and name[0].isalpha()
        if not (_may_be_login(name) or (is_in_scratch and not _is_content(name))):
            return
        if guesses and JOINED_WORDS.search(name):
            return
        yield index, "owner" if is_in_scratch and _may_be_login(name) else "guess"
        guesses += 1
        if guesses == MAX_GUESSES:
            return


def _is_index_folder(name: str, following: str) -> bool:
    """Return True for a folder that only sorts the homes, by number, initial or hash.

    Examples are /home1/01234/NAME, /homes/s/NAME and /zhome/aa/0/NAME.
    """
    is_hash = re.fullmatch("[0-9a-f]{1,2}", name) and re.fullmatch(r"[0-9a-f]|\d+", following)
    return bool(name.isdigit() or is_hash or (len(name) == 1 and following.startswith(name)))


def _is_storage_root(name: str) -> bool:
    # /workspace is a container's own folder, with no users below it.
    is_generic = is_made_of(STORAGE_WORDS, name) and not name.startswith("workspace")
    return is_generic or bool(STORAGE_ROOT.fullmatch(name))


def _is_content(name: str) -> bool:
    """Return True for the name of something that a user owns, such as a file or a dataset."""
    return bool(FILE.fullmatch(name) or HOME_CONTENT.fullmatch(name)) or has_common_word(name)


def _may_be_login(name: str) -> bool:
    return bool(LOGIN.fullmatch(name.rstrip("."))) and not _is_content(name)
