"""Writes the pages that are made from the code. `make docs` runs it."""

import json
from pathlib import Path

from logdoctor.engine.catalogue import catalogue
from logdoctor.engine.registry import load_rules
from logdoctor.report import Document


def generated_pages() -> dict[Path, str]:
    folder = Path(__file__).parent
    schema = json.dumps(Document.model_json_schema(mode="serialization"), indent=2)
    return {
        folder / "causes.md": catalogue(load_rules()),
        folder / "report.schema.json": f"{schema}\n",
    }


if __name__ == "__main__":
    for path, text in generated_pages().items():
        path.write_text(text, encoding="utf-8")
