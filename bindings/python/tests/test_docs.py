"""Runs the Python blocks of the manual. A page's blocks run in order, and share their names."""

import re

import pytest

from support import ROOT, run_python

BLOCK = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)
PAGES = [
    page for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")] if BLOCK.search(page.read_text())
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_block_runs(page, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    run_python("\n".join(BLOCK.findall(page.read_text())), cwd=tmp_path)
