"""Fixes to how a job is compiled and launched.

Apart from `one_gpu_per_rank`, they have no text of their own: the known issue supplies it.
"""

from __future__ import annotations

from logdoctor.analysis.case import Case
from logdoctor.analysis.verdict import Advice
from logdoctor.data import flags, variables
from logdoctor.fixes.remedies.software import add_flag

NO_COMMAND_BUFFERS = "--xla_gpu_enable_command_buffer="


def one_gpu_per_rank() -> Advice:
    return Advice("one_gpu_per_rank", "one-gpu-per-rank")


def disable_command_buffers(case: Case) -> Advice:
    """Add the flag even if jaxlib's version is unknown. The log must show that it is accepted."""
    name = "disable_command_buffers"
    fallback = Advice(name, append={"XLA_FLAGS": NO_COMMAND_BUFFERS})
    return add_flag(case, name, NO_COMMAND_BUFFERS) or fallback


def disable_command_buffers_manually(case: Case) -> Advice | None:
    """Leave the choice of flag to the user, if the job's jaxlib may not accept the current one."""
    if flags.is_accepted(NO_COMMAND_BUFFERS, case.jaxlib):
        return None
    return Advice("disable_command_buffers_manually", applies_to=variables.XLA)


def skip_constant_folding(case: Case) -> Advice | None:
    """Disable the pass, unless that would replace the job's own list of disabled passes."""
    if "xla_disable_hlo_passes" in case.env.get("XLA_FLAGS", ""):
        return None
    return add_flag(case, "skip_constant_folding", "--xla_disable_hlo_passes=constant_folding")
