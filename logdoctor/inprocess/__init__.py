"""`logdoctor.watch()`, and the helper process that it shares with the notebook extension.

`script`, `exit_status` and `helper` run inside the job. Like the probe, they import only modules
that are built into Python or already loaded, because a file in the job's folder can shadow others.

`helper_server`, `sidecar` and `process_tree` run in the helper process.
"""
