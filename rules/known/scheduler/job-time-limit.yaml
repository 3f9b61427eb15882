cause: time-limit
title: The job reached its time limit
explanation: The scheduler ended it. If its output stops long before that, it had hung.
events: [job_stopped__time_limit]
grade: generic  # a job that failed and then hung also ends this way
fixes:
  - text: 'Submit it again with a longer time limit{% if stack.option("time") %}: {{ stack.option("time") }}{% endif %}.'
    action: raise-timeout
  # Slurm signals either the batch script's own process, with `B:`, or the steps that srun starts.
  - text: >-
      Or save a checkpoint five minutes before the limit, and resume from it. Add
      `#SBATCH --signal=B:USR1@300` to the batch script, and start the job with `exec python train.py`. If
      srun starts it, leave out `B:` and `exec`. The signal kills a program that has no handler, so add
      `signal.signal(signal.SIGUSR1, lambda *_: stop.set())`, where `stop` is a `threading.Event`. Save and exit
      after the step in which `stop.is_set()`.
    when: {scheduler: slurm}
  - text: >-
      Or save checkpoints, and resume from the latest one in the next job.
      {% if stack.scheduler and stack.option("notice") %}A program that handles the scheduler's signal gets
      five minutes to save, with {{ stack.option("notice") }}.{% endif %}
    when: {scheduler: [pbs, lsf, sge, htcondor, kubernetes]}
examples:
  - log: "slurmstepd: error: *** JOB 4242 ON node1 CANCELLED AT 2025-03-01T10:00:00 DUE TO TIME LIMIT ***"
    says: "`--time` under Slurm"
  - log: "=>> PBS: job killed: walltime 86432 exceeded limit 86400"
    says: "`-l walltime=HH:MM:SS` under PBS"
  - log: "slurmstepd: error: *** JOB 4242 ON node1 CANCELLED AT 2025-03-01T10:00:00 DUE TO PREEMPTION ***"
    matches: false
