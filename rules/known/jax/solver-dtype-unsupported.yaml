cause: feature-unsupported
title: JAX's linear algebra does not support this dtype
explanation: >-
  Its solvers and factorisations exist for float32, float64, complex64 and complex128 only, and the GPU's
  Cholesky update for the first two.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jaxlib/gpu/solver_kernels_ffi.cc
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jaxlib/gpu/linalg_kernels.cc
grammar: |
  start: "INVALID_ARGUMENT: Unsupported dtype" _WORD "in" ("getrf" | "geqrf" | "geqp3" | "orgqr" | "ormqr" | "potrf" | "syevd" | "syrk" | "gesvd" | "gesdd" | "sytrd" | "gtsv2" | "csrlsvqr" | "eig_")
      | "Invalid input type for Cholesky update"
      | "Invalid input type for tridiagonal solve"
      | ": lu does not accept dtype" | ": qr does not accept dtype" | ": svd does not accept dtype"
      | ": eig does not accept dtype" | ": eigh does not accept dtype" | ": cholesky does not accept dtype"
      | "(KeyError(<class" _GAP* "Unsupported dtype"
      | "Unsupported dtype dtype("
      | "jaxlib/lapack.py" _GAP* _NL _GAP* _NL "NotImplementedError: Unsupported dtype"
fixes:
  - text: Cast 16-bit and integer inputs to float32 for this call.
examples:
  - log: "jax.errors.JaxRuntimeError: INVALID_ARGUMENT: Unsupported dtype BF16 in getrf"
  - log: "jax.errors.JaxRuntimeError: INVALID_ARGUMENT: Invalid input type for Cholesky update; must be float32 or float64."
  - log: "jax.errors.JaxRuntimeError: INVALID_ARGUMENT: Invalid input type for tridiagonal solve; must be float32, float64, complex64, or complex128."
  # recorded with jax 0.12.1
  - log: "TypeError: lu does not accept dtype bfloat16 at position 0. Accepted dtypes at position 0 are subtypes of float32, complex128, complex64, float64."
  - log: "TypeError: qr does not accept dtype bfloat16 at position 0."
  - log: "TypeError: svd does not accept dtype bfloat16 at position 0."
  - log: "TypeError: eig does not accept dtype bfloat16 at position 0."
  - log: "TypeError: eigh does not accept dtype bfloat16 at position 0."
  - log: "TypeError: cholesky does not accept dtype bfloat16 at position 0."
  # recorded with jax 0.4.30
  - log: "ValueError: Unsupported dtype dtype(bfloat16)"
  # recorded with jax 0.10.2
  - log: "NotImplementedError: (KeyError(<class 'ml_dtypes.bfloat16'>), 'Unsupported dtype bfloat16.')"
  # recorded with jax 0.4.30
  - log: |
      Traceback (most recent call last):
        File "/srv/venv/lib/python3.12/site-packages/jaxlib/lapack.py", line 279, in potrf_hlo
          raise NotImplementedError(f"Unsupported dtype {dtype}")
      NotImplementedError: Unsupported dtype bfloat16
