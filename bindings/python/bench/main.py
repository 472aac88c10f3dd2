"""Times the Python package against pygame-ce, and prints a Markdown table."""

import argparse
import os
import platform
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sprites", type=Path, help="a directory of PNG files to measure with")
    parser.add_argument("--filter", default="", help="only the rows whose names contain this")
    parser.add_argument("suites", nargs="*", help="if any are named, `python` must be among them")
    options = parser.parse_args()
    if options.sprites and not options.sprites.is_dir():
        parser.error(f"--sprites must be a directory, got {options.sprites}")
    if options.suites and "python" not in options.suites:
        return

    os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    import compare_with_pygame
    import pygame
    from features import compare_features
    from harness import Table, print_row
    from sprite_images import load_surfaces

    print_row("Case", "urto", "Baseline", "Its time", "Speed-up", "Target")
    print_row("---", "--:", "---", "--:", "--:", "---")
    print_row(f"**Python {platform.python_version()}, pygame-ce {pygame.__version__}**", *[""] * 5)
    table = Table(options.filter)
    surfaces = load_surfaces(options.sprites)
    for size in surfaces:
        compare_with_pygame.compare_rotated_pair(table, size, surfaces[size])
        compare_with_pygame.compare_groups(table, size, surfaces[size])
    for size in surfaces:
        compare_with_pygame.compare_mask_creation(table, size, surfaces[size])
    for size in ("small", "large"):
        compare_with_pygame.compare_mask_methods(table, size, surfaces[size])
    compare_features(table, surfaces["medium"])


if __name__ == "__main__":
    main()
