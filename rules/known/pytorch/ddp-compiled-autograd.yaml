cause: bad-config
title: Compiled autograd cannot trace DistributedDataParallel's default reducer
explanation: It needs the one that is written in Python.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/csrc/distributed/c10d/reducer.cpp
grammar: |
  start: "Compiled autograd is not compatible with C++ DDP Reducer"
fixes:
  - text: Set `torch._dynamo.config.optimize_ddp = "python_reducer"` before wrapping the model.
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: Compiled autograd is not compatible with C++ DDP Reducer, please use torch._dynamo.config.optimize_ddp=\"python_reducer\"."
