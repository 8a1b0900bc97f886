"""`search`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from framehound.cli.export_options import (
    CodecName,
    Export,
    ExportFormat,
    Force,
    Handles,
    Output,
    WholeShots,
)
from framehound.cli.options import AsJson, LibraryFolder, NotWithin, Within
from framehound.cli.output import (
    clock,
    offline_note,
    page_name,
    print_json,
    print_table,
    say,
    showing_progress,
)
from framehound.library import Library
from framehound.records.hits import Hit
from framehound.records.queries import examples_of

commands = typer.Typer()


def _option(panel: str, name: str, metavar: str | None, help: str) -> Any:
    return typer.Option(name, metavar=metavar, description=help, rich_help_panel=panel)


_LOOK, _RANK, _FILTER = "What to look for", "Ranking", "Filters"

Words = Annotated[
    list[str] | None,
    typer.Argument(metavar="WORDS", description="Names, keywords, subtitles, speech or meaning."),
]
Like = Annotated[
    list[str] | None,
    _option(_LOOK, "--like", "FILE[@TIME]", "A picture, clip, frame or folder. Repeatable."),
]
Unlike = Annotated[
    list[str] | None, _option(_LOOK, "--unlike", "FILE[@TIME]", "Less like this. Repeatable.")
]
Region = Annotated[
    str | None,
    _option(_LOOK, "--region", "L,T,R,B", "Find this part of the first --like: 0.2,0.1,0.6,0.9."),
]
Color = Annotated[
    list[str] | None, _option(_LOOK, "--color", "SHARES", 'Such as "orange 30%, #1040a0 50%".')
]
Sketch = Annotated[
    Path | None, _option(_LOOK, "--sketch", "FILE", "Colors painted on white or transparency.")
]
Where = Annotated[str | None, _option(_LOOK, "--where", "TEXT", 'Such as "blue above green".')]
By = Annotated[
    list[str] | None,
    _option(
        _RANK,
        "--by",
        "NAME[=WEIGHT],...",
        "Families (color, texture, shape, layout, meaning), a shot's histogram (average, median, "
        "trimmed, intersection, key) or other descriptors (hsv:18x3x3, gabor, ...).",
    ),
]
Distance = Annotated[
    str | None,
    _option(
        _RANK,
        "--distance",
        "NAME",
        "For histograms: l1, l2, minkowski:R, chi-square, intersection, kl, jeffrey, "
        "quadratic or cosine.",
    ),
]
Top = Annotated[int, _option(_RANK, "--top", "N", "How many hits to show.")]
Offset = Annotated[int, _option(_RANK, "--offset", "N", "Skip this many, for the next page.")]
Groups = Annotated[int | None, _option(_RANK, "--groups", "L", "Search only the L best groups.")]
GroupHistogram = Annotated[
    str | None,
    _option(_RANK, "--group-histogram", "NAME", "Of each group: average, median, intersection."),
]
Exact = Annotated[bool, _option(_RANK, "--exact", None, "Compare everything in full.")]
Repeats = Annotated[
    bool, _option(_RANK, "--repeats", None, "Do not hold back a video's near-identical shots.")
]
Kind = Annotated[
    list[str] | None, _option(_FILTER, "--kind", "KIND", "picture, video, shot or transition.")
]
Shortest = Annotated[float | None, _option(_FILTER, "--min-duration", "SECONDS", "Of a shot.")]
Longest = Annotated[float | None, _option(_FILTER, "--max-duration", "SECONDS", "Of a shot.")]
Taken = Annotated[str | None, _option(_FILTER, "--taken", "DATE", "2019, 2019-06 or 2019-06-30.")]
After = Annotated[str | None, _option(_FILTER, "--after", "DATE", "Taken then or later.")]
Before = Annotated[str | None, _option(_FILTER, "--before", "DATE", "Taken earlier.")]
Camera = Annotated[str | None, _option(_FILTER, "--camera", "TEXT", "Part of its name.")]
Creator = Annotated[str | None, _option(_FILTER, "--creator", "TEXT", "Part of the name.")]
Near = Annotated[str | None, _option(_FILTER, "--near", "LAT,LON|PHOTO", "Taken near there.")]
Radius = Annotated[float | None, _option(_FILTER, "--radius", "KM", "How near. Default: 5.")]
Tag = Annotated[list[str] | None, _option(_FILTER, "--tag", "TEXT", "A keyword. Repeatable.")]


@commands.command()
def search(
    words: Words = None,
    like: Like = None,
    unlike: Unlike = None,
    region: Region = None,
    color: Color = None,
    sketch: Sketch = None,
    where: Where = None,
    by: By = None,
    distance: Distance = None,
    top: Top = 20,
    offset: Offset = 0,
    groups: Groups = None,
    group_histogram: GroupHistogram = None,
    exact: Exact = False,
    repeats: Repeats = False,
    within: Within = None,
    not_within: NotWithin = None,
    kind: Kind = None,
    min_duration: Shortest = None,
    max_duration: Longest = None,
    taken: Taken = None,
    after: After = None,
    before: Before = None,
    camera: Camera = None,
    creator: Creator = None,
    near: Near = None,
    radius: Radius = None,
    tag: Tag = None,
    format: ExportFormat = None,
    output: Output = None,
    force: Force = False,
    handles: Handles = 0,
    whole_shots: WholeShots = False,
    codec: CodecName = None,
    as_json: AsJson = False,
    folder: LibraryFolder = None,
) -> None:
    """Rank shots and pictures by words, examples, colors and more, alone or together."""
    sources = [example.source for example in examples_of([*(like or ()), *(unlike or ())])]
    export = Export(
        format,
        output,
        force,
        {"handles": handles, "whole_shots": whole_shots, "codec": codec},
        inputs=[str(source) for source in (*sources, sketch) if source is not None],
    )
    with Library(folder) as library:
        export.check(library)
        with showing_progress() as on_progress:
            hits = library.search(
                " ".join(words or ()),
                like=like or (),
                unlike=unlike or (),
                region=region,
                by=by,
                distance=distance,
                color=", ".join(color or ()),
                sketch=sketch,
                where=where,
                within=within or (),
                not_within=not_within or (),
                kind=kind,
                min_duration=min_duration,
                max_duration=max_duration,
                taken=taken,
                after=after,
                before=before,
                camera=camera,
                creator=creator,
                near=near,
                radius=radius,
                tag=tag or (),
                top=top,
                offset=offset,
                groups=groups,
                group_histogram=group_histogram,
                exact=exact,
                repeats=repeats,
                on_progress=on_progress,
            )
        if as_json:
            print_json(hits)
        elif hits:
            print_hits(hits)
        if not hits:
            say(_why_nothing(library, bool(words)))
        export.write(library, hits)


def print_hits(hits: list[Hit]) -> None:
    print_table(
        ["Rank", "Score", "Start", "End", "Path", "Why"],
        (
            [hit.rank, f"{hit.score:.3f}", clock(hit.start), clock(hit.end), _place(hit), _why(hit)]
            for hit in hits
        ),
    )


def _place(hit: Hit) -> str:
    notes = page_name(hit.page), offline_note(hit.offline)
    return hit.path + "".join(f" ({note})" for note in notes if note)


def _why(hit: Hit) -> str:
    parts = ", ".join(f"{label} {part:.2f}" for label, part in hit.parts.items())
    region = hit.region and "at " + ",".join(f"{edge:g}" for edge in hit.region)
    return "; ".join(filter(None, [*hit.reasons, parts if len(hit.parts) > 1 else "", region]))


def _why_nothing(library: Library, has_words: bool) -> str:
    if next(library.files(), None) is None:
        return "The library is empty: add files with `framehound index FOLDER`."
    hint = library.words_hint() if has_words else None
    return f"Nothing found; {hint}." if hint else "Nothing found."
