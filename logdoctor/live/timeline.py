"""Keep the GPU samples of a whole run in bounded memory."""

from __future__ import annotations

from collections.abc import Iterable

from logdoctor.analysis.gpu_memory import samples_around
from logdoctor.environment.model import GpuSample, MemorySample

MAX_SAMPLES = 192
KEPT_RECENT_SAMPLES = 16
KEPT_LINES = 12  # problem lines at each end of the log whose samples are kept


class GpuSampleHistory:
    """GPU samples by log line, and the job's peak memory by training step."""

    def __init__(self) -> None:
        self.gpu_samples: list[GpuSample] = []
        self.memory_samples: list[MemorySample] = []

    def add(self, sample: GpuSample, steps: int) -> None:
        self.gpu_samples.append(sample)
        held = max((gpu.held_by_job for gpu in sample.gpus), default=0)
        if held > (self.memory_samples[-1].held if self.memory_samples else 0):
            earlier = [peak for peak in self.memory_samples if peak.steps < steps]
            self.memory_samples = [*earlier, MemorySample(steps, held)]
            if len(self.memory_samples) > MAX_SAMPLES:
                self.memory_samples = self.memory_samples[::2]

    @property
    def is_full(self) -> bool:
        return len(self.gpu_samples) >= MAX_SAMPLES

    def prune(self, lines: Iterable[int]) -> None:
        """Keep only the latest samples, and those around the first and last of these lines."""
        ordered = sorted(set(lines))
        kept = set(range(len(self.gpu_samples))[-KEPT_RECENT_SAMPLES:])
        for line in {*ordered[:KEPT_LINES], *ordered[-KEPT_LINES:]}:
            kept.update(samples_around(self.gpu_samples, line))
        self.gpu_samples = [self.gpu_samples[position] for position in sorted(kept)]
