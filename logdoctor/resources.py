"""Where the grammars and rules are: inside an installed package, beside it in a checkout."""

from pathlib import Path


def resource_folder(name: str) -> Path:
    package = Path(__file__).resolve().parent
    inside = package / name
    return inside if inside.is_dir() else package.parent / name
