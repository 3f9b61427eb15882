"""Turn a rule's `Advice` into the report's `Fix`.

Setting a variable in the shell has no effect if the program sets it too. Such advice becomes an
edit to the program.
"""

from __future__ import annotations

from collections.abc import Mapping

from logdoctor.analysis.case import Case
from logdoctor.analysis.verdict import Advice
from logdoctor.data.variables import FRACTION_NAMES, PREALLOCATE, VARIABLES
from logdoctor.engine.template import Template
from logdoctor.environment.model import Setting
from logdoctor.fixes.edits import set_value_edit
from logdoctor.phrases import printable
from logdoctor.report import Edit, Fix

POOL_VARIABLES = (*FRACTION_NAMES, PREALLOCATE)
FIND_POOL_SETTINGS = "grep -rnE 'MEM_FRACTION|CLIENT_PREALLOCATE' ."


def applies(case: Case, advice: Advice) -> bool:
    """Return False for advice that can do nothing on the job's stack."""
    settings = {**advice.env, **advice.append, **advice.prepend}
    if case.stack.system == "windows" and set(settings) == {"LD_LIBRARY_PATH"}:
        return False
    if any(case.stack.predates(name, value) for name, value in settings.items() if value):
        return False
    return case.stack.allows(advice.applies_to)


def build_fix(case: Case, advice: Advice, template: Template, context: Mapping[str, object]) -> Fix:
    sentences = [template.render(f"fix_{advice.name}", {**context, **advice.facts}, advice.wording)]
    env, commands, edits = dict(advice.env), list(advice.commands), list(advice.edits)

    overriding = _overriding_settings(case, advice)
    for setting in overriding:
        value = env.pop(setting.name)
        edit = set_value_edit(setting, value)
        if edit:
            edits.append(edit)
        facts = {"setting": setting, "value": value, "edit": edit}
        sentences.append(template.render("overridden", facts))
    # The pool's size shows that the program sets a fraction, but not where.
    if case.observed_pool_fraction and not overriding and not env.keys().isdisjoint(POOL_VARIABLES):
        wanted = {name: env.pop(name) for name in POOL_VARIABLES if name in env}
        pool_facts = {"fraction": case.observed_pool_fraction, "wanted": wanted}
        sentences.append(template.render("overridden", pool_facts, "unseen"))
        commands.append(FIND_POOL_SETTINGS)

    text = " ".join(filter(None, [*sentences, printable(advice.remark)]))
    condition = _condition(case, advice)
    is_safe = _keeps_results(advice) and not (commands or edits or overriding)
    return Fix(
        action=advice.action,
        text=f"{condition}: {text}" if condition else text,
        safety="safe" if is_safe else "review",
        env={name: value and printable(value) for name, value in env.items()},
        append={name: printable(value) for name, value in advice.append.items()},
        prepend={name: printable(value) for name, value in advice.prepend.items()},
        commands=[printable(command) for command in commands],
        edits=[_printable_edit(edit) for edit in edits],
    )


def _overriding_settings(case: Case, advice: Advice) -> list[Setting]:
    """Return the program's own settings that would undo the advice."""
    return [
        setting
        for name, value in advice.env.items()
        if (setting := case.setting_of(name)) and setting.value != value
        if value is None or not setting.is_default
    ]


def _condition(case: Case, advice: Advice) -> str | None:
    """Return what the fix assumes, such as "With JAX, if torch is <2"."""
    stack = case.stack.condition(advice.applies_to)
    if not advice.assumption:
        return stack
    return f"{stack}, if {advice.assumption}" if stack else f"If {advice.assumption}"


def _keeps_results(advice: Advice) -> bool:
    """Return True if the advice sets variables, and none of them can change the job's results."""
    names = [*advice.env, *advice.append, *advice.prepend]
    if not names:
        return False
    if advice.keeps_results is not None:
        return advice.keeps_results
    return all(name in VARIABLES and VARIABLES[name].keeps_results for name in names)


def _printable_edit(edit: Edit) -> Edit:
    old, new = _printable_code(edit.old), _printable_code(edit.new)
    return Edit(path=printable(edit.path), line=edit.line, old=old, new=new)


def _printable_code(code: str) -> str:
    """Like `printable`, but keep line breaks and tabs."""
    return "\n".join("\t".join(map(printable, line.split("\t"))) for line in code.split("\n"))
