cause: collective-timeout
title: Not all of this process's devices reached a collective
explanation: >-
  XLA runs a thread for each device, and they meet before a collective. One did not arrive: it failed, often
  for lack of memory, is much slower than the rest, or is waiting in another program.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/service/rendezvous.cc
# Older releases say "not all of them arrived" even when all did and the set-up is what hangs.
grammar: |
  start: "threads to join the rendezvous, but only"
grade: fallout
confidence: likely
survivable: true
alternatives: [workload-too-large]
supersedes: [collective-timeout]
when: {absent: [rendezvous_resumed]}
check: Look above for an error on a single device, and in `nvidia-smi` for another process on one GPU.
fixes:
  - text: >-
      Fix any earlier error on one device. If there is none, launch multi-device programs from one Python
      thread only, and give the job at least one CPU core for each device.
  - text: >-
      If a device is only slow, raise the limit in XLA_FLAGS: `--xla_gpu_executable_terminate_timeout`,
      `--xla_gpu_first_collective_call_terminate_timeout_seconds` or, on the CPU,
      `--xla_cpu_collective_call_terminate_timeout_seconds`. Older releases lack these flags, and an unknown
      one ends the job.
    action: raise-timeout
examples:
  # recorded with jax 0.12.1
  - log: "F0301 10:00:00.000001 100 rendezvous.cc:161] [id=0] Termination timeout for `all reduce RendezvousKey{run_id=RunId: 797982799, global_devices=[0, 1], num_local_participants=2, collective_op_kind=cross_module, op_id=34359738371}` of 2 seconds exceeded. Exiting to ensure a consistent program state. Expected 2 threads to join the rendezvous, but only 1 of them arrived on time."
  - log: "E0301 10:00:00.000001 100 rendezvous.cc:38] This thread has been waiting for `initialize clique for rank 6` for 10 seconds and may be stuck. Expected 8 threads to join the rendezvous, but not all of them arrived on time."
    matches: false
