"""snippets.py COMPILER [PAGES...] compiles every C++ block of the README and the manual, and follows their links.

A block with a `main` is a program. A block whose lines are all in a program on its page is a quotation of it. Any other
is part of a game: its members if one of them overrides, and otherwise statements that may use `app`, `canvas`, `frame`,
`tick` and `input`. A comment `<!-- given: Image hero; -->` gives more members to the blocks after it on its page.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PIECES = re.compile(r"<!-- given:(?P<given>.*?)-->|^```cpp\n(?P<code>.*?)^```", re.M | re.S)
PRELUDE = "".join(f"#include <{name}>\n" for name in ("lutin/lutin.hpp", "cassert", "cmath", "cstdio")) + "using namespace lutin;\n"
CONTEXT = "Canvas& canvas, const Frame& frame, const Tick& tick, const Input& input"


def is_program(code):
    return "int main(" in code


def lines_of(code):
    return {line.strip() for line in code.splitlines()} - {""}


def sources_of(page):
    """Yields each program, and then the types that hold all the rest."""
    text = page.read_text(encoding="utf-8")
    pieces = list(PIECES.finditer(text))
    programs = [lines_of(piece["code"]) for piece in pieces if is_program(piece["code"] or "")]
    given, parts = "", []
    for piece in pieces:
        given += piece["given"] or ""
        if not piece["code"]:
            continue
        line = text.count("\n", 0, piece.start("code")) + 1
        code = f'\n#line {line} "{page.as_posix()}"\n{piece["code"]}'
        if is_program(code):
            yield code
        elif not any(lines_of(piece["code"]) <= program for program in programs):
            body = code if re.search(r"^void .* override", code, re.M) else f"void run({CONTEXT}) {{{{{code}}}}}"
            parts.append(f"struct Given{line} : Game {{{given}}};\nstruct Part{line} : Given{line} {{{body}}};\n")
    if parts:
        yield "".join(parts)


def joined(sources):
    """The programs, and one source for all else, since most of a small file's time goes on starting the compiler."""
    rest = "".join(f"namespace page{i} {{{source}}}\n" for i, source in enumerate(sources) if not is_program(source))
    return [*filter(is_program, sources), PRELUDE + rest]


def broken_links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.S)
    return [link for link in re.findall(r"\]\((?!\w+:)([^)#]+)", prose) if not (page.parent / link).exists()]


def main():
    pages = [Path(name).resolve() for name in sys.argv[2:]] or sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
    broken = [f"{page}: there is no {link}" for page in pages for link in broken_links(page)]
    print(*broken, sep="\n")
    with tempfile.TemporaryDirectory() as folder:
        # Nearly all of the time would go on reading lutin.hpp again for each source.
        command = [sys.argv[1], "-std=c++23", "-w", f"-I{folder}", f"-I{ROOT / 'include'}"]
        Path(folder, "lutin").mkdir()
        subprocess.run([*command, "-xc++-header", ROOT / "include/lutin/lutin.hpp", "-o", f"{folder}/lutin/lutin.hpp.gch"], check=True)
        failures = broken + [
            source for source in joined([source for page in pages for source in sources_of(page)])
            if subprocess.run([*command, "-fsyntax-only", "-xc++", "-"], input=source.encode(), check=False).returncode != 0
        ]
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
