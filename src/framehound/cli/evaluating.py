"""`evaluate`."""

from pathlib import Path
from typing import Annotated

import typer

from framehound.cli.export_options import Force
from framehound.cli.options import AsJson, LibraryFolder
from framehound.cli.output import print_json, print_table, say, showing_progress
from framehound.library import Library
from framehound.records.evaluations import Evaluation, MissRank

commands = typer.Typer()


@commands.command()
def evaluate(
    labels: Annotated[
        Path,
        typer.Argument(
            metavar="LABELS",
            description="A folder of class folders, or a CSV with columns path and label.",
        ),
    ],
    by: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME[=WEIGHT],...", description="As in search. Repeat it to compare."
        ),
    ] = None,
    distance: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", description="As in search. Repeat it to compare."),
    ] = None,
    k: Annotated[
        int, typer.Option("--k", "--top", metavar="K", description="For precision at K.")
    ] = 20,
    queries: Annotated[
        int | None, typer.Option(metavar="N", description="Ask only a random sample of N queries.")
    ] = None,
    miss_rank: Annotated[
        MissRank, typer.Option(description="The rank of a miss in ANMRR.")
    ] = "k+1",
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", description="Draw the curves as PNG, SVG or PDF.")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
    folder: LibraryFolder = None,
) -> None:
    """Score descriptors and distances on your own labels."""
    with Library(folder) as library, showing_progress() as on_progress:
        found = library.evaluate(
            labels,
            by=by,
            distance=distance,
            k=k,
            queries=queries,
            miss_rank=miss_rank,
            plot=plot,
            force=force,
            on_progress=on_progress,
        )
    for problem in found[0].problems:
        say(f"Left out {problem.path}: {problem.reason}")
    if as_json:
        print_json(found)
        return
    say(f"{found[0].queries:,} queries among {found[0].items:,} items. A low ANMRR is good.")
    headers = ["By", "ANMRR", "mAP", f"Precision at {k}", "Nearest", "Bull's eye"]
    print_table(headers, map(_cells, found))


def _cells(e: Evaluation) -> list[str]:
    scores = e.anmrr, e.mean_average_precision, e.precision_at_k, e.nearest_neighbor, e.bulls_eye
    return [e.title, *(f"{score:.3f}" for score in scores)]
