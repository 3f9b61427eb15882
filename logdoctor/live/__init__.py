"""Watch a job while it runs, in two processes.

- The relay process (`run` or `pipe`) starts the job, and passes on its output and its signals. It
  does nothing else, and never imports pydantic, Lark or Jinja.
- The worker process (`worker`) analyses a copy of the output and samples the GPUs. If it crashes or
  hangs, the job is not affected.

`protocol` defines the messages between the two.
"""
