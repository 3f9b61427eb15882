"""Train a model whose state takes --state GiB, with 16 MiB of input for each example."""

import argparse

import jax
import jax.numpy as jnp

parser = argparse.ArgumentParser()
parser.add_argument("--batch_size", type=int, default=128)
parser.add_argument("--state", type=float, default=1)
args = parser.parse_args()


def loss(weights, images):
    hidden = jnp.tanh(images * weights)
    hidden = jnp.sort(hidden, axis=-1) * jnp.cumsum(hidden, axis=1)
    return jnp.mean(jnp.sin(hidden))


@jax.jit
def train_step(weights, images):
    return weights - 0.01 * jax.grad(loss)(weights, images)


state = jnp.zeros((int(args.state * 256), 1024, 1024))
weights = jnp.ones(2048)
images = jnp.ones((args.batch_size, 2048, 2048))
for _ in range(2):
    weights = train_step(weights, images).block_until_ready()
print("finished on", weights.devices().pop().platform)
