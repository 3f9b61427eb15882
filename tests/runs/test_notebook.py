"""How a saved notebook ended. The notebooks are written."""

import json

import pytest

import logdoctor


def notebook(*cells):
    """Return a notebook's JSON. Each cell is its execution count, and its exception or None."""
    heading = "ValueError                 Traceback (most recent call last)"
    listed = [
        {
            "cell_type": "code",
            "execution_count": count,
            "outputs": [{"traceback": [heading, "Cell In[1], line 1", error]}] if error else [],
            "source": ["train()"],
        }
        for count, error in cells
    ]
    return json.dumps({"cells": listed, "nbformat": 4}, indent=1)


def test_a_notebooks_failure_names_its_cell():
    report = logdoctor.diagnose(notebook((1, None), (2, "ValueError: bad"), (None, None)))
    assert [(failure.cell, failure.text) for failure in report.unexplained] == [
        (2, "ValueError: bad")
    ]
    assert report.story == ["The notebook ended with an exception (cell 2)."]


@pytest.mark.parametrize(
    ("counts_below", "kind"),
    [([6, 7, 8], "finished"), ([1, 2, 3], "exception"), ([6], "exception")],
)
def test_cells_below_are_progress_only_if_several_ran_later(counts_below, kind):
    below = [(count, None) for count in counts_below]
    assert logdoctor.diagnose(notebook((5, "ValueError: bad"), *below)).ending.kind == kind
