cause: time-limit
title: The job reached its time limit
explanation: The scheduler ended it. If its output stops long before that, it had hung.
events: [job_stopped__time_limit]
grade: generic  # a job that failed and then hung also ends this way
fixes:
  - text: 'Ask for more time{% if stack.option("time") %}: {{ stack.option("time") }}{% endif %}.'
    action: raise-timeout
  - text: >-
      Save checkpoints and resume from them.
      {% if stack.option("notice") %}For five minutes' notice of the limit:
      {{ stack.option("notice") }}.{% endif %}
examples:
  - log: "slurmstepd: error: *** JOB 4242 ON node1 CANCELLED AT 2025-03-01T10:00:00 DUE TO TIME LIMIT ***"
    says: "`--time` under Slurm"
  - log: "=>> PBS: job killed: walltime 86432 exceeded limit 86400"
    says: "`-l walltime=HH:MM:SS` under PBS"
  - log: "slurmstepd: error: *** JOB 4242 ON node1 CANCELLED AT 2025-03-01T10:00:00 DUE TO PREEMPTION ***"
    matches: false
