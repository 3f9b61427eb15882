"""Python runs this at start-up: restore PYTHONPATH, start the probe, then run the job's own file.

Any Python may run it, including Python 2, so the clean-up comes before anything that could fail.
"""

import os
import sys

entries = os.environ.get("PYTHONPATH", "").split(os.pathsep)
here = os.path.dirname(os.path.abspath(__file__))
sys.path[:] = [entry for entry in sys.path if entry != here]
sys.path_importer_cache.pop(here, None)

if here in entries[:-1]:
    # `injection.with_probe` describes the two entries.
    index = entries.index(here)
    folder_entry = entries[index + 1]
    folder, earlier_state = os.path.split(folder_entry)
    sys.path[:] = [entry for entry in sys.path if entry != folder_entry]
    sys.path_importer_cache.pop(folder_entry, None)
    del entries[index : index + 2]
    if entries or earlier_state == "set":
        os.environ["PYTHONPATH"] = os.pathsep.join(entries)
    else:
        del os.environ["PYTHONPATH"]
    try:
        # Load the probe under a private name: the job may have another logdoctor, or none.
        package = sys.modules["_logdoctor_probe"] = type(sys)("_logdoctor_probe")
        package.__path__ = [os.path.dirname(here)]
        __import__("_logdoctor_probe.hooks").hooks.install(folder)
    except Exception:
        pass

# If the job has no sitecustomize, Python ignores the ImportError, as it would without the probe.
# Keep a reference to this module, or Python 2 clears its globals.
this_module = sys.modules.pop("sitecustomize")
__import__("sitecustomize")
