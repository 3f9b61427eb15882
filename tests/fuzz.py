"""Coverage-guided fuzzing of the reader, grammars and rules. It needs atheris.

python tests/fuzz.py -max_total_time=300 CORPUS_FOLDER fixtures
"""

import sys

import atheris

with atheris.instrument_imports(include=["logdoctor"]):
    import logdoctor.api
    from logdoctor.output.formats import render
    from logdoctor.output.text import TextRenderer


def diagnose(data):
    try:
        report = logdoctor.api.diagnose(data, redact=len(data) % 8 == 0)
    except logdoctor.LogdoctorError:
        return
    assert report.error is None, report.error
    for output_format in ("text", "json", "env", "markdown", "html", "github"):
        render([report], output_format, TextRenderer()).encode()


if __name__ == "__main__":
    atheris.Setup(sys.argv, diagnose)
    atheris.Fuzz()
