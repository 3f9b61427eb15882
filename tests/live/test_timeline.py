from logdoctor.environment.model import GpuSample
from logdoctor.live.sampler import MAX_SAMPLES, GpuSampleHistory


def test_samples_stay_bounded_and_keep_an_early_error():
    history = GpuSampleHistory()
    for lines in range(5000):
        history.gpu_samples.append(GpuSample(lines=lines, gpus=()))
        if history.is_full:
            history.prune([50])
    assert len(history.gpu_samples) <= MAX_SAMPLES
    assert {49, 50, 4999} <= {sample.lines for sample in history.gpu_samples}
