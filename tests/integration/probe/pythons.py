import os
import shutil
from pathlib import Path


def other_pythons():
    """Return the paths of pyenv's interpreters and of the system's."""
    found = (
        Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser().glob("versions/*/bin/python")
    )
    return sorted({*map(str, found), *filter(None, [shutil.which("python3", path="/usr/bin")])})
