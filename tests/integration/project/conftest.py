import shutil
import subprocess

import pytest

from tests.support import ROOT, need_program

PARTS = (
    "logdoctor",
    "grammars",
    "rules",
    "scripts",
    "hatch_build.py",
    "pyproject.toml",
    "README.md",
    ".pre-commit-hooks.yaml",
    ".gitignore",
)


def commit_all(folder):
    git = [need_program("git"), "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Add everything"]):
        subprocess.run([*git, *arguments], cwd=folder, check=True)


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """The working tree, as a repository of its own."""
    folder = tmp_path_factory.mktemp("repository")
    for name in PARTS:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    commit_all(folder)
    return folder
