cause: preempted
title: The process received SIGTERM
explanation: >-
  The distributed runtime treats that signal as notice of a preemption, and lets the process go on so that it
  can save a checkpoint. Schedulers also send it at the time limit, and launchers when another process fails.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/distributed/preemption/preemption_notifier.cc
grammar: |
  start: "SIGTERM caught at"
severity: warning
confidence: likely
grade: generic
alternatives: [time-limit, peer-died]
when: {absent: [job_stopped]}
check: The scheduler's record of the job says who stopped it.
fixes:
  - text: >-
      Resume from the last checkpoint.{% if stack.may_run("jax") %} To save one on notice, call
      `multihost_utils.reached_preemption_sync_point(step)` in every step.{% endif %}
    action: investigate
examples:
  # recorded with jax 0.12.1
  - log: "W0301 10:00:00.000001 100 preemption_notifier.cc:94] SIGTERM caught at 2026-12-31T13:53:25.434443996+00:00"
