"""A real Slurm of one node, in network, process and host namespaces of its own."""

import subprocess
from pathlib import Path

import psutil

from tests.integration.launchers.recipes import need_namespaces
from tests.support import clean_env, eventually, need_program

PROGRAMS = ("slurmctld", "slurmd", "sbatch", "munged", "mungekey", "nsenter")
NAMESPACES = ("--net", "--pid", "--mount", "--uts")
CONFIGURATION = """
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket={home}/munge.socket
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
PluginDir={home}/plugins
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MinJobAge=3600
MessageTimeout=60
KillWait=60
NodeName=localhost NodeAddr=127.0.0.1 CPUs=64
PartitionName=all Nodes=localhost Default=YES State=UP
"""
# Slurm resolves no name while the only address is 127.0.0.1.
BOOT = """
ip link set lo up && ip address add 127.0.0.2/8 dev lo && hostname localhost || exit
mungekey --create --keyfile "$PWD/munge.key"
munged --force --key-file "$PWD/munge.key" --socket "$PWD/munge.socket" \
  --pid-file "$PWD/munge.pid" --seed-file "$PWD/munge.seed" --log-file "$PWD/munge.log"
slurmctld -D &
slurmd -D -N localhost &
touch booted
read line
"""


class Cluster:
    """Closing the first process's stdin ends it, and with it every process of the cluster."""

    def __init__(self, home: Path):
        for program in PROGRAMS:
            need_program(program)
        need_namespaces(*NAMESPACES)
        self.env = clean_env(SLURM_CONF=str(home / "slurm.conf"))
        (home / "slurm.conf").write_text(CONFIGURATION.format(home=home))
        for name in ("state", "spool", "plugins"):
            (home / name).mkdir()
        # Debian's pmix plugins stop slurmd where their library is missing.
        for plugin in Path("/usr/lib").glob("*/slurm-wlm/*.so"):
            if "pmix" not in plugin.name:
                (home / "plugins" / plugin.name).symlink_to(plugin)
        with (home / "daemons.log").open("w") as log:
            self._root = subprocess.Popen(
                ["unshare", *NAMESPACES, "--mount-proc", "--kill-child", "sh", "-c", BOOT],
                cwd=home,
                env=self.env,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
            )
        eventually(lambda: (home / "booted").exists())
        (self._first,) = psutil.Process(self._root.pid).children()
        state = ("sinfo", "--noheader", "--format=%T")
        eventually(lambda: self.run(*state, cwd=home).stdout == "idle\n", pause=0.2)

    def run(self, *command, cwd: Path) -> subprocess.CompletedProcess:
        inside = ["nsenter", f"--target={self._first.pid}", *NAMESPACES, f"--wd={cwd}"]
        return subprocess.run(
            [*inside, *map(str, command)],
            env=self.env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def stop(self) -> None:
        self._root.communicate()
