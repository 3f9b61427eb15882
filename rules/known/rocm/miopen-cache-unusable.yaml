cause: bad-config
title: MIOpen cannot use its kernel cache
explanation: >-
  The cache is a database in the home folder. It fails if that folder is read-only, on a network file system
  or shared by several jobs.
references: [https://github.com/ROCm/MIOpen/issues/2214, https://github.com/pytorch/pytorch/issues/60477]
grammar: |
  start: "Internal error while accessing SQLite database"
      | "open memvfs: unable to open database file"
fixes:
  - text: Move the cache to the node's own disk.
    env: {MIOPEN_USER_DB_PATH: /tmp/miopen, MIOPEN_CUSTOM_CACHE_DIR: /tmp/miopen}
examples:
  - log: "MIOpen Error: /MIOpen/src/sqlite_db.cpp:209: Internal error while accessing SQLite database: locking protocol"
    says: MIOPEN_USER_DB_PATH=/tmp/miopen
  - log: "MIOpen Error: /MIOpen/src/sqlite_db.cpp:109: open memvfs: unable to open database file"
