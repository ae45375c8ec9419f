"""Times crossrun beside its peers, checks the answers, and prints Markdown tables."""

import argparse
import os
from importlib.metadata import version
from pathlib import Path

import classic
import features
import generating
import graphs
import interfaces
import load
from product import built, output_of
from puzzles import CheckFailed
from report import Run, chart

SUITES = {
    "matching": graphs.MATCHING.suite,
    "flow": graphs.FLOW.suite,
    "classic": classic.suite,
    "http": interfaces.http,
    "cli": interfaces.cli,
    "features": features.suite,
    "generating": generating.suite,
    "sweep": graphs.sweep,
    "load": load.suite,
    "overload": load.overload,
    "overload-256": load.overload_small,
}


def describe_machine(binary: Path) -> None:
    processor = output_of("lscpu").partition("Model name:")[2].splitlines()[0].strip()
    print(f"{output_of(binary, '--version')} on {processor}, {len(os.sched_getaffinity(0))} cores.")
    debian = ("libsuitesparse-dev", "libgecode-dev", "wrk", "hyperfine")
    print(
        "From Debian:",
        output_of("dpkg-query", "-Wf", "${Package} ${Version}, ", *debian)[:-1] + ".",
    )
    print(
        "From PyPI:",
        ", ".join(f"{name} {version(name)}" for name in ("igraph", "thinhpf", "ortools")) + ".",
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="benches/run", description=__doc__)
    option = parser.add_argument
    option("suites", nargs="*", metavar="SUITE", help=f"{', '.join(SUITES)}; by default, all")
    option(
        "--corpus",
        nargs="+",
        type=Path,
        default=[],
        help="classic puzzles: JSON Lines files, or their directory",
    )
    option("--family", nargs="+", default=[], help="only these families and classic sets")
    option(
        "--size", nargs="+", type=int, default=[], help="grid sides for matching, flow and sweep"
    )
    option("--quick", action="store_true", help="small sizes and few puzzles, as a trial")
    option("--binary", type=Path, help="time this crossrun instead of building one")
    option("--chart", type=Path, help="write the headline ratios to this SVG file")
    option("--setup", action="store_true", help="install and build, but time nothing")
    options = parser.parse_args()
    suites = options.suites or list(SUITES)
    if unknown := set(suites) - SUITES.keys():
        parser.error(f"no suite {', '.join(unknown)}; there are {', '.join(SUITES)}")
    corpus = [
        file
        for path in options.corpus
        for file in (sorted(path.glob("*.jsonl")) if path.is_dir() else [path])
    ]
    if options.corpus and not (corpus and all(map(Path.exists, corpus))):
        parser.error("--corpus needs files that exist, or a directory with .jsonl files")

    binary = options.binary.resolve() if options.binary else built("--bin", "crossrun")
    if options.setup:
        built("--example", "bare_axum")
        return
    describe_machine(binary)
    run = Run(binary, options.quick, options.size, options.family, corpus)
    failed = []
    for suite in suites:
        try:
            SUITES[suite](run)
        except CheckFailed as claim:
            print(f"\n**`{suite}` stopped at a check that failed:** {claim}")
            failed.append(suite)
    if failed:
        raise SystemExit(f"checks failed in: {', '.join(failed)}")
    if options.chart:
        if not run.headlines:
            parser.error("--chart needs figures from matching, flow or classic")
        options.chart.write_text(chart(run.headlines))


if __name__ == "__main__":
    main()
