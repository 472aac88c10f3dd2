"""Runs the mask tests that ship with pygame-ce, with `urto.pygame` substituted."""

import json

from support import run_python

SWAP_AND_RUN = """
    import json, unittest
    import pygame
    import urto.pygame

    for name in ("Mask", "MaskType", "from_surface", "from_threshold"):
        setattr(pygame.mask, name, getattr(urto.pygame, name))
    pygame.Mask = urto.pygame.Mask
    from pygame.tests import mask_test

    result = unittest.TestResult()
    unittest.defaultTestLoader.loadTestsFromModule(mask_test).run(result)
    failures = [traceback for _, traceback in result.failures + result.errors]
    print(json.dumps([result.testsRun - len(result.skipped), failures]))
"""


def test_pygame_mask_tests_pass():
    test_count, failures = json.loads(run_python(SWAP_AND_RUN).splitlines()[-1])
    assert test_count > 250
    assert not failures, "\n".join(failures)
