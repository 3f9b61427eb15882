"""Choose which lines of a log are shown, and which are folded."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterable, Mapping, Sequence

from logdoctor.output.log_view import Section
from logdoctor.parsing.digits import mask_digits

MIN_FOLD_LINES = 4  # fewer lines take hardly more room than the fold's heading would
# The labels of folds. The page shows each after a count, as in "12 lines of harmless noise".
NOISE = "of harmless noise"
REPEATS = "like the one above"
ORDINARY = ""


def fold_lines(
    lines: Sequence[str],
    context: Mapping[int, int],
    marked: Collection[int],
    noise: Collection[int],
) -> list[Section]:
    """Divide a log into shown and folded sections.

    `context` maps a line number to the number of lines to show before and after it. Noise and
    repeats are folded even there, unless they are `marked`.
    """
    count = len(lines)
    in_context = {
        number
        for centre, distance in context.items()
        for number in range(max(1, centre - distance), min(count, centre + distance) + 1)
    }
    # A scan records only a message's first and last few lines. The others differ only in digits.
    noise_templates = {mask_digits(lines[number - 1]) for number in noise if number <= count}

    def fold_label(number: int) -> str | None:
        if number in marked or not lines[number - 1]:
            return None
        template = mask_digits(lines[number - 1])
        if template in noise_templates:
            return NOISE
        is_repeat = 1 < number < count and template == mask_digits(lines[number - 2])
        return REPEATS if is_repeat else None

    sections = []
    for previous, number in itertools.pairwise([0, *sorted(in_context), count + 1]):
        if number > previous + 1:
            sections.append(Section(range(previous + 1, number), ORDINARY))
        if number <= count:
            sections.append(Section(range(number, number + 1), fold_label(number)))
    sections = _absorb_repeats(_merge(sections))
    return _merge(map(_unfold_if_short, sections))


def split_at(sections: Sequence[Section], starts: Collection[int]) -> list[Section]:
    """Split the sections so that each line number in `starts` begins one."""
    result = []
    for section in sections:
        lines = section.lines
        edges = sorted({lines.start, lines.stop, *(start for start in starts if start in lines)})
        result += [Section(range(*pair), section.fold_label) for pair in itertools.pairwise(edges)]
    return result


def _absorb_repeats(sections: Sequence[Section]) -> list[Section]:
    """Merge each fold of repeats into a neighbouring fold of ordinary lines, if it has one."""
    result = list(sections)
    for index, section in enumerate(sections):
        nearby_labels = [other.fold_label for other in sections[max(0, index - 1) : index + 2]]
        if section.fold_label == REPEATS and ORDINARY in nearby_labels:
            result[index] = Section(section.lines, ORDINARY)
    return _merge(result)


def _unfold_if_short(section: Section) -> Section:
    is_short = len(section.lines) < MIN_FOLD_LINES and section.fold_label != NOISE
    return Section(section.lines) if is_short else section


def _merge(sections: Iterable[Section]) -> list[Section]:
    """Merge neighbouring sections that have the same label."""
    merged = []
    for label, group in itertools.groupby(sections, key=lambda section: section.fold_label):
        members = list(group)
        merged.append(Section(range(members[0].lines.start, members[-1].lines.stop), label))
    return merged
