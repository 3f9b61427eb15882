cause: disk-full
title: The job went over a disk quota
explanation: >-
  The file that was being written is incomplete. If it is a checkpoint, resume from the one before.
grammar: |
  start: "Disk quota exceeded"
survivable: true
grade: generic  # a site's rule may know which disk it is
supersedes: [no-space-left, checkpoint-write-failed]
fixes:
  - text: >-
      Free some space, or write the output, caches and TMPDIR to a larger file system. To see which quota is
      used up:
    commands: [quota -s]
  - text: Keep fewer checkpoints, and save them less often.
examples:
  - log: "OSError: [Errno 122] Disk quota exceeded: 'ckpt/4000'"
