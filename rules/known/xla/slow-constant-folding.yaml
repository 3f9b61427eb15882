cause: slow-compile
title: XLA is slow to compile this program
explanation: >-
  It is computing on large constants while compiling. The message looks like an error, but it only costs
  start-up time.
references:
  - https://github.com/jax-ml/jax/blob/main/jax/_src/interpreters/mlir.py
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/hlo/transforms/simplifiers/hlo_constant_folding.cc
events: [slow_compile__folding, slow_compile__constants, slow_compile__module]
when: {present: [slow_compile__folding, slow_compile__constants]}
severity: info
fixes:
  - text: Pass large arrays to the jitted function as arguments, and do not close over them.
  - text: Or skip constant folding, which can make the compiled code slower.
    use: skip_constant_folding
examples:
  # recorded with jax 0.4.30
  - log: "2026-03-01 10:00:00.000001: E external/xla/xla/service/slow_operation_alarm.cc:65] Constant folding an instruction is taking > 1s:"
    says: --xla_disable_hlo_passes=constant_folding
  - log: "UserWarning: A large amount of constants were captured during lowering (2.15GB total). If this is intentional, disable this warning by setting JAX_CAPTURED_CONSTANTS_WARN_BYTES=-1."
