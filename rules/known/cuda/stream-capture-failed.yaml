cause: cuda-graph-failure
title: A CUDA graph could not be recorded
explanation: >-
  Code that is being recorded must not synchronise, call `cudaMalloc` or `cudaFree`, or use the default stream.
  Graphs only save launch time, so the job can run without them.
references:
  - https://github.com/pytorch/pytorch/pull/76247
grammar: |
  start: "captures_underway" _GAP* "INTERNAL ASSERT FAILED"
events:
  - cuda_error:
      status:
        - STREAM_CAPTURE_UNSUPPORTED
        - STREAM_CAPTURE_INVALIDATED
        - STREAM_CAPTURE_MERGE
        - STREAM_CAPTURE_UNMATCHED
        - STREAM_CAPTURE_UNJOINED
        - STREAM_CAPTURE_ISOLATION
        - STREAM_CAPTURE_IMPLICIT
        - STREAM_CAPTURE_WRONG_THREAD
        - CAPTURED_EVENT
grade: generic
confidence: likely
alternatives: [illegal-access]
check: If it also fails with graphs off, a kernel inside the graph is at fault.
fixes:
  - text: Turn XLA's CUDA graphs off. The empty value is intended.
    xla_flag: --xla_gpu_enable_command_buffer=
  - text: >-
      Keep `.item()`, printing, copies to the CPU, `torch.cuda.empty_cache()` and first-time initialisation out
      of the captured code, or run without graphs.
    when: {framework: pytorch}
  - text: >-
      Turn graphs off in XLA_FLAGS, with `--xla_gpu_enable_command_buffer=` on jaxlib 0.4.30 and later, or
      `--xla_gpu_graph_level=0` from 0.4.18 until then. Check the version first: an unknown flag kills the
      job.
    use: disable_command_buffers_manually
  - text: Try another release of the framework. These failures come and go between releases.
    action: align-versions
examples:
  - log: "RuntimeError: CUDA error: operation not permitted when stream is capturing"
    says: Keep `.item()`
  - log: 'RuntimeError: captures_underway == 0 INTERNAL ASSERT FAILED at "../c10/cuda/CUDACachingAllocator.cpp":2967, please report a bug to PyTorch.'
