cause: disk-full
title: A checkpoint could not be written, which usually means a full disk or quota
explanation: >-
  `torch.save` does not give the reason. The file is incomplete, so resume from the checkpoint before it.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/caffe2/serialize/inline_container.cc
grammar: |
  start: "PytorchStreamWriter failed writing file"
      | "] . unexpected pos"
survivable: true
grade: generic
confidence: likely
alternatives: [shm-exhausted]
check: Write a large file to the same folder. If that works, the file system failed only for a moment.
fixes:
  - text: >-
      Free some space, or write the output, caches and TMPDIR to a larger file system. To see which is full:
    commands: [df -h . ~ /tmp, df -i . ~ /tmp]
  - text: Keep fewer checkpoints, and save them less often.
examples:
  - log: "RuntimeError: [enforce fail at inline_container.cc:778] . PytorchStreamWriter failed writing file data/2: file write failed"
  # recorded with torch 2.13.0
  - log: "RuntimeError: [enforce fail at inline_container.cc:672] . unexpected pos 704 vs 598"
