"""Checks every include of src/ and include/lutin/ against the table of modules in docs/architecture.md."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAYERS = ["core", "graphics", "system", "game", "runtime"]
UMBRELLA_HEADER = "lutin"
# The only modules that may include these third-party headers.
RESTRICTED_HEADERS = {"system/platform": r"SDL|EGL/|emscripten|unistd|fcntl|dlfcn|sys/|windows\.h", "graphics/gl": r"GLES|GL/"}


@dataclass
class Module:
    path: str
    public_headers: list[str]
    dependencies: list[str]  # Within its layer.

    @property
    def layer_index(self) -> int:
        return LAYERS.index(self.path.split("/")[0])

    @property
    def name(self) -> str:
        return self.path.split("/")[-1]

    def may_include(self, other: "Module") -> bool:
        is_listed = other.layer_index == self.layer_index and other.name in self.dependencies
        return other is self or other.layer_index < self.layer_index or is_listed


def read_modules() -> list[Module]:
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([\w/]+)` \|[^|\n]*\|([^|\n]*)\|([^|\n]*)\|$", text, re.M)
    return [Module(path, re.findall(r"\w+", headers), re.findall(r"\w+", names)) for path, headers, names in rows]


def find_owner(modules: list[Module], include_path: str) -> Module | None:
    """`include_path` is relative to src/ or include/."""
    if include_path.startswith("lutin/"):
        return next((module for module in modules if Path(include_path).stem in module.public_headers), None)
    return next((module for module in modules if include_path.startswith(module.path + "/")), None)


def find_cycles(modules: list[Module]) -> list[str]:
    """The table has no cycle if each module depends only on earlier rows."""
    return [
        f"docs/architecture.md: {module.path} depends on {name}, which is not an earlier row"
        for index, module in enumerate(modules)
        for name in module.dependencies
        if name not in [earlier.name for earlier in modules[:index]]
    ]


def check_file(modules: list[Module], path: Path) -> list[str]:
    include_path = Path(*path.relative_to(ROOT).parts[1:]).as_posix()
    if include_path == f"lutin/{UMBRELLA_HEADER}.hpp":
        return []
    module = find_owner(modules, include_path)
    if module is None:
        return [f"{path}: no module of docs/architecture.md owns this file"]
    text = path.read_text(encoding="utf-8")
    errors = []
    for included in re.findall(r'^#include "([\w/-]+/[\w-]+\.hpp)"', text, re.M):
        owner = find_owner(modules, included)
        if owner is None or not module.may_include(owner):
            errors.append(f"{path}: docs/architecture.md does not let {module.path} include {included}")
    for owner_path, pattern in RESTRICTED_HEADERS.items():
        if module.path != owner_path and (match := re.search(f"^#include <({pattern}).*", text, re.M)):
            errors.append(f"{path}: only {owner_path} may {match[0]}")
    return errors


def check_layers(files: set[Path]) -> bool:
    modules = read_modules()
    errors = find_cycles(modules)
    for path in sorted(files):
        if path.is_relative_to(ROOT / "src") or path.is_relative_to(ROOT / "include"):
            errors += check_file(modules, path)
    print("\n".join(errors) or "includes: clean")
    return not errors
