cause: resource-limit
title: The process reached its limit on open files
explanation: >-
  Files, sockets, pipes and tensors shared by data loader workers each take a descriptor. The default limit is
  often 1,024.
references: [https://man7.org/linux/man-pages/man2/getrlimit.2.html]
grammar: |
  start: "[Errno 24] Too many open files"
      | "Too many open files (24)"
      | "Too many open files (os error 24)"
      | "Too many open files [Op:"
      | "; Too many open" /files(?! in system)/
ignore_if_survived: true
supersedes: [too-many-shared-tensors]
fixes:
  - text: >-
      Raise the limit in the shell or batch script that starts the job. In Docker, add `--ulimit
      nofile=65536`.
    commands: ulimit -n "$(ulimit -Hn)"
  - text: >-
      If the job keeps batches from a DataLoader, `clone()` them, or call
      `torch.multiprocessing.set_sharing_strategy("file_system")` after importing PyTorch.
    when: {framework: pytorch}
  - text: >-
      If it only fails later, something leaks: close files, and reuse data loaders and pools in place of
      making new ones.
examples:
  # recorded with python 3.11.7
  - log: "OSError: [Errno 24] Too many open files: 'train.py'"
  - log: "RuntimeError: unable to open shared memory object </torch_1_2> in read-write mode: Too many open files (24)"
  - log: "OSError: Too many open files (os error 24)"
  - log: "tensorflow.python.framework.errors_impl.ResourceExhaustedError: data/1.tfrecord; Too many open files"
  - log: "tensorflow.python.framework.errors_impl.ResourceExhaustedError: a.png: Too many open files [Op:ReadFile]"
  - log: "tensorflow.python.framework.errors_impl.ResourceExhaustedError: data/1.tfrecord; Too many open files in system"
    matches: false
