from collections.abc import Sequence
from typing import TypeVar

from logdoctor.analysis import attribution
from logdoctor.data import releases, versions
from logdoctor.data.releases import EXTENSIONS
from logdoctor.sdk import Advice, Case, Verdict, events, planner, remedies

READS = ("api_clash", "name_missing", "optimizer_argument")

E = TypeVar("E", bound=events.Event)

FRAMEWORKS = (
    "jax",
    "jaxlib",
    "tensorflow",
    "tensorflow_core",
    "keras",
    "tf_keras",
    "torch",
    "torch_xla",
    "torchaudio",
    "torchvision",
    "triton",
)
KERAS_PACKAGES = ("keras", "tensorflow", "tf_keras")
PROTOBUF_IMPLEMENTATION = "PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION"
LONG_AGO = "0.4"  # JAX of 2022
# An unknown name of these is a clash only where another installed package asked for it.
LIBRARIES = ("numpy", "scipy", "ml_dtypes", "flax", "optax", "transformers", "huggingface_hub")


def diagnose(case: Case) -> Verdict | None:
    if arguments := _final(case, case.messages("optimizer_argument")):
        return _old_optimizer_argument(arguments)
    if clashes := _final(case, case.messages("api_clash")):
        return _known_clash(case, clashes)
    if case.messages("backend_failed__plugin"):
        return None  # that is JAX's plugin, which has its own rule
    missing = (each for each in case.all(events.NameMissing) if not _has_other_meaning(case, each))
    verdicts = (_missing_name(case, each) for each in reversed(_final(case, list(missing))))
    return next(filter(None, verdicts), None)


def _final(case: Case, found: Sequence[E]) -> list[E]:
    """Libraries try imports, and go on."""
    return [each for each in found if not (case.story.outlived(each) or each.is_info_or_warning)]


def _has_other_meaning(case: Case, event: events.Event) -> bool:
    others = (each for each in case.events if each.is_problem or isinstance(each, events.Noise))
    return any(each.same_process(event) and event.last_line in each.known_lines for each in others)


def _missing_name(case: Case, event: events.NameMissing) -> Verdict | None:
    owner, span = event.module.partition(".")[0], releases.span_of(event.dotted)
    traceback = attribution.traceback_of(case, event)
    in_library = traceback.ends_in_library if traceback else None
    caller = attribution.caller_of(case, event, (owner, f"{owner}lib")) if in_library else None
    is_tensorflow_1 = releases.is_of_tensorflow_1(event.dotted)
    if not (span or is_tensorflow_1 or _is_no_slip(case, event, caller)):
        return None
    if span and _was_absent_for_a_while(case, span):
        span = None
    is_too_old = span is not None and span.since is not None
    if span and span.since and span.gone:
        is_too_old = versions.below(case.version(span.package), span.since)
    pins = _own_triton(case) if owner == "triton" else _pin(case, span, caller, is_too_old)
    upgrade = None if is_too_old else _upgrade(case, caller)
    fixes = [upgrade, *(each for each in pins if each != upgrade)]
    return Verdict(
        "error",
        "likely" if span or caller or is_tensorflow_1 else "possible",
        [event],
        [
            *([Advice("compat_v1", "fix-code")] if is_tensorflow_1 else fixes),
            Advice("requirements", "align-versions"),
        ],
        alternatives=["plugin-mismatch" if owner.startswith("jax") else "extension-mismatch"],
        facts={
            "owner": span.package if span else owner,
            "caller": caller,
            "name": event.dotted,
            "span": span,
            "history": ("new" if is_too_old else "gone") if span else None,
        },
    )


def _was_absent_for_a_while(case: Case, span: releases.Span) -> bool:
    """The table has a name's first and last release. One that old cannot be what is too new."""
    is_ancient = span.package == "jax" and not span.gone and versions.below(span.since, LONG_AGO)
    return is_ancient and not versions.below(case.version("jax"), span.since or "0")


def _is_no_slip(case: Case, event: events.NameMissing, caller: str | None) -> bool:
    """For a name that no table has. The program's own code may simply have misspelled it."""
    owner = event.module.partition(".")[0]
    if event.form == "module" and event.module == owner:
        return False  # it is not installed at all
    if caller:
        return owner in FRAMEWORKS + LIBRARIES
    is_internal = owner in ("jaxlib", "triton") or "._" in event.dotted or ".src." in event.dotted
    may_be_librarys = event.form == "import" and not case.has(events.TracebackStarted)
    return owner in FRAMEWORKS and (is_internal or may_be_librarys or event.form == "module")


def _upgrade(case: Case, caller: str | None) -> Advice | None:
    extension = EXTENSIONS.get(caller or "")
    if extension is None or extension.kind != "python":
        return None
    plan = planner.matching_build(case.stack, extension)
    return remedies.planned("upgrade_caller", "align-versions", plan, package=extension.package)


def _own_triton(case: Case) -> list[Advice | None]:
    commands = planner.bundled_triton(case.stack)
    return [Advice("own_triton", "align-versions", commands=commands, applies_to=["pytorch"])]


def _pin(
    case: Case, span: releases.Span | None, caller: str | None, is_too_old: bool
) -> list[Advice | None]:
    if span is None:
        return []
    bound = f"{span.package}>={span.since}" if is_too_old else f"{span.package}<{span.gone}"
    if span.package == "jax":
        return [_pin_jax(case, span, bound, is_too_old)]
    if span.package in ("torch", "torchvision"):
        plan = planner.torch_within(case.stack, bound)
        return [remedies.planned("pin", "align-versions", plan, bound=bound)]
    return _pin_dependency(case, bound, caller)


def _pin_jax(case: Case, span: releases.Span, bound: str, is_too_old: bool) -> Advice:
    release = versions.release(span.since) if is_too_old else planner.last_before(span.gone or "0")
    plan = planner.jax_at(case.stack, release) if release else planner.Plan()
    is_past_bound = not is_too_old and versions.at_least(plan.release, span.gone or "0")
    if release is None or is_past_bound:
        return Advice("port", "fix-code", facts={"gone": span.gone})
    return remedies.planned("pin", "align-versions", plan, bound=bound)


def _pin_dependency(case: Case, bound: str, caller: str | None) -> list[Advice | None]:
    """Where the framework rules the bound out, the code that wants it has to change instead."""
    if not planner.is_ruled_out(case.stack, bound):
        plan = planner.bounded(case.stack, bound)
        pin = remedies.planned("pin", "align-versions", plan, bound=bound)
        prefers_upgrade = "breaks_another" in plan.notes and "<" in bound
        return [_upgrade(case, caller) if prefers_upgrade else None, pin]
    facts = {"bound": bound}
    if "<" not in bound:
        return [Advice("older_caller", "align-versions", facts=facts)]
    return [
        _upgrade(case, caller) or Advice("newer_caller", "align-versions", facts=facts),
        remedies.older_jax(case, bound),
    ]


def _old_optimizer_argument(rejections: list[events.GenericEvent]) -> Verdict:
    """Never legacy Keras: it ignores `lr`, so the job would train at the default rate."""
    argument = rejections[-1].form
    return Verdict(
        "error",
        "certain",
        rejections,
        [Advice("argument", "fix-code", wording=argument)],
        facts={"argument": argument},
        wording="argument",
    )


def _known_clash(case: Case, clashes: list[events.GenericEvent]) -> Verdict:
    form = clashes[-1].form or ""
    owner, _ = releases.CLASHES[form]
    own_packages = KERAS_PACKAGES if form == "keras_3" else (owner.lower(), "google")
    caller = attribution.caller_of(case, clashes[-1], apart_from=own_packages)
    return Verdict(
        case.severity_of(clashes) if form == "protobuf_6" else "error",
        "likely",
        clashes,
        [*_clash_fixes(case, clashes[-1], caller), Advice("requirements", "align-versions")],
        alternatives=["extension-mismatch"],
        facts={"owner": owner, "caller": caller},
        wording="compiler_wheel" if form == "compiler_wheel" else "clash",
    )


def _clash_fixes(case: Case, clash: events.GenericEvent, caller: str | None) -> list[Advice | None]:
    form, stack = clash.form or "", case.stack
    owner, bound = releases.CLASHES[form]
    if bound:
        slow_parser = Advice("python_protobuf", env={PROTOBUF_IMPLEMENTATION: "python"})
        return [
            *_pin_dependency(case, bound, caller),
            slow_parser if form == "protobuf_4" else None,
        ]
    if gone := clash.fields.get("gone"):
        return _pin(case, releases.Span(owner, gone=gone), caller, is_too_old=False)
    if form == "protobuf_old":
        plan = planner.upgraded(stack, "protobuf")
        return [remedies.planned("newer_protobuf", "align-versions", plan)]
    if form == "keras_3":
        commands = planner.matching_build(stack, EXTENSIONS["tf_keras"]).commands
        env = {"TF_USE_LEGACY_KERAS": "1"}
        return [Advice("keras_2", "align-versions", env, commands=commands)]
    if form == "compiler_wheel":
        return [remedies.planned("older_compiler", "align-versions", planner.older_compiler(stack))]
    return [_upgrade(case, caller)]
