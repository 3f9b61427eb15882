"""Programs that die or survive with default buffering, and what a script prints after them."""

from tests.runs.logs import TORCH_OOM

PROGRAM = f"""
import logging, os, signal, sys, traceback
OOM = {TORCH_OOM!r}
def steps(first, last):
    for number in range(first, last):
        print(f"step {{number}} loss 0.5")
def fail():
    raise RuntimeError(OOM)
def train():
    steps(0, int(os.environ["STEPS"]))
    fail()
"""
LOGGED = """
def main():
    try:
        train()
    except Exception:
        {}
main()
"""
MEMORY, CRASH, RAM = "workload-too-large", "native-crash", "host-oom"
# The rest of the program, how Python starts it, and the cause.
DEATHS = {
    "script": ("train()", "train.py", MEMORY),
    "module": ("train()", "-m train", MEMORY),
    "command": ("", "-c 'import train; train.train()'", MEMORY),
    "logged": (LOGGED.format("logging.exception('Training failed'); sys.exit(1)"), "train.py", MEMORY),
    "printed": (LOGGED.format("traceback.print_exc(); sys.exit(1)"), "train.py", MEMORY),
    "printed at the top": ("try:\n    train()\nexcept Exception:\n    traceback.print_exc()\n    sys.exit(1)", "train.py", MEMORY),
    "message only": (LOGGED.format("sys.exit('RuntimeError: ' + OOM)"), "train.py", MEMORY),
    "segfault": ("steps(0, int(os.environ['STEPS'])); os.kill(os.getpid(), signal.SIGSEGV)", "train.py", CRASH),
    "killed": ("steps(0, int(os.environ['STEPS'])); os.kill(os.getpid(), signal.SIGKILL)", "train.py", RAM),
}  # fmt: skip
BAR = r"for n in 0 1 2 3 4; do printf '{}%3d%%|###  | {} [00:0%d<00:01, {}]\r' $((n*25)) $n $n; done; echo"
LATER_OUTPUT = {
    "nothing": ":",
    "a closing line": 'echo "Job ended at $(date)"',
    "an upload bar": BAR.format("model.safetensors: ", "%d.0M/4.0M", "30.0MB/s"),
    "a bar of files": BAR.format("Uploading files: ", "%d/4", "3.0it/s"),
    "rsync": "echo 'sending incremental file list'; seq -f 'out/step_%g.png' 900",
    "a tracker": "echo 'wandb: Run summary:'; seq -f 'wandb:  loss/layer%g 0.5' 900",
    "a log of copies": "seq -f '2025-03-01 10:00:00,000 INFO copied shard %g/900' 900",
}
# What the program does after the error. Each shows that the same loop went on.
SURVIVALS = {
    "beyond the buffer": LOGGED.format("traceback.print_exc(); steps(1000, 3000)"),
    "at the top level": "try:\n    train()\nexcept Exception:\n    traceback.print_exc()\nsteps(1000, 3000)",
    "retried": LOGGED.format("logging.warning('Skipping a batch', exc_info=True); steps(1000, 1009)"),
    "done": LOGGED.format("traceback.print_exc(); steps(1000, 1009); print('Training complete.')"),
    "message only": LOGGED.format("print(OOM, file=sys.stderr); steps(1000, 3000)"),
    "logger": "logging.basicConfig(level='INFO'); print = logging.info" + LOGGED.format("traceback.print_exc(); steps(1000, 1009)"),
}  # fmt: skip
