"""report.py RESULTS writes the tables of docs/performance.md and its chart, from the output of `lutin-bench --json`."""

import json
import math
import re
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
PEERS = {"blend2d": "Blend2D", "skia": "Skia", "cairo": "Cairo", "sdl2": "SDL2", "sfml": "SFML", "box2d": "Box2D"}
BASELINES = {"10x", "96x96", "budget", "early", "memcpy"}


@dataclass
class Row:
    workload: str
    peer: str
    ours: float
    theirs: float
    our_cpu: float
    their_cpu: float
    unit: str

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def select_fastest_peers(lines: list[str]) -> dict[str, Row]:
    rows: dict[str, Row] = {}
    for r in map(json.loads, lines):
        peer = PEERS.get(r["peer"], r["peer"])
        row = Row(r["workload"], peer, r["lutin_ms"], r["peer_ms"], r["lutin_cpu_ms"], r["peer_cpu_ms"], r["unit"])
        if row.workload == "app/compile" and peer != "SFML":
            continue  # The others are C.
        if row.workload not in rows or row.theirs < rows[row.workload].theirs:
            rows[row.workload] = row
    return rows


def format_number(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:#.3g}"


def format_ratio(ratio: float) -> str:
    return f"{ratio:.0f}×" if ratio >= 10 else f"{ratio:.1f}×" if ratio >= 1.05 else f"{ratio:.2f}×"


def format_table(rows: dict[str, Row], peer_heading: str) -> str:
    lines = [f"| workload | Lutin, ms (CPU) | {peer_heading} | its ms (CPU) | ratio | one thread |", "| --- | --: | --- | --: | --: | --: |"]
    for name, row in rows.items():
        if name.endswith("/1t"):
            continue
        ours, theirs = (
            f"{format_number(min_time)} ({format_number(cpu)})" if row.unit == "ms" else f"{format_number(min_time)} {row.unit}"
            for min_time, cpu in ((row.ours, row.our_cpu), (row.theirs, row.their_cpu))
        )
        single_thread_ratio = format_ratio(rows[name + "/1t"].ratio) if name + "/1t" in rows else ""
        lines.append(f"| `{name}` | {ours} | {row.peer} | {theirs} | **{format_ratio(row.ratio)}** | {single_thread_ratio} |")
    return "\n".join(lines)


def render_chart(rows: list[Row]) -> str:
    left, top, step, pixels_per_doubling = 140, 52, 22, 96
    bottom = top + step * len(rows)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 {bottom + 30}" width="760" font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" rx="8" fill="#181c28"/><g fill="#e6e9f2">',
        '<text x="20" y="30" font-size="16" font-weight="bold">Lutin\'s own scenes: times as fast as the fastest peer</text>',
    ]
    for power in range(6):
        x = left + power * pixels_per_doubling
        parts.append(f'<path d="M{x} {top - 4}V{bottom}" stroke="#394058"/>')
        parts.append(f'<text x="{x}" y="{bottom + 18}" text-anchor="middle" fill="#9aa3bd">{2**power}×</text>')
    for index, row in enumerate(sorted(rows, key=lambda row: -row.ratio)):
        y, length = top + index * step, math.log2(row.ratio) * pixels_per_doubling
        parts.append(f'<text x="{left - 10}" y="{y + 13}" text-anchor="end">{row.workload.removeprefix("cpu/")}</text>')
        parts.append(f'<path d="M{left} {y + 1}h{length:.0f}v15H{left}z" fill="#5ec9a7"/>')
        parts.append(f'<text x="{left + max(length, 0) + 8:.0f}" y="{y + 13}">{format_ratio(row.ratio)} <tspan fill="#9aa3bd">{row.peer}</tspan></text>')
    return "\n".join([*parts, "</g></svg>\n"])


def main() -> None:
    rows = select_fastest_peers(Path(sys.argv[1]).read_text(encoding="utf-8").splitlines())
    headline = [row for name, row in rows.items() if name.startswith("cpu/") and not name.endswith("/1t")]
    (DOCS / "images" / "performance.svg").write_text(render_chart(headline), encoding="utf-8")
    page = DOCS / "performance.md"
    without_peer = {name: row for name, row in rows.items() if row.peer in BASELINES}
    with_peer = {name: row for name, row in rows.items() if name not in without_peer}
    tables = iter([format_table(with_peer, "fastest peer"), format_table(without_peer, "baseline")])
    text = re.sub(r"^\| workload .*\n(\|.*\n)*", lambda _: next(tables) + "\n", page.read_text(encoding="utf-8"), flags=re.M)
    page.write_text(text, encoding="utf-8")
    ratios = [row.ratio for row in headline]
    print(f"cpu/ rows: median {format_ratio(statistics.median(ratios))}, least {format_ratio(min(ratios))}")


if __name__ == "__main__":
    main()
