"""`groups`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from framehound.cli.export_options import Force
from framehound.cli.options import AsJson, LibraryFolder, NotWithin, Within
from framehound.cli.output import clock, print_json, print_table, say, showing_progress
from framehound.library import Library
from framehound.records.groups import GROUP_SIZE, Group
from framehound.records.hits import Hit

commands = typer.Typer()


@commands.command()
def groups(
    group: Annotated[
        int | None,
        typer.Argument(metavar="GROUP", description="Open this group.", show_default=False),
    ] = None,
    depth: Annotated[int, typer.Option(ge=1, metavar="N", description="Show N levels.")] = 1,
    items: Annotated[
        bool,
        typer.Option("--items", description="List all that GROUP holds, the most typical first."),
    ] = False,
    size: Annotated[
        int | None,
        typer.Option(
            ge=1,
            metavar="N",
            description=f"Make groups of about N, from now on. At first {GROUP_SIZE}.",
        ),
    ] = None,
    count: Annotated[
        int | None,
        typer.Option(ge=1, metavar="N", description="Choose the size that gives N groups."),
    ] = None,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", description="Draw the groups' examples in this picture."),
    ] = None,
    force: Force = False,
    within: Within = None,
    not_within: NotWithin = None,
    as_json: AsJson = False,
    folder: LibraryFolder = None,
) -> None:
    """Browse the library as a tree of groups with similar colors."""
    if items and group is None:
        raise typer.BadParameter("name the group whose items to list", param_hint="--items")
    inside, outside = within or (), not_within or ()
    with Library(folder) as library:
        if size or count:
            library.regroup(size=size, count=count)
        with showing_progress() as on_progress:
            found = library.groups(
                group,
                depth=depth,
                within=inside,
                not_within=outside,
                plot=plot,
                force=force,
                on_progress=on_progress,
            )
        if group is not None and (items or found[0].id == group):
            hits = library.group_items(group, within=inside, not_within=outside)
            (print_json if as_json else _print_items)(hits)
        else:
            (print_json if as_json else _print_groups)(found)


def _print_groups(found: Sequence[Group]) -> None:
    if not found:
        say("There is nothing to group: index some files first, or widen --in.")
        return
    print_table(
        ["Group", "Items", "Subgroups", "Most typical"],
        (
            ["  " * (g.depth - 1) + str(g.id), g.size, g.subgroups or None, _place(g.examples[0])]
            for g in found
        ),
    )


def _print_items(hits: Sequence[Hit]) -> None:
    print_table(["Rank", "Likeness", "Item"], ([h.rank, f"{h.score:.2f}", _place(h)] for h in hits))


def _place(hit: Hit) -> str:
    return hit.path if hit.start is None else f"{hit.path} at {clock(hit.start)}"
