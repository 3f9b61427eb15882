import os

from logdoctor.analysis.gpu_memory import card_during_run
from logdoctor.environment.model import Gpu, Process
from logdoctor.live import processes
from logdoctor.live.processes import Job


def test_an_unknown_pid_is_not_taken_for_a_neighbour():
    job = Job(0, {})
    job.roots = {os.getpid()}
    (gpu,) = job.with_owners(
        [Gpu(index=0, total=100, used=90, processes=[Process(pid=2**22 + 5, used=90)])]
    )
    card = card_during_run(gpu, Gpu(index=0, total=100, used=0))
    assert (card.job, card.others) == (90, 0)


def test_a_pid_from_another_namespace_gets_no_user(monkeypatch):
    monkeypatch.setattr(processes, "HOST_PID_NAMESPACE", 0)
    job = Job(0, {})
    job.tenants_before_launch = {os.getppid()}
    (gpu,) = job.with_owners([Gpu(index=0, processes=[Process(pid=os.getppid())])])
    assert [(p.owner, p.user, p.started) for p in gpu.processes] == [("other", None, None)]
