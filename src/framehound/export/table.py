"""A cut list as CSV."""

from framehound.export.cuts import Cut, CutList, Gap
from framehound.export.text import one_line, rate_text
from framehound.records.spreadsheets import Cell, spreadsheet_text

_ALWAYS = (
    "number",
    "path",
    "start_frame",
    "end_frame",
    "start",
    "end",
    "duration",
    "start_timecode",
    "end_timecode",
    "rate",
)


def csv_text(cuts: CutList) -> str:
    """One row for each cut and gap, with every column that any of them has."""
    rows = [{"number": n, **_cells(item, cuts)} for n, item in enumerate(cuts.items, 1)]
    header = list(dict.fromkeys([*_ALWAYS, *(name for row in rows for name in row)]))
    return spreadsheet_text(header, ([_shown(row.get(name)) for name in header] for row in rows))


def _cells(item: Cut | Gap, cuts: CutList) -> dict[str, Cell]:
    cells = _source_cells(item) if isinstance(item, Cut) else {}
    if cuts.purpose == "conform":
        cells["record_in"] = cuts.numbering.timecode(item.record.start)
        cells["record_out"] = cuts.numbering.timecode(item.record.stop)
        if isinstance(item, Cut):
            cells |= {"reel": cuts.reels[item.source], "speed": item.speed}
            cells["mirrored"] = "yes" if item.mirrored else "no"
    return {**cells, **item.facts}


def _source_cells(cut: Cut) -> dict[str, Cell]:
    source = cut.source
    if source.numbering is None or cut.seconds is None:
        return {"path": source.path} | ({"page": cut.frames.start} if source.segments[1:] else {})
    start, end = cut.seconds
    return {
        "path": source.path,
        "start_frame": cut.frames.start,
        "end_frame": cut.frames.stop,
        "start": start,
        "end": end,
        "duration": end - start,
        "start_timecode": cut.timecode(cut.frames.start),
        "end_timecode": cut.timecode(cut.frames.stop),
        "rate": rate_text(source.numbering.rate),
    }


def _shown(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return one_line(cell)
    return round(cell, 6) if isinstance(cell, float) else cell
