from logdoctor.analysis import attribution
from logdoctor.data import variables
from logdoctor.sdk import Advice, Case, Verdict, events, planner, remedies

READS = ("tool_missing",)

LINK_DRIVER = (
    "mkdir -p ~/.local/lib",
    "ln -sf \"$(ldconfig -p | awk '/libcuda.so.1/ {print $NF; exit}')\" ~/.local/lib/libcuda.so",
    'export LIBRARY_PATH="$HOME/.local/lib:$LIBRARY_PATH" TRITON_LIBCUDA_PATH="$HOME/.local/lib"',
)
FOR_TORCH_COMPILE = ("compiler", "msvc", "headers", "triton", "libcuda", "stub")


def diagnose(case: Case) -> Verdict | None:
    missing = case.messages("tool_missing")
    # xformers and others look for Triton when they are imported, and do without.
    missing = [each for each in missing if each.form != "triton" or _needed_triton(case, each)]
    if not missing:
        return None
    tool = min(missing, key=lambda each: each.form == "stub").form
    is_windows = case.stack.system == "windows"
    if tool == "compiler" and is_windows:
        tool = "msvc"
    no_compile = Advice("no_compile", env={"TORCHDYNAMO_DISABLE": "1"}, applies_to=["pytorch"])
    is_fatal = not all(each.is_info_or_warning or each.form == "msvc" for each in missing)
    if wrong := _wrong_compiler(case, missing):
        unset = Advice("unset_compiler", env={wrong: None}, facts={"variable": wrong})
        facts = {"variable": wrong, "value": case.env[wrong], "is_windows": is_windows}
        fixes = [unset, _install(case, tool)]
        return Verdict("error", "certain", missing, fixes, facts=facts, wording="variable")
    return Verdict(
        "error" if is_fatal else case.severity_of(missing),
        "likely" if tool == "stub" else "certain",
        missing,
        [_install(case, tool), no_compile if tool in FOR_TORCH_COMPILE else None],
        alternatives=["toolkit-mismatch"],
        facts={"tool": tool, "is_windows": is_windows},
    )


def _wrong_compiler(case: Case, missing: list[events.GenericEvent]) -> str | None:
    """The variable that names the compiler which was not found."""
    texts = [each.text for each in missing if each.form == "compiler"]
    named = (name for name in variables.COMPILERS if "/" in case.env.get(name, ""))
    return next((name for name in named if any(case.env[name] in text for text in texts)), None)


def _needed_triton(case: Case, event: events.Event) -> bool:
    return not case.story.outlived(event) and attribution.caller_of(case, event) != "xformers"


def _install(case: Case, tool: str) -> Advice:
    stack = case.stack
    if tool in ("nvcc", "cuda_headers"):
        return remedies.planned("toolkit", "install-library", planner.toolkit(stack, stack.cuda))
    commands = {
        "compiler": planner.system_tool(stack, "compiler"),
        "headers": planner.system_tool(stack, "headers"),
        "stub": planner.system_tool(stack, "headers"),
        "triton": planner.triton(stack),
        "ninja": [planner.install(stack, "ninja")],
        "libcuda": LINK_DRIVER,
    }
    return Advice("install", "install-library", commands=commands.get(tool, ()), wording=tool)
