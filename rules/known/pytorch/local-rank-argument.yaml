cause: bad-config
title: The script does not accept the launcher's `--local-rank` option
explanation: From PyTorch 2.0 on, `torch.distributed.launch` passes `--local-rank` in place of `--local_rank`.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/launch.py
grammar: |
  start: "unrecognized arguments: --local-rank"
      | "are not used by the" hf_parser ": ['--local-rank"
  hf_parser: "HfArgumentParser"
fixes:
  - text: >-
      {% if hf_parser %}Pass `--use-env` to `torch.distributed.launch`. `TrainingArguments` then reads the rank from
      LOCAL_RANK.{% else %}Have the script accept both spellings, with
      `parser.add_argument("--local_rank", "--local-rank", type=int, default=0)`.{% endif %}
  - text: Or start it with `torchrun`, and read the rank from `os.environ["LOCAL_RANK"]`.
examples:
  # recorded with torch 2.13.0
  - log: "train.py: error: unrecognized arguments: --local-rank=1"
    says: accept both spellings
  - log: "ValueError: Some specified arguments are not used by the HfArgumentParser: ['--local-rank=1']"
    says: --use-env
