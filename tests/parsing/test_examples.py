"""Check the written examples in `examples/`, and that every grammar alternative has an example."""

import typing

import pytest

from logdoctor.events.values import Bytes
from logdoctor.parsing.grammar import built_in_messages
from tests.parsing.coverage import describe, matched_by, unmatched, written_examples
from tests.support import GIB, MIB, events

EXAMPLES = list(written_examples())

# Each key is a part of one example, and its value is every size in that example's event.
SIZES = {
    "allocation_refused__device": {
        "from device": {"requested": 6 * GIB},
        "device memory of": {"requested": 18 * GIB},
    },
    "allocation_refused__unified": {
        "bytes unified memory": {"requested": 64 * GIB},
        "of unified memory": {"requested": 96 * GIB},
    },
    "pool_exhausted__allocator": {"rounded to": {"requested": 1_200_000_000}},
    "pool_exhausted__status": {
        "allocate 5368709120": {"requested": 5 * GIB},
        "request for": {"requested": 768 * MIB},
    },
    "pool_exhausted__async": {"cuMemAllocAsync": {"requested": 3 * GIB}},
    "pool_exhausted__tensor": {"EigenAllocator": {"requested": 16 * MIB}},
    "optional_allocation_failed__buffer": {"freed_by_count": {"requested": 2.25 * GIB}},
    "optional_allocation_failed__cache": {"trying to allocate": {"requested": 1.5 * GIB}},
    "pool_created__preallocated": {
        "device 0": {"size": 30 * GIB},
        "device 1": {"size": 63_771_869_184},
    },
    "pool_created__growing": {"will use up to": {"size": 18 * GIB}},
    "pool_created__tensorflow": {"Created device": {"size": 13760 * MIB}},
    "pool_shortfall": {"shared region": {"size": 12.5 * GIB, "limit": 60 * GIB}},
    "pool_statistics": {
        "MaxInUse": {
            "limit": 10 * GIB,
            "in_use": 9 * GIB,
            "peak": 9.5 * GIB,
        },
        "Sum Total": {"in_use": 8.75 * GIB},
        "memory_limit_": {"pool": 7 * GIB, "limit": 8 * GIB},
        "memory summary": {"free": 1.5 * GIB, "pool": 16 * GIB, "limit": 18 * GIB},
    },
    "live_chunks": {"totalling": {"size": 64 * MIB, "total": 768 * MIB}},
    "free_memory": {
        "Memory usage": {"free": 12 * MIB, "total": 24 * GIB},
        "Reported by CUDA": {"free": 144 * MIB, "total": 16 * GIB},
    },
    "free_at_start": {
        "totalMemory": {"free": 10.25 * GIB, "total": 11 * GIB},
        "Total memory": {"free": 212.5 * MIB, "total": 8 * GIB},
    },
    "rematerialization": {
        "down from": {"limit": 28 * GIB, "reduced": 41 * GIB, "original": 45 * GIB},
    },
    "program_memory__arguments": {"base limit": {"size": 36 * GIB, "limit": 30 * GIB}},
    "program_memory__total": {"total allocation": {"size": 22.5 * GIB}},
    "padded_memory": {"Unpadded": {"size": 7 * GIB, "total": 14 * GIB}},
    "peak_buffers": {"Buffer 1": {"sizes": (4 * GIB,)}},
    "autotune_failed__scratch": {
        "algorithm_picker": {"requested": 4.5 * GIB},
        "requested memory size": {"requested": 1152 * MIB},
        "Skipping tactic": {"requested": 6 * GIB},
    },
    "torch_out_of_memory": {
        "already allocated": {
            "requested": 512 * MIB,
            "total": 16 * GIB,
            "allocated": 13.5 * GIB,
            "free": 96 * MIB,
            "reserved": 14.75 * GIB,
        },
        "non-PyTorch memory": {
            "requested": 3 * GIB,
            "total": 64 * GIB,
            "free": 1.25 * GIB,
            "holders": (20 * GIB,),
            "own": 42.5 * GIB,
            "allocated": 40 * GIB,
            "cached": 900 * MIB,
        },
    },
    "constant_allocation_failed": {"new constant": {"requested": 128 * MIB}},
    "memory_taken": {"on startup": {"total": 79.25 * GIB, "budget": round(71.33 * GIB)}},
    "device_full__program": {
        "memory space hbm": {"need": 19.5 * GIB, "total": 15.75 * GIB},
        "HLO temporaries": {"need": 48 * GIB, "total": 31.25 * GIB},
        "Aborting compilation": {"need": 1536 * GIB, "total": 95 * GIB},
        "TensorCore": {"need": 60 * GIB, "total": 95.75 * GIB},
        "space=hbm": {"requested": 64 * GIB, "total": 16 * GIB},
    },
    "device_full__buffer": {
        "Attempting to allocate": {"requested": 2 * GIB, "free": 640 * MIB},
        "Attempting to reserve": {"requested": 9.5 * GIB, "free": 7.25 * GIB},
    },
    "device_full__metal": {
        "MPS allocated": {"requested": 512 * MIB, "in_use": 16.5 * GIB, "limit": 18 * GIB},
    },
    "device_full__single": {"Invalid buffer size": {"requested": 24.5 * GIB}},
    "device_full__capped": {
        "Available memory": {"requested": 288 * MIB},
        "limit set to": {"requested": GIB, "limit": 4 * GIB},
    },
    "device_full__library": {
        "BFCArena": {"requested": 576 * MIB},
        "out of memory to allocate": {"requested": 800 * MIB},
        "Error: Out of memory allocating": {"requested": 2 * GIB, "in_use": 14 * GIB},
        "failed: Out of memory allocating": {"requested": 512 * MIB, "in_use": 7 * GIB},
        "alloc_buffer": {"requested": 9 * GIB},
        "CUDA0 buffer": {"requested": 1.25 * GIB},
        "error on GPU": {"requested": 1.5 * GIB},
        "CUDA error (failed": {"requested": 2.5 * GIB},
    },
    "host_allocation_failed__pinned": {
        "bytes on host": {"requested": 16 * GIB},
        "memory of size": {"requested": 8 * GIB},
        "of pinned host memory": {"requested": 32 * GIB},
        "Out of host memory": {"requested": 12 * GIB},
        "CUDA host alloc": {"requested": 6 * MIB},
    },
    "host_allocation_failed__ordinary": {
        "Out of memory allocating": {"requested": 256 * GIB},
        "for an array": {"requested": 128 * GIB},
        "DefaultCPUAllocator": {"requested": 80 * GIB},
    },
    "large_host_allocation": {"exceeds 10%": {"size": 3.5 * GIB}},
    "shared_memory_failed__nccl": {
        "while creating": {"requested": 9 * MIB},
        "failed to extend": {"requested": 5 * MIB},
    },
}
SIZE_CASES = [(name, part) for name, parts in SIZES.items() for part in parts]


def example_with(name, part):
    (text,) = (text for filed_under, text in EXAMPLES if filed_under == name and part in text)
    return text


def size_fields(event_type):
    """Return the names of the event's fields that hold a size in bytes, or several."""
    hints = typing.get_type_hints(event_type, include_extras=True)
    return {name for name, hint in hints.items() if Bytes in (hint, *typing.get_args(hint))}


def test_each_example_yields_the_message_that_it_is_filed_under():
    wrong = [
        (name, text)
        for name, text in EXAMPLES
        if name not in {message.name for message in matched_by(text)}
    ]
    assert wrong == []


def test_every_alternative_is_matched_by_an_example():
    assert [describe(message) for message in unmatched()] == []


@pytest.mark.parametrize(("name", "part"), SIZE_CASES)
def test_sizes_are_extracted_in_bytes(name, part):
    event_type = next(message.event_type for message in built_in_messages() if message.name == name)
    found = [
        {field: size for field in size_fields(event_type) if (size := getattr(event, field))}
        for event in events(example_with(name, part), event_type)
    ]
    # An error code on the same line makes a second event, which has no sizes.
    assert [sizes for sizes in found if sizes] == [SIZES[name][part]]


def test_every_memory_alternative_that_has_a_size_is_checked():
    checked = set().union(*(matched_by(example_with(name, part)) for name, part in SIZE_CASES))
    unchecked = [
        describe(message)
        for message in built_in_messages()
        if message.file.path.endswith("memory.lark")
        and size_fields(message.event_type).intersection(message.fields)
        and message not in checked
    ]
    assert unchecked == []
