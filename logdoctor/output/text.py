"""The report for a terminal. Prose is wrapped; a line that is meant to be copied never is."""

from __future__ import annotations

import itertools
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import click

from logdoctor.output import view
from logdoctor.output.commands import commands_for
from logdoctor.output.shells import Instructions
from logdoctor.phrases import size
from logdoctor.report import Edit, Evidence, Finding, Memory, Quote, Report

# The scanner skips what lies between these, so a saved report is not diagnosed again.
START = "=== logdoctor report"
END = "=== end of logdoctor report ==="
COLOURS = {"error": "red", "warning": "yellow", "info": "cyan"}
DIFF_COLOURS = {"-": "red", "+": "green"}
BLOCKS = {"job": "█", "others": "▓", "free": "░"}
BAR_WIDTH = 40
LONGEST_QUOTE = 220


@dataclass(frozen=True)
class TextRenderer:
    shell: str = "sh"
    width: int = 100
    colour: bool = False

    def render(self, reports: Sequence[Report]) -> str:
        """Among several, the logs with nothing to say share one line."""
        shown = [each for each in reports if each.findings or each.unexplained or not each.error]
        quiet = [each for each in shown if len(shown) > 1 and not _is_notable(each)]
        parts = [
            "\n".join(self._report(each)) + "\n"
            for each in shown
            if len(shown) == 1 or _is_notable(each)
        ]
        if quiet:
            parts.append(f"No known GPU problem in {len(quiet)} of {len(reports)} logs.\n")
        return "\n".join(parts)

    def _style(
        self, text: str, colour: str | None = None, *, bold: bool = False, dim: bool = False
    ) -> str:
        return (
            click.style(text, fg=colour, bold=bold or None, dim=dim or None)
            if self.colour
            else text
        )

    def _wrap(self, text: str, first: str = "  ", rest: str | None = None) -> list[str]:
        rest = " " * len(first) if rest is None else rest
        unbreakable = view.CODE_SPAN.sub(lambda code: code[0].replace(" ", "\0"), text)
        lines = textwrap.wrap(
            unbreakable,
            self.width,
            initial_indent=first,
            subsequent_indent=rest,
            break_long_words=False,
            break_on_hyphens=False,
        )
        return [line.replace("\0", " ") for line in lines]

    def _report(self, report: Report) -> Iterator[str]:
        count = len(report.sources)
        name = f": {report.sources[0]}" if count == 1 else f": {count} logs" if count else ""
        yield self._style(f"{START}{name} ===", dim=True)
        instructions = Instructions(report, self.shell)
        sections = [list(self._finding(each, instructions)) for each in view.problems(report)]
        if report.unexplained:
            position = 0 if view.leads_with_failure(report) else 1
            sections.insert(position, list(self._unexplained(report)))
        sections.insert(0, self._story(report))
        closing = self._wrap(view.all_clear(report) or "", "")
        if noise := view.harmless(report):
            closing += [
                self._style(line, dim=True) for line in self._wrap(noise, "harmless: ", "  ")
            ]
        closing += [line for note in report.notes for line in self._wrap(note, "note: ", "  ")]
        for position, section in enumerate(filter(None, [*sections, closing])):
            yield from [""] * bool(position) + section
        yield self._style(END, dim=True)

    def _story(self, report: Report) -> list[str]:
        ending = [
            self._style(line, bold=True)
            for each in report.story[:1]
            for line in self._wrap(each, "", "  ")
        ]
        return ending + [line for each in report.story[1:] for line in self._wrap(each, "", "  ")]

    def _unexplained(self, report: Report) -> Iterator[str]:
        yield self._style(f"unexplained: {view.NO_RULE}", "magenta", bold=True)
        for failure in report.unexplained:
            first, *rest = failure.lines or [failure.text]
            yield from ["", self._quote(failure, first, view.ranks_with(failure))]
            yield from (f"    {line}" for line in rest)
            if failure.frame:
                place = self._style(view.frame_place(failure.frame), "blue")
                yield from ["", f"  The last line of your own code is {place}"]
                yield from [f"    {failure.frame.code}"] * bool(failure.frame.code)
            if failure.consequences:
                yield from ["", *self._wrap(" ".join(failure.consequences))]

    def _evidence(self, evidence: Evidence) -> str:
        text = textwrap.shorten(evidence.text, LONGEST_QUOTE, placeholder=" …")
        text = text if len(text) > 2 else evidence.text[:LONGEST_QUOTE]
        return self._quote(evidence, text, view.repeats(evidence))

    def _quote(self, quote: Quote, text: str, aside: str) -> str:
        where = self._style(view.where(quote), "blue")
        return f"  {where}  {text}" + (self._style(f"  ({aside})", dim=True) if aside else "")

    def _finding(self, finding: Finding, instructions: Instructions) -> Iterator[str]:
        label = f"{finding.severity}[{finding.cause}]"
        hedge = f" ({finding.confidence})" * (finding.confidence != "certain")
        first, *rest = self._wrap(f"{label}: {finding.title}{hedge}", "", "  ")
        yield self._style(label, COLOURS[finding.severity], bold=True) + self._style(
            first[len(label) :], bold=True
        )
        yield from (self._style(line, bold=True) for line in rest)
        proof = [f"  It began on {view.place(finding)}."] * (
            finding.severity == "error" and bool(view.place(finding))
        )
        proof += [
            *map(self._evidence, finding.evidence),
            *self._wrap(" ".join(finding.consequences)),
        ]
        blocks = [proof, list(self._memory(finding.memory)) if finding.memory else []]
        blocks += [self._wrap(paragraph) for paragraph in finding.explanation.split("\n\n")]
        blocks.append([f"    {line}".rstrip() for line in view.verbatim(finding.details)])
        blocks += [*self._fixes(finding, instructions), self._wrap(view.doubt(finding) or "")]
        blocks.append([self._style(line, dim=True) for line in self._wrap(view.source_of(finding))])
        for block in filter(None, blocks):
            yield from ["", *block]

    def _memory(self, memory: Memory) -> Iterator[str]:
        parts = view.memory_parts(memory)
        edges = [
            round(BAR_WIDTH * total / memory.total)
            for total in itertools.accumulate(p[2] for p in parts)
        ]
        bar = "".join(
            BLOCKS[key] * (b - a)
            for (key, _, _), a, b in zip(parts, [0, *edges], edges, strict=False)
        )
        yield f"  {memory.label}"
        yield f"  {bar}  {size(memory.total)}"
        yield "  " + "   ".join(
            f"{BLOCKS[key]} {label} {size(count)}" for key, label, count in parts
        )

    def _fixes(self, finding: Finding, instructions: Instructions) -> Iterator[list[str]]:
        indent = " " * len("  fix 1  ")
        for number, fix in enumerate(finding.fixes, 1):
            label = f"  fix {number}  "
            first, *rest = self._wrap(fix.text, label) or [label]
            lines = [self._style(label, "green", bold=True) + first[len(label) :], *rest]
            lines += [f"{indent}  {line}" for edit in fix.edits for line in self._edit(edit)]
            settings, remarks = instructions.of(fix)
            code = [*settings, *commands_for(fix, self.shell)]
            lines += [f"{indent}  {self._style(line, bold=True)}" for line in code]
            lines += self._wrap(" ".join(remarks), indent)
            yield lines

    def _edit(self, edit: Edit) -> Iterator[str]:
        yield self._style(view.edit_place(edit), "blue")
        yield from (self._style(line, DIFF_COLOURS.get(line[0])) for line in view.diff(edit))


def _is_notable(report: Report) -> bool:
    return bool(
        view.problems(report) or report.unexplained or report.notes or report.outcome == "failed"
    )
