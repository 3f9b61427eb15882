cause: preempted
title: The scheduler preempted or requeued the job
explanation: >-
  Usually the scheduler needed the node for something else. A user, an administrator or the job's own script can
  also requeue a job. This message does not point to a fault in the job.
events: [job_stopped__preempted]
grade: generic
fixes:
  - text: >-
      Submit the job again, unless it is already back in the queue, and resume from its latest checkpoint.
      {% if stack.option("requeue") %}To restart it automatically next time, use
      {{ stack.option("requeue") }}.{% endif %}
  - text: Or submit it to a queue or machine that is not preemptible.
    action: investigate
examples:
  - log: "slurmstepd: error: *** JOB 4242 ON node1 CANCELLED AT 2025-03-01T10:00:00 DUE TO PREEMPTION ***"
    says: "`--requeue` under Slurm"
  - log: "slurmstepd: error: *** JOB 4242 ON node1 CANCELLED AT 2025-03-01T10:00:00 ***"
    matches: false
