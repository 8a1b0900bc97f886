"""`describe` and `compare`."""

from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from framehound.cli.export_options import Force
from framehound.cli.options import AsJson, LibraryFolder
from framehound.cli.output import print_json, print_table, say
from framehound.library import Library
from framehound.records.explanations import Comparison, Portrait, ShapeFacts
from framehound.records.queries import Example

commands = typer.Typer()


@commands.command()
def describe(
    file: Annotated[str, typer.Argument(metavar="FILE[@TIME]")],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            description="The sheet to draw: PNG, JPEG, SVG or PDF. "
            "Default: NAME-described.png here, or none with --json.",
        ),
    ] = None,
    region: Annotated[
        str | None,
        typer.Option(
            metavar="L,T,R,B", description="Only this part, in shares of the width and height."
        ),
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
    folder: LibraryFolder = None,
) -> None:
    """Draw and list what each descriptor sees in a picture or frame. It need not be indexed."""
    if output is None and not as_json:
        output = _default_output(file)
    with Library(folder) as library:
        portrait = library.describe(file, output, region=region, force=force)
    if as_json:
        print_json([portrait])
    else:
        _print_portrait(portrait)
    if output is not None:
        say(f"Wrote {output}")


@commands.command()
def compare(
    first: Annotated[str, typer.Argument(metavar="A[@TIME]")],
    second: Annotated[str, typer.Argument(metavar="B[@TIME]")],
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME,...", description="Only these families or descriptors."),
    ] = None,
    as_json: AsJson = False,
    folder: LibraryFolder = None,
) -> None:
    """Print every distance between two pictures, frames or clips. They need not be indexed."""
    with Library(folder) as library:
        comparisons = library.compare(first, second, by=by or ())
    if as_json:
        print_json(comparisons)
    else:
        _print_comparisons(comparisons)


def _default_output(file: str) -> Path:
    example = Example.of(file)
    moment = "" if example.time is None else f"-{example.time}".replace(":", "-")
    return Path(f"{Path(str(example.source)).stem}{moment}-described.png")


def _print_portrait(portrait: Portrait) -> None:
    texture = portrait.texture
    print("Palette:", ", ".join(f"{each.color} {each.share:.1%}" for each in portrait.palette))
    print(
        f"Texture: energy {texture.energy:.3f}, entropy {texture.entropy:.2f}, "
        f"contrast {texture.contrast:.2f}, inverse difference {texture.inverse_difference:.2f}\n"
    )
    rows = [["figure", "", *_shape_cells(portrait.figure), ""]] if portrait.figure else []
    for region in portrait.regions:
        stated = (
            f"{name} {','.join(map(str, others))}"
            for name, others in region.relations.items()
            if others
        )
        color = f"{region.color} {region.color_name}"
        rows.append([str(region.number), color, *_shape_cells(region.shape), "; ".join(stated)])
    measures = ["Share", "Rectangularity", "Elongatedness", "Corners", "Tips"]
    print_table(["Region", "Color", *measures, "Relations"], rows)


def _shape_cells(shape: ShapeFacts) -> list[str]:
    ratios = f"{shape.rectangularity:.2f}", f"{shape.elongatedness:.2f}"
    return [f"{shape.share:.1%}", *ratios, str(shape.corners), str(shape.tips)]


def _print_comparisons(comparisons: list[Comparison]) -> None:
    """What a search would measure, and then the histograms under each distance."""
    print_table(
        ["Family", "Descriptor", "Distance", "Value"],
        ([c.family, c.descriptor, c.distance, f"{c.value:.3f}"] for c in comparisons if c.default),
    )
    groups = [list(group) for _, group in groupby(comparisons, lambda each: each.descriptor)]
    if histograms := [group for group in groups if len(group) > 1]:
        print()
        print_table(
            ["Histogram", *(each.distance for each in histograms[0])],
            ([row[0].descriptor, *(f"{each.value:.3f}" for each in row)] for row in histograms),
        )
