cause: arch-unsupported
title: This build's cuFFT probably does not support the GPU
explanation: The cuFFT of CUDA 11.7 and earlier fails like this on the RTX 40 series, the L4, the L40 and the H100.
references: [https://github.com/pytorch/pytorch/issues/88038]
grammar: |
  start: "RuntimeError: cuFFT error: CUFFT_INTERNAL_ERROR"
when: {packages: {torch: "<2.1"}, absent: [torch_out_of_memory]}
confidence: likely
alternatives: [no-headroom]
check: See whether `torch.version.cuda` is below 11.8.
supersedes: [no-headroom, library-mismatch, cuda-error]
fixes:
  - text: Install PyTorch's build for CUDA 11.8 or later. {{ say("plan") }}
    use: install_pytorch
    with: {gpu: "8.9"}
examples:
  - log: "RuntimeError: cuFFT error: CUFFT_INTERNAL_ERROR"
    machine: {packages: {torch: 2.0.1+cu117}}
    says: cu118
  - log: "RuntimeError: cuFFT error: CUFFT_INTERNAL_ERROR"
    machine: {packages: {torch: 2.6.0}}
    matches: false
  - log: |
      File "/srv/venv/lib/python3.12/site-packages/torch/functional.py", line 665, in stft
      RuntimeError: cuFFT error: CUFFT_INTERNAL_ERROR
    matches: false  # PyTorch has wheels for this Python only from 2.2 on
