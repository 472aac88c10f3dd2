"""Misuse must end in an exception. Each case runs in its own process, to detect crashes."""

from support import ROOT, run_python


def test_invalid_arguments_to_every_call():
    output = run_python("import misuse; misuse.main()", cwd=ROOT / "bindings/python/tests")
    succeeded, raised = map(int, output.split())
    assert succeeded > 2000
    assert raised > 2000


def test_results_and_views_outlive_their_owners():
    run_python("""
        import gc, urto
        world = urto.World()
        ids = world.add_many(urto.Mask.filled(2, 2), [(0, 0), (1, 0)])
        world.step()
        pairs, array, sprite = world.pairs(), world.pairs_array(), world.sprite(ids[0])
        view, body = world.view(ignore=[ids[1]]), world.body(ids[0])
        assert urto.overlaps(view, body)
        world.restore(urto.World().save())
        world.step()
        del world
        gc.collect()
        assert pairs == [tuple(ids)] and array.tolist() == [ids.tolist()]
        assert not urto.overlaps(view, sprite) and not urto.overlaps(body, sprite)
        assert urto.overlaps(sprite, (1, 1))
    """)


def test_callbacks_that_mutate_arguments_during_a_call():
    run_python("""
        import gc, pygame, urto, urto.pygame
        world, mask = urto.World(), urto.Mask.filled(9, 9)
        empty = world.save()

        def refill():
            world.restore(empty)
            world.add_many(mask, [(0, 0)] * 20)
            world.step()

        class MutatingNumber:
            def __init__(self, mutate): self.mutate = mutate
            def __float__(self): self.mutate(); return 1.0
            def __index__(self): self.mutate(); return 1

        points = []
        points += [(MutatingNumber(points.clear), 0), (5, 0), (0, 5)]
        assert len(urto.Polygon(points).points) == 3
        assert urto.raycast((MutatingNumber(refill), 1), (5, 5), world).fraction == 0

        class MutatingFinalizer:
            def __init__(self): self.cycle = self
            def __del__(self):
                if is_enabled:
                    world.restore(empty)
                    MutatingFinalizer()

        gc.set_threshold(1)
        for read in world.pairs, world.pairs_array, lambda: world.query((1, 1)):
            is_enabled = False
            gc.collect()
            refill()
            is_enabled = True
            MutatingFinalizer()
            assert len(read()) in (0, 20, 190)
        is_enabled = False

        bits = urto.pygame.Mask((500, 500), True)
        assert bits.overlap(bits, (MutatingNumber(lambda: bits.__init__((1, 1))), 0)) is None

        class Shrinking(pygame.sprite.Sprite):
            mask = bits
            @property
            def rect(self):
                bits.__init__((3, 3), True)
                group.clear()
                return pygame.Rect(0, 0, 3, 3)

        group = [Shrinking() for _ in range(50)]
        collided = urto.pygame.collide_mask
        assert len(urto.pygame.groupcollide(list(group), group, False, False, collided)) == 50
    """)


def test_threads_that_share_a_world_and_a_mask():
    run_python("""
        import sys, time, urto
        from concurrent.futures import ThreadPoolExecutor
        sys.setswitchinterval(1e-6)
        world, mask = urto.World(), urto.Mask.filled(40, 40)
        world.add_many(mask, [(i % 30 * 30, i // 30 * 30) for i in range(900)])
        saved, view = world.save(), world.view()
        jobs = [
            lambda: (world.add(mask, angle=1), world.step(threads=2), world.restore(saved)),
            lambda: (mask.erase(urto.Circle((9, 9), 30)), mask.invert()),
            lambda: (world.pairs(), urto.raycast_all((0, 0), (900, 900), view)),
            lambda: urto.Mask(urto.Mask.filled(5, 5)._repr_png_()),
        ]
        def repeat(job):
            for _ in range(60): job()
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(repeat, jobs))
        assert len(world) == 900
    """)


def test_exit_while_daemon_threads_are_inside_calls(tmp_path):
    run_python(
        """
        import threading, time, numpy, pygame, urto, urto.pygame
        urto.assets.save_png("a.png", numpy.zeros((300, 300), numpy.uint8))

        class Slow:
            mask = urto.pygame.Mask((1, 1))
            rect = property(lambda self: time.sleep(0.0001) or (0, 0, 1, 1))

        def repeat_forever(job):
            while True: job()

        for job in (
            lambda: urto.Mask("a.png"),
            lambda: urto.Mask.from_predicate(99, 99, lambda x, y: time.sleep(0.0001)),
            lambda: urto.pygame.collide_mask(Slow(), Slow()),
        ):
            threading.Thread(target=repeat_forever, args=(job,), daemon=True).start()
        time.sleep(0.1)
        """,
        cwd=tmp_path,
    )
