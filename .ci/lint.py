"""lint.py BUILD [FILES...] checks the format and includes of the C++ files, and runs clang-tidy on those
that BUILD compiles, or the web build beside it.

clang-tidy is slow, so a pass is remembered under a hash of all that it depended on. A header is checked through the
files that include it.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from layers import check_layers

ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lutin" / "lint"
TIDY = ["clang-tidy-22", "--quiet", "--extra-arg=-Wno-unknown-warning-option", "--extra-arg=-Wno-error"]


def run(command, folder=ROOT):
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def digest_of(recipe, inputs):
    """A hash of how a file is checked, and of the project's files that the check reads."""
    digest = hashlib.sha256(recipe.encode())
    for name in inputs:
        if (ROOT / name).is_file():
            digest.update((ROOT / name).read_bytes())
    return digest.hexdigest()


def inputs_of(rule, entry):
    """The settings, and the project's own files in a rule for make, as paths that hold wherever the checkout is."""
    paths = [Path(entry["directory"], name).resolve() for name in shlex.split(rule.replace("\\\n", " "))[1:]]
    paths += [folder / ".clang-tidy" for folder in Path(entry["file"]).parents]
    return [os.path.relpath(path, ROOT) for path in paths if path.is_relative_to(ROOT) or path.is_relative_to(entry["directory"])]


def tidy(entry, tool):
    compiler, *flags = shlex.split(entry["command"])
    del flags[flags.index("-o") :]
    recipe = " ".join(word for word in [tool, entry["file"], *flags] if word != "-Werror")
    recipe = recipe.replace(entry["directory"], "").replace(str(ROOT), "")
    listing = PASSED / f"{digest_of(recipe, [])}.inputs"
    if listing.exists() and (PASSED / digest_of(recipe, listing.read_text().splitlines())).exists():
        return True
    if compiler.endswith("em++"):
        settings = [flag for flag in flags if re.match("-s[A-Z]", flag)]
        flags = [flag for flag in flags if flag not in settings]
        flags += shlex.split(run([compiler, "-fwasm-exceptions", *settings, "--cflags"]).stdout)
    with tempfile.NamedTemporaryFile("r") as rule:
        flags.append(f"-Wp,-MD,{rule.name}")  # clang-tidy drops a plain -MD.
        # This check runs only for a browser, where there is no second thread to race with.
        result = run([*TIDY, "--checks=-bugprone-dynamic-static-initializers", entry["file"], "--", *flags], entry["directory"])
        if result.returncode != 0:
            print(result.stdout + re.sub(r"\d+ warnings? generated.\n", "", result.stderr), end="", flush=True)
            return False
        inputs = inputs_of(rule.read(), entry)
    listing.write_text("\n".join(inputs))
    (PASSED / digest_of(recipe, inputs)).touch()
    return True


def types_are_defined_once(files):
    """Two types of one name link without a word, and then share their inline members."""
    places = {}
    for path in sorted(path for path in files if path.is_relative_to(ROOT / "src") or path.is_relative_to(ROOT / "include")):
        scopes = []
        for line in path.read_text().splitlines():
            if opened := re.fullmatch(r"namespace ?([\w:]*) \{", line):
                scopes.append(opened[1])
            elif line.startswith("}  // namespace"):
                scopes.pop()
            elif (found := re.match(r"(?:struct|class|enum class) (\w+)(?: final)?(?: :[^:].*)? \{", line)) and all(scopes):
                places.setdefault("::".join([*scopes, found[1]]), set()).add(str(path))
    faults = [f"{name} is defined in {' and '.join(sorted(paths))}" for name, paths in places.items() if len(paths) > 1]
    print("\n".join(faults) or "types: clean")
    return not faults


def main():
    build = Path(sys.argv[1]).resolve()
    chosen = [Path(name).resolve() for name in sys.argv[2:]]
    for path in chosen:
        if not path.exists():
            sys.exit(f"lint: there is no {path}")
    listing = run(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *chosen])
    if listing.returncode != 0:
        sys.exit(listing.stderr)
    files = {ROOT / name for name in listing.stdout.split("\0") if name.endswith((".cpp", ".hpp"))}
    files = {path for path in files if path.exists()}
    if not files:
        sys.exit("lint: none of those is a C++ file of the project")
    formatted = subprocess.run(["clang-format-22", "--dry-run", "--Werror", *files], check=False).returncode == 0

    layered = check_layers(files) & types_are_defined_once(files)
    # A file that both builds compile is checked as the later does.
    lists = [folder / "compile_commands.json" for folder in (build.parent / "web", build)]
    commands = [entry for path in lists if path.exists() for entry in json.loads(path.read_text())]
    entries = {entry["file"]: entry for entry in commands if Path(entry["file"]).resolve() in files}
    tool = run([TIDY[0], "--version"]).stdout + " ".join(TIDY)
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda entry: tidy(entry, tool), entries.values()))
    print(f"format: {'clean' if formatted else 'run clang-format-22 -i on the files above'}")
    print(f"clang-tidy: {sum(results)} of {len(results)} files clean")
    return 0 if formatted and layered and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
