from collections.abc import Sequence

from logdoctor.report import Confidence
from logdoctor.sdk import Advice, Case, Verdict, events, remedies

READS = ("connection_retried", "locked_memory_failed", "nccl_failed", "network_failed")

INTERFACE = "NCCL_SOCKET_IFNAME"
NETWORK = "NCCL_NET"
UNSET = dict.fromkeys((INTERFACE, "GLOO_SOCKET_IFNAME"))
FORMS = ("interface", "infiniband", "socket", "gloo")  # the most telling first
LIST = ("ip -brief address",)


def diagnose(case: Case) -> Verdict | None:
    failures, locked = case.all(events.NetworkFailed), case.all(events.LockedMemoryFailed)
    vague = [each for each in case.all(events.NcclFailed) if each.form in ("system", "internal")]
    forms: set[str] = {each.form for each in failures}
    # A peer that starts late is refused too, for a while.
    retries = [
        each for each in case.messages("connection_retried") if not case.story.outlived(each)
    ]
    if retries and not (failures or locked or case.story.ending):
        forms, vague = {"socket"}, retries
    misuse = case.messages("nccl_failed__usage")
    if (
        misuse
        and case.env.get(NETWORK)
        and not (failures or locked or case.has(events.DuplicateGpu))
    ):
        return _named_network(case, misuse, "possible")
    if "plugin" in forms and not locked:
        return _named_network(case, failures, "likely")
    if not (failures or locked or vague):
        return None
    if forms == {"socket"} and len(failures) < len(case.all(events.CollectiveTimedOut)):
        return None  # the ranks were connected, so these came with the teardown
    how = "memlock" if locked else next((f for f in FORMS if f in forms), "vague")
    interface = Advice("interface", "fix-network", env={INTERFACE: "^docker0,lo"}, commands=LIST)
    no_infiniband = Advice("no_infiniband", env={"NCCL_IB_DISABLE": "1"})
    fixes = {
        "memlock": [
            Advice("memlock", "raise-memlock", commands=["ulimit -l unlimited"]),
            no_infiniband,
        ],
        "interface": [Advice("own_choice", "fix-network", env=UNSET, commands=LIST), interface],
        "infiniband": [
            Advice("fabric", "fix-network", commands=["ibstat"]),
            no_infiniband,
            interface,
        ],
        "socket": [interface, no_infiniband, remedies.show_nccl_lines()],
        "gloo": [Advice("gloo_interface", "fix-network", commands=LIST)],
        "vague": [remedies.show_nccl_lines(), interface, Advice("shm", "raise-shm")],
    }
    return Verdict(
        "error",
        "possible" if how == "vague" else "likely",
        [*locked, *failures] or vague,
        fixes[how],
        alternatives=["shm-exhausted" if how == "vague" else "peer-died"],
        # A broken connection is also what a healthy rank sees when another dies.
        grade="specific"
        if how in ("memlock", "interface")
        else "fallout"
        if how == "vague"
        else "vague",
        accounts_for=vague,
        facts={"interface": case.env.get(INTERFACE)},
        wording=how,
    )


def _named_network(case: Case, evidence: Sequence[events.Event], confidence: Confidence) -> Verdict:
    """NCCL reports a network that it cannot start as invalid usage."""
    may_be_set = bool(case.env.get(NETWORK)) or not case.knows(NETWORK)
    any_network = Advice("any_network", "fix-network", env={NETWORK: None})
    return Verdict(
        "error",
        confidence,
        evidence,
        [
            any_network if may_be_set else None,
            Advice("own_choice", "fix-network", env=UNSET, commands=LIST),
            remedies.show_nccl_lines(),
        ],
        alternatives=["duplicate-gpu" if confidence == "possible" else "library-missing"],
        accounts_for=case.all(events.NcclFailed),
        facts={"network": case.env.get(NETWORK), "may_be_set": may_be_set},
        wording="plugin",
    )
