"""Load the rules, run them on a job, and turn their verdicts into a report.

`pipeline.build_report` shows the steps in order. A rule returns a `Verdict`, which `ranking` sorts,
and downgrades if it did not end the run. `findings` renders it as a `Finding`.
"""
