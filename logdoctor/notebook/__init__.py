"""The IPython extension, which reports beneath a failing cell and after a kernel has died."""
