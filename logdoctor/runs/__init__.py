"""Find the last run in a log, decide which errors it survived, and say how it ended.

Terms:

- An *exit* is a place in a log where a process, or the whole job, may have ended: a traceback, a
  signal, a scheduler's message. Its *role* says what kind of evidence it is. See `exits.Role`.
- A job *survived* an exit or an error if it went on with the same work afterwards. Rules ask this
  with `case.story.outlived(event)`.
- An exit is *unrecovered* if the job did not survive it.
- The *ending* is the one unrecovered exit that best explains why the run ended.

Lines below an error need not be later than it, because stdout is buffered and batch scripts go on
after a failed command. So evidence is weighed in this order:

1. The exit status of the failing process, and what a launcher or a scheduler says.
2. A fatal line, a signal or an uncaught traceback ends its process, whatever is printed below it.
3. An error was survived only if the same loop advanced below it, and a buffer cannot explain that.

`splitting` keeps the last run. `timeline` then lists that run's exits (`exits`), drops the survived
ones (`survival`, `notebook`), and picks the ending from the rest (`ending`).
"""
