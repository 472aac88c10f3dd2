import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np

import pygame
import urto

ROOT = Path(__file__).resolve().parents[3]


def parse_mask(text):
    """A mask from rows of `#` and `.`, separated by `/`."""
    return urto.Mask([[c == "#" for c in row] for row in text.split("/")])


def format_mask(mask):
    return "/".join("".join("#" if p else "." for p in row) for row in np.asarray(mask))


def create_pixel_sprite(x, y):
    return urto.Sprite(parse_mask("#"), position=(x, y))


def create_noise_surface(rng, size, density):
    surface = pygame.Surface(size, pygame.SRCALPHA)
    if all(size):
        noise = np.random.default_rng(rng.getrandbits(32)).random(size)
        pygame.surfarray.pixels_alpha(surface)[:] = (noise < density) * 255
    return surface


def get_bits(mask):
    """A comparable value for a mask of pygame's or of `urto.pygame`."""
    return mask.get_size(), bytes(memoryview(mask)) if all(mask.get_size()) else b""


def run_python(code, python=sys.executable, **options):
    """Runs code in a subprocess, which must exit with status 0, and returns its output."""
    command = [python, "-c", textwrap.dedent(code)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr[-4000:]
    return result.stdout
