"""Writes one program from the ```cpp blocks of the given pages.

Each block is nested in the scope of those before it on its page. A block that follows
`<!-- compile only -->` is not run, and has a scope to itself.
"""

import json
import re
import sys
from pathlib import Path

BLOCK = re.compile(r"(<!-- compile only -->\n)?```cpp\n(.*?)```", re.DOTALL)
INCLUDE = re.compile(r"^#include .*$", re.MULTILINE)
COMMON = ["array", "cassert", "cmath", "cstdio", "numbers", "string", "thread", "urto/urto.hpp"]

output, *pages = sys.argv[1:]
includes = [f"#include <{name}>" for name in COMMON]
functions = []
for page in pages:
    text = Path(page).read_text(encoding="utf-8")
    body = closing = ""
    for block in BLOCK.finditer(text):
        includes += INCLUDE.findall(block[2])
        line = text.count("\n", 0, block.start(2)) + 1
        code = f"#line {line} {json.dumps(page)}\n{INCLUDE.sub('', block[2])}"
        body += f"if (false) {{\n{code}}}\n" if block[1] else f"{{\n{code}"
        closing += "" if block[1] else "}"
    functions.append(f"[] {{\n{body}{closing}}}();\n")
Path(output).write_text(
    "\n".join(includes) + "\nint main() {\n" + "".join(functions) + "}\n", encoding="utf-8"
)
