"""The command line.

`main` imports every command's module, also in the process that starts and relays a live job. That
process must not load pydantic, Lark or Jinja, so a command imports its implementation when it runs.
"""
