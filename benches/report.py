"""What a run was asked for, and how its figures are shown: Markdown tables and a chart."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape
from pathlib import Path


@dataclass
class Run:
    binary: Path
    quick: bool
    sizes: list[int]
    families: list[str]
    corpus: list[Path]
    # For the chart: a kind of work, how many times faster we are, and than whom.
    headlines: list[tuple[str, float, str]] = field(default_factory=list)

    def wants(self, family: str) -> bool:
        return not self.families or family in self.families


def figure(value: float) -> str:
    """Three significant digits, and never an exponent."""
    return (
        f"{value:,.0f}"
        if abs(value) >= 99.5
        else f"{value:#.3g}"
        if abs(value) >= 1e-3
        else f"{value:.4f}"
    )


def row(*cells: str | float) -> None:
    shown = (figure(cell) if isinstance(cell, float) else str(cell) for cell in cells)
    print("|", " | ".join(shown), "|", flush=True)


def table(title: str, method: str, columns: Iterable[str]) -> None:
    """Starts a table, whose rows are then printed as they are measured."""
    first, *rest = columns
    print(f"\n### {title}\n\n{method}\n")
    row(first, *rest)
    row("---", *["--:"] * len(rest))


def chart(headlines: list[tuple[str, float, str]]) -> str:
    """Bars on no background, in colours that can be read on white and on black."""
    left, span, top, pitch = 250, 300, 40, 30
    unit = span / max(1, *(ratio for _, ratio, _ in headlines))
    bottom = top + pitch * len(headlines)
    title = "Times as fast as the fastest peer"
    bars = "".join(
        f'<g transform="translate({left} {top + pitch * at})">'
        f'<text x="-10" y="15" text-anchor="end">{escape(work)}</text>'
        f'<rect width="{ratio * unit:.1f}" height="20" rx="2" fill="#2f81f7"/>'
        f'<text x="{max(ratio, 1) * unit + 8:.1f}" y="15">'
        f'<tspan font-weight="bold" fill="#2f81f7">{ratio:.1f}x</tspan> {escape(peers)}'
        "</text></g>\n"
        for at, (work, ratio, peers) in enumerate(headlines)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="760" height="{bottom + 22}" '
        f'viewBox="0 0 760 {bottom + 22}" font-family="sans-serif" font-size="14" fill="#737c87">\n'
        f'<title>{title}</title><text x="{left}" y="20" font-weight="bold">{title}</text>\n{bars}'
        f'<path d="M{left + unit:.1f} {top - 6}V{bottom}" stroke="#737c87" stroke-dasharray="3"/>'
        f'<text x="{left + unit:.1f}" y="{bottom + 15}" text-anchor="middle">1x</text></svg>\n'
    )
