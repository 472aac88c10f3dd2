"""Fails if a page links to a file that does not exist."""

import re
import sys
from pathlib import Path

broken = [
    f"{page}: {target}"
    for page in map(Path, sys.argv[1:])
    for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]*)?\)", page.read_text(encoding="utf-8"))
    if not (page.parent / target).exists()
]
sys.exit("\n".join(broken) or 0)
