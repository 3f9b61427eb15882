cause: bad-config
title: The worker could not reach torchrun's timer server
explanation: >-
  `FileTimerClient` writes to a named pipe, and no server is reading it. torchrun starts one only if
  TORCHELASTIC_ENABLE_FILE_TIMER is 1.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/elastic/timer/file_based_local_timer.py
grammar: |
  start: "Could not send the FileTimerRequest"
fixes:
  - text: >-
      Set this before starting torchrun, and give the client the path in TORCHELASTIC_TIMER_FILE. If both are
      done, see why the launcher ended.
    action: set-env
    commands: [export TORCHELASTIC_ENABLE_FILE_TIMER=1]
examples:
  # recorded with torch 2.13.0
  - log: "BrokenPipeError: Could not send the FileTimerRequest because FileTimerServer is not available."
