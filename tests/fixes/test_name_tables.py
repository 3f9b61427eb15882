"""The name tables, the script that writes them, and the table of replacements."""

import pytest

from logdoctor.data import names, replacements
from logdoctor.data.names import Span
from scripts.api_reader import Release, parse_module


@pytest.mark.parametrize(
    ("name", "span"),
    [
        ("jax.tree_map", Span("jax", None, "0.6.0")),
        ("jax.experimental.pallas.select_ref", Span("jax", "0.10.1", None)),  # by a star import
        ("jax.experimental.shard_map.shard_map", None),  # deprecated, but still there
        ("jax.numpy.clip.a_max=", Span("jax", None, "0.10.0")),
        ("keras._tf_keras.keras.layers.LocallyConnected1D", Span("keras", None, "3.0")),
        ("lightning.pytorch.Trainer.gpus=", Span("lightning", None, "2.0")),
        ("numpy.dtypes", Span("numpy", "1.25", None)),
        ("numpy.alltrue", Span("numpy", None, "2.0")),  # the stubs dropped it earlier
        ("scipy.linalg.tril", Span("scipy", None, "1.13")),
        ("tensorflow.estimator", Span("tensorflow", None, "2.16")),
        ("torch.library.register_fake", Span("torch", "2.4", None)),
        ("transformers.TrainingArguments.eval_strategy=", Span("transformers", "4.41", None)),
        ("huggingface_hub.cached_download", Span("huggingface-hub", None, "0.26")),
        ("jax.tree_mop", None),
        ("../jax.tree_map", None),
    ],
)
def test_when_a_name_came_and_went(name, span):
    assert names.span_of(name) == span


def test_every_replacement_has_a_release_that_removed_it():
    undated = []
    for entry in replacements.entries():
        keywords = getattr(entry, "keywords", ())
        listed = [f"{entry.old}.{keywords[0][0]}="] if keywords else names.prefixes(entry.old)
        spans = [span for span in map(names.span_of, listed) if span and span.removed_in]
        # These modules lost only some of their names, or lost them only for a while.
        is_partial = entry.old.startswith(("keras.backend", "keras.preprocessing"))
        if not (entry.removed_in or spans or is_partial):
            undated.append(listed[-1])
    assert undated == []


SOURCES = {
    "lib": b"from lib._impl import *\nfrom lib._config import Settings\nimport os\n",
    "lib._impl": b"""
__all__ = ["clip"]
def clip(x, low=None, /, *, high=None):
    text = '''
unindented'''
def hidden(): ...
""",
    "lib._config": b"""
class Base:
    rate: float
class Settings(Base):
    steps: int
    def save(self, path, **options):
        return path
""",
}


def test_the_reader_follows_star_imports_and_base_classes():
    release = Release(SOURCES, lambda module: parse_module(SOURCES[module], "lib"), ())
    assert set(release.names_in("lib")) == {"clip", "Settings"}
    assert release.signatures("lib", "clip") == {"clip": {"high"}}
    expected = {"Settings": {"rate", "steps"}, "Settings.save": {"path", "**"}}
    assert release.signatures("lib", "Settings") == expected


def test_a_deprecated_name_counts_until_it_stops_working():
    source = b'def old(): ...\n_deprecations = {"old": ("", old), "gone": ("", None)}\ndel old\n'
    assert set(parse_module(source, "lib").names) == {"old"}
