"""Keep a model's state and five layers' activations alive, of 16 MiB for each example."""

import argparse

import tensorflow as tf

parser = argparse.ArgumentParser()
parser.add_argument("--size", type=int, default=256, help="logdoctor does not know this name")
args = parser.parse_args()

state = tf.fill((3 * 256, 1024, 1024), 1.0)
activations = [tf.fill((args.size, 256, 256, 64), 1.0) for _ in range(5)]
if all("GPU" in tensor.device for tensor in activations):
    print("finished on gpu")
