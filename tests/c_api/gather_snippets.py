"""Writes one C program from the ```c blocks of the given pages.

Each block is a list of statements, nested in the scope of those before it on its page.
"""

import re
import sys
from pathlib import Path

output, *pages = sys.argv[1:]
program = "#include <assert.h>\n#include <stdio.h>\n#include <urto/urto.h>\nint main(void) {\n"
for page in pages:
    blocks: list[str] = re.findall(r"```c\n(.*?)```", Path(page).read_text("utf-8"), re.DOTALL)
    program += "".join("{\n" + block for block in blocks) + "}" * len(blocks)
Path(output).write_text(program + "}\n", "utf-8")
