cause: package-mismatch
title: This release of JAX cannot import the installed version of NVIDIA's compiler package
explanation: That package changed its layout in 12.9, and JAX supports the new layout from 0.4.36 on.
references: [https://github.com/jax-ml/jax/blob/main/jax/_src/lib/__init__.py]
grammar: |
  start: ", in _try_cuda_nvcc_import"
ignore_if_survived: true
confidence: likely
alternatives: [extension-mismatch]
check: Check that jax is older than 0.4.36, and that nvidia-cuda-nvcc-cu12 is 12.9 or later.
fixes:
  - text: Install a compiler package from before the change.
    action: align-versions
    use: install_package
    with: {requirement: nvidia-cuda-nvcc-cu12<12.9}
  - text: Or upgrade jax, jaxlib and the CUDA plugin together, to 0.4.36 or later.
    action: align-versions
examples:
  # recorded with jax 0.4.35
  - log: |
      Traceback (most recent call last):
        File "/srv/venv/lib/python3.12/site-packages/jax/_src/lib/__init__.py", line 146, in _try_cuda_nvcc_import
      TypeError: argument should be a str or an os.PathLike object where __fspath__ returns a str, not 'NoneType'
    says: '"nvidia-cuda-nvcc-cu12<12.9"'
