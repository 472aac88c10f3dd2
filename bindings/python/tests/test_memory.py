import gc
import sys

import pytest

import urto
from support import run_python


def test_allocated_bytes_track_native_objects():
    gc.collect()
    initial_bytes = urto.get_allocated_bytes()
    mask = urto.Mask.blank(1024, 1024)
    assert urto.get_allocated_bytes() - initial_bytes >= 1024 * 1024 // 8
    del mask
    assert urto.get_allocated_bytes() == initial_bytes


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
def test_objects_stay_usable_after_memory_error():
    run_python("""
        import resource, numpy, urto, urto.pygame
        from pathlib import Path
        mask, world = urto.Mask.filled(9, 9), urto.World()
        ids = world.add_many(mask, numpy.zeros((6000, 2)))
        positions = numpy.zeros((300_000, 2))
        used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + (24 << 20), resource.RLIM_INFINITY))

        for call in (
            lambda: urto.Mask.blank(16384, 16384),
            lambda: mask.resize(16384, 16384),
            lambda: urto.pygame.Mask((16384, 16384)),
            lambda: urto.Polygon([(0, 0)] * 3_000_000),
            lambda: world.add_many(mask, positions),
            world.step,
        ):
            hash_before = world.hash()
            try:
                call()
                raise SystemExit("the call did not run out of memory")
            except MemoryError:
                assert len(world) == 6000
                assert call == world.step or world.hash() == hash_before

        assert urto.overlaps(urto.Sprite(mask), (1, 1))
        for body in ids[50:]:
            world.remove(body)
        world.step()
        expected = [[a, b] for a in ids[:50].tolist() for b in ids[:50].tolist() if a < b]
        assert world.pairs_array().tolist() == world.begin_events_array().tolist() == expected
    """)
