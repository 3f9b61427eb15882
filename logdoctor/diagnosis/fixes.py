"""Turning a rule's advice into a fix that works for this program, whatever it sets itself."""

from __future__ import annotations

from collections.abc import Mapping

from logdoctor.diagnosis.case import Case
from logdoctor.diagnosis.template import Template
from logdoctor.diagnosis.verdict import Advice
from logdoctor.knowledge.variables import FRACTION_NAMES, PREALLOCATE, VARIABLES
from logdoctor.machine.inside import Setting
from logdoctor.phrases import printable
from logdoctor.report import Edit, Fix

POOL_SETTINGS = (*FRACTION_NAMES, PREALLOCATE)
SEARCH = "grep -rnE 'MEM_FRACTION|CLIENT_PREALLOCATE' ."


def fix_from(case: Case, advice: Advice, words: Template, context: Mapping[str, object]) -> Fix:
    sentences = [words.say(f"fix_{advice.name}", {**context, **advice.facts}, advice.wording)]
    env, commands, edits = dict(advice.env), list(advice.commands), list(advice.edits)
    for setting in _overriding(case, advice):
        value = env.pop(setting.name)
        edit = _edit(setting, value)
        edits += [edit] if edit else []
        sentences.append(
            words.say("overridden", {"setting": setting, "value": value, "edit": edit})
        )
    is_overridden = env != advice.env
    if case.unseen_fraction and not is_overridden and not env.keys().isdisjoint(POOL_SETTINGS):
        wanted = {name: env.pop(name) for name in POOL_SETTINGS if name in env}
        facts = {"fraction": case.unseen_fraction, "wanted": wanted}
        sentences.append(words.say("overridden", facts, "unseen"))
        commands.append(SEARCH)
        is_overridden = True
    text = " ".join(filter(None, [*sentences, printable(advice.remark)]))
    condition = case.stack.condition(advice.applies_to)
    if advice.assumption:
        condition = (
            f"{condition}, if {advice.assumption}" if condition else f"If {advice.assumption}"
        )
    is_safe = _keeps_results(advice) and not (commands or edits or is_overridden)
    return Fix(
        action=advice.action,
        text=f"{condition}: {text}" if condition else text,
        safety="safe" if is_safe else "review",
        env={name: value and printable(value) for name, value in env.items()},
        append={name: printable(value) for name, value in advice.append.items()},
        prepend={name: printable(value) for name, value in advice.prepend.items()},
        commands=list(map(printable, commands)),
        edits=list(map(_printable, edits)),
    )


def _overriding(case: Case, advice: Advice) -> list[Setting]:
    """The program's own settings that would undo the advice."""
    return [
        setting
        for name, value in advice.env.items()
        if (setting := case.setting_of(name)) and setting.value != value
        if value is None or not setting.is_default
    ]


def _edit(setting: Setting, value: str | None) -> Edit | None:
    from logdoctor.diagnosis import edits

    return edits.changed(setting, value)


def _keeps_results(advice: Advice) -> bool:
    names = [*advice.env, *advice.append, *advice.prepend]
    if advice.keeps_results is not None:
        return bool(names) and advice.keeps_results
    return bool(names) and all(n in VARIABLES and VARIABLES[n].keeps_results for n in names)


def _printable(edit: Edit) -> Edit:
    """Source code keeps its line breaks and tabs."""

    def code(text: str) -> str:
        lines = ("\t".join(map(printable, line.split("\t"))) for line in text.split("\n"))
        return "\n".join(lines)

    return Edit(path=printable(edit.path), line=edit.line, old=code(edit.old), new=code(edit.new))
