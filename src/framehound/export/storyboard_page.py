"""A storyboard as one HTML page that needs no other file and runs no script."""

import base64
import html
from importlib.resources import files

from framehound.export.board import Board, Panel, Section
from framehound.export.text import one_line

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def page_text(board: Board) -> str:
    style = files(__package__).joinpath("storyboard.css").read_text(encoding="utf-8")
    sections = (_section(number, section) for number, section in enumerate(board.sections, 1))
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            f"<title>{_escaped(board.title)}</title>\n<style>\n{style}</style>",
            f"<header><h1>{_escaped(board.title)}</h1><p>{_escaped(board.detail)}</p></header>",
            _strip(board.sections),
            f'<main style="--aspect: {board.aspect:.4f}">',
            *sections,
            "</main>\n<footer>Made with Framehound</footer>\n</html>\n",
        ]
    )


def _strip(sections: list[Section]) -> str:
    if len(sections) < 2:
        return ""
    links = (
        f'<a href="#scene-{number}" title="{_escaped(section.title)}: {_escaped(section.detail)}"'
        f' style="flex-grow: {100 * section.seconds:.0f}; --tint: rgb{section.color}">'
        f"<span>{number}</span></a>"
        for number, section in enumerate(sections, 1)
    )
    return f'<nav aria-label="Scenes">{"".join(links)}</nav>'


def _section(number: int, section: Section) -> str:
    heading = f"<h2>{_escaped(section.title)} <small>{_escaped(section.detail)}</small></h2>"
    return "\n".join(
        [
            f'<section id="scene-{number}" style="--panels: {len(section.panels)}">',
            heading if section.title else "",
            *map(_figure, section.panels),
            "</section>",
        ]
    )


def _figure(panel: Panel) -> str:
    title = _escaped(panel.title)
    data = base64.b64encode(panel.webp).decode()
    picture = f'<img alt="{title}" src="data:image/webp;base64,{data}">'
    badge = f"<mark>{_escaped(panel.badge)}</mark>" if panel.badge else ""
    return (
        f'<figure>{picture}{badge}<figcaption><span title="{title}">{title}</span>'
        f"<code>{panel.timecode}</code><small>{_escaped(panel.note)}</small>"
        f"<small>{panel.length}</small></figcaption></figure>"
    )


def _escaped(text: str) -> str:
    return html.escape(one_line(text))
