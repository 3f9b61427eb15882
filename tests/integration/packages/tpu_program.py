"""Compile a program for a TPU v5e without running it: `attention` or `kernel ROWS_PER_BLOCK`."""

import os
import sys

os.environ["TPU_SKIP_MDS_QUERY"] = "1"
os.environ["JAX_PLATFORMS"] = "cpu"
os.environ["TPU_ACCELERATOR_TYPE"] = "v5litepod-4"
os.environ["TPU_WORKER_HOSTNAMES"] = "localhost"
os.environ["ALLOW_MULTIPLE_LIBTPU_LOAD"] = "1"  # tests run side by side

import jax
from jax.experimental import pallas, topologies

COLUMNS, BLOCKS = 2048, 4


def compile_on_chip(function, shape):
    device = topologies.get_topology_desc("v5e:2x2", "tpu").devices[0]
    where = jax.sharding.make_single_device_sharding(device)
    jax.jit(function).lower(jax.ShapeDtypeStruct(shape, "float32", sharding=where)).compile()


def attention_loss(tokens):
    weights = jax.nn.softmax(tokens @ tokens.swapaxes(-1, -2))
    return (weights @ tokens).mean()


def negate_block(source, target):
    target[...] = -source[...]


def negate(array):
    block = pallas.BlockSpec((array.shape[0] // BLOCKS, COLUMNS), lambda row: (row, 0))
    result = jax.ShapeDtypeStruct(array.shape, array.dtype)
    call = pallas.pallas_call(
        negate_block, result, grid=(BLOCKS,), in_specs=[block], out_specs=block
    )
    return call(array)


if sys.argv[1] == "attention":
    compile_on_chip(jax.grad(attention_loss), (256, 8192, 64))
else:
    compile_on_chip(negate, (BLOCKS * int(sys.argv[2]), COLUMNS))
