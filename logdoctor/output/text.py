"""Render reports as text for a terminal. Prose is wrapped, but commands and quotes never are."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import click

from logdoctor.output import view
from logdoctor.output.instructions import Instructions
from logdoctor.output.shells import AUTO
from logdoctor.phrases import size
from logdoctor.report import Evidence, Finding, Fix, Memory, Quote, Report

# The scanner skips the text between these markers, so a saved report is not diagnosed again.
START_MARKER = "=== logdoctor report"
END_MARKER = "=== end of logdoctor report ==="
SEVERITY_COLOURS = {"error": "red", "warning": "yellow", "info": "cyan"}
DIFF_COLOURS = {"-": "red", "+": "green"}
BAR_CHARACTERS = {"job": "█", "others": "▓", "free": "░"}
BAR_WIDTH = 40
MAX_QUOTE_CHARS = 220
FIX_INDENT = " " * len("  fix 1  ")
CODE_INDENT = f"{FIX_INDENT}  "


class TextRenderer(NamedTuple):
    """Renders the `text` format. Each private method returns one part of a report."""

    shell: str = AUTO
    width: int = 100
    colour: bool = False

    def render(self, reports: Sequence[Report]) -> str:
        """Render each report. If there are several, one line counts those with nothing to show."""
        readable = [report for report in reports if not _has_only_an_error(report)]
        shown = readable if len(readable) == 1 else list(filter(_is_notable, readable))
        parts = ["\n".join(self._report(report)) + "\n" for report in shown]
        if clean_count := len(readable) - len(shown):
            parts.append(f"No known GPU problem in {clean_count} of {len(reports)} logs.\n")
        return "\n".join(parts)

    def _report(self, report: Report) -> Iterator[str]:
        instructions = Instructions(report, self.shell)
        problems = [self._finding(finding, instructions) for finding in view.problems(report)]
        if report.unexplained:
            position = 0 if view.unexplained_comes_first(report) else 1
            problems.insert(position, self._unexplained(report))
        yield self._style(_header(report), dim=True)
        yield from _join_blocks([self._story(report), *problems, self._notes(report)])
        yield self._style(END_MARKER, dim=True)

    def _story(self, report: Report) -> list[str]:
        lines = []
        for index, sentence in enumerate(report.story):
            wrapped = self._wrap(sentence, "", "  ")
            lines += [self._style(line, bold=True) for line in wrapped] if index == 0 else wrapped
        return lines

    def _notes(self, report: Report) -> list[str]:
        lines = self._wrap(view.all_clear_message(report), "")
        harmless = self._wrap(view.harmless_summary(report), "harmless: ", "  ")
        lines += [self._style(line, dim=True) for line in harmless]
        for note in report.notes:
            lines += self._wrap(note, "note: ", "  ")
        return lines

    def _unexplained(self, report: Report) -> list[str]:
        lines = [self._style(f"unexplained: {view.NO_RULE}", "magenta", bold=True)]
        for failure in report.unexplained:
            first, *rest = failure.lines or [failure.text]
            lines += ["", self._quote(failure, first, view.failure_ranks(failure))]
            lines += [f"    {line}" for line in rest]
            if failure.frame:
                location = self._style(view.frame_location(failure.frame), "blue")
                lines += ["", f"  The last line of your own code is {location}"]
                if failure.frame.code:
                    lines.append(f"    {failure.frame.code}")
            if failure.consequences:
                lines += ["", *self._wrap(" ".join(failure.consequences))]
        return lines

    def _finding(self, finding: Finding, instructions: Instructions) -> list[str]:
        blocks = [
            self._title(finding),
            self._evidence(finding),
            self._memory_bar(finding.memory) if finding.memory else [],
            *(self._wrap(paragraph) for paragraph in finding.explanation.split("\n\n")),
            [f"    {line}".rstrip() for line in view.preformatted(finding.details)],
            *(self._fix(number, fix, instructions) for number, fix in enumerate(finding.fixes, 1)),
            self._wrap(view.uncertainty_note(finding)),
            [self._style(line, dim=True) for line in self._wrap(view.known_issue_note(finding))],
        ]
        return _join_blocks(blocks)

    def _title(self, finding: Finding) -> list[str]:
        label = f"{finding.severity}[{finding.cause}]"
        confidence = "" if finding.confidence == "certain" else f" ({finding.confidence})"
        first, *rest = self._wrap(f"{label}: {finding.title}{confidence}", "", "  ")
        styled_label = self._style(label, SEVERITY_COLOURS[finding.severity], bold=True)
        return [
            styled_label + self._style(first[len(label) :], bold=True),
            *(self._style(line, bold=True) for line in rest),
        ]

    def _evidence(self, finding: Finding) -> list[str]:
        lines = []
        if finding.severity == "error" and (origin := view.origin(finding)):
            lines.append(f"  It began on {origin}.")
        for evidence in finding.evidence:
            lines.append(self._quote(evidence, _excerpt(evidence), view.occurrences(evidence)))
        return lines + self._wrap(" ".join(finding.consequences))

    def _quote(self, quote: Quote, text: str, note: str) -> str:
        location = self._style(view.quote_location(quote), "blue")
        return f"  {location}  {text}" + (self._style(f"  ({note})", dim=True) if note else "")

    def _memory_bar(self, memory: Memory) -> list[str]:
        bar, legend, bytes_drawn = "", [], 0
        for key, label, num_bytes in view.memory_segments(memory):
            bytes_drawn += num_bytes
            bar = bar.ljust(round(BAR_WIDTH * bytes_drawn / memory.total), BAR_CHARACTERS[key])
            legend.append(f"{BAR_CHARACTERS[key]} {label} {size(num_bytes)}")
        return [f"  {memory.label}", f"  {bar}  {size(memory.total)}", "  " + "   ".join(legend)]

    def _fix(self, number: int, fix: Fix, instructions: Instructions) -> list[str]:
        label = f"  fix {number}  "
        first, *rest = self._wrap(fix.text, label) or [label]
        lines = [self._style(label, "green", bold=True) + first[len(label) :], *rest]
        for edit in fix.edits:
            code = [self._style(view.edit_location(edit), "blue")]
            code += [self._style(line, DIFF_COLOURS.get(line[0])) for line in view.diff(edit)]
            lines += [f"{CODE_INDENT}{line}" for line in code]
        for snippet in instructions.for_fix(fix):
            lines += [f"{CODE_INDENT}{self._style(line, bold=True)}" for line in snippet.lines]
            lines += self._wrap(" ".join(snippet.notes), FIX_INDENT)
        return lines

    def _style(
        self, text: str, colour: str | None = None, *, bold: bool = False, dim: bool = False
    ) -> str:
        if not self.colour:
            return text
        return click.style(text, fg=colour, bold=bold or None, dim=dim or None)

    def _wrap(self, text: str, prefix: str = "  ", indent: str | None = None) -> list[str]:
        """Wrap text without breaking its code spans. Later lines line up under the first."""
        unbreakable = view.CODE_SPAN.sub(lambda code: code[0].replace(" ", "\0"), text)
        lines = textwrap.wrap(
            unbreakable,
            self.width,
            initial_indent=prefix,
            subsequent_indent=" " * len(prefix) if indent is None else indent,
            break_long_words=False,
            break_on_hyphens=False,
        )
        return [line.replace("\0", " ") for line in lines]


def _header(report: Report) -> str:
    if not report.sources:
        return f"{START_MARKER} ==="
    name = report.sources[0] if len(report.sources) == 1 else f"{len(report.sources)} logs"
    return f"{START_MARKER}: {name} ==="


def _excerpt(evidence: Evidence) -> str:
    """Shorten a quoted line between words, or within its first word if that is too long."""
    text = textwrap.shorten(evidence.text, MAX_QUOTE_CHARS, placeholder=" …")
    return text if len(text) > 2 else evidence.text[:MAX_QUOTE_CHARS]


def _join_blocks(blocks: Iterable[list[str]]) -> list[str]:
    """Concatenate the blocks that are not empty, with a blank line between them."""
    lines: list[str] = []
    for block in blocks:
        if lines and block:
            lines.append("")
        lines += block
    return lines


def _has_only_an_error(report: Report) -> bool:
    """Return True for an unreadable log. The caller prints its error, so there is no report."""
    return bool(report.error) and not (report.findings or report.unexplained)


def _is_notable(report: Report) -> bool:
    return bool(
        view.problems(report) or report.unexplained or report.notes or report.outcome == "failed"
    )
