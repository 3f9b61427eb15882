from logdoctor.environment.model import GpuSample
from logdoctor.live.timeline import MAX_SAMPLES, Timeline


def test_samples_stay_bounded_and_keep_an_early_error():
    timeline = Timeline()
    for lines in range(5000):
        timeline.gpu_samples.append(GpuSample(lines=lines, gpus=()))
        if timeline.is_full:
            timeline.prune([50])
    assert len(timeline.gpu_samples) <= MAX_SAMPLES
    assert {49, 50, 4999} <= {sample.lines for sample in timeline.gpu_samples}
