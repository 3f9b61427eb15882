"""The probe: code that runs inside a Python job and records what a log cannot show.

`injection` gets it into a process, and `hooks.install` starts it. It writes to a `journal` in a
private folder, which logdoctor reads.

Every module here follows these rules:

- Run on Python 3.8 or later, with the standard library only.
- Change nothing that the job does, and swallow the probe's own errors.
- At start-up, import only modules that are built into Python or already loaded, because a file in
  the job's folder can shadow any other. That includes `typing`, `pathlib` and `contextlib`.
- Import other probe modules relatively: inside a job, this package is named `_logdoctor_probe`.

Wrappers clear `error.__traceback__` before they re-raise. At that point it holds only the wrapper's
frame, so the job's traceback looks as it would without the probe.
"""
