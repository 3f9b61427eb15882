"""Load the rules, run them on a job, and turn their verdicts into a report.

`pipeline.build_report` shows the steps in order. A rule returns a `Verdict`, which `ranking` weighs
against the others and against how the run ended, and `findings` renders as a `Finding`.
"""
