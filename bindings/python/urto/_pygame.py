"""The native part of `urto.pygame`. Importing it imports pygame."""

import sys

from ._urto import _fill_pygame_module

_fill_pygame_module(sys.modules[__name__])
