"""A storyboard as one picture, laid out like the page."""

import math
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont, ImageOps

from framehound.export.board import THUMBNAIL_SIZE, Board, Panel, Section
from framehound.export.text import one_line
from framehound.media.pictures import decode_thumbnail
from framehound.records.errors import FramehoundError

_PAPER, _INK, _FAINT, _RULE, _BLANK = "#faf9f7", "#1d1c1a", "#6b6862", "#d6d2ca", "#111111"
_MARGIN, _GAP = 40, 16
_NARROWEST_PANEL = 200  # Its caption needs this much.
_LONGEST_SIDE = 16_383  # The most that WebP holds, and more than many viewers open.
_TITLE_HEIGHT, _HEADING_HEIGHT, _CAPTION_HEIGHT, _SECTION_GAP = 84, 36, 52, 14


def save_board(board: Board, size: int | None, path: Path) -> None:
    """Save a sheet that grows in both directions with the number of pictures."""
    panel_width = max(_NARROWEST_PANEL, round((size or THUMBNAIL_SIZE) * min(board.aspect, 1)))
    sheet = _Sheet(board, panel_width)
    if max(sheet.size) > _LONGEST_SIDE:
        raise FramehoundError(
            f"the storyboard would be {max(sheet.size):,} pixels long; write it as a page (.html)"
        )
    sheet.draw().save(path, quality=90, compress_level=3)


class _Sheet:
    def __init__(self, board: Board, panel_width: int) -> None:
        self._board = board
        self._panel = (panel_width, round(panel_width / board.aspect))
        self._step = (self._panel[0] + _GAP, self._panel[1] + _CAPTION_HEIGHT)
        panels = sum(len(section.panels) for section in board.sections)
        self._columns = max(3, min(panels, 6), round(math.sqrt(panels / 2)))
        self._places = list(self._place_sections())
        bottoms = (top + self._height_of(section) for section, _, top in self._places)
        height = max(bottoms, default=_MARGIN + _TITLE_HEIGHT) + _MARGIN // 2
        self.size = (2 * _MARGIN + self._width_of(self._columns), height)
        self._title, self._heading = _font("Sans-Bold", 24), _font("Sans-Bold", 14)
        self._plain, self._mono = _font("Sans", 12), _font("SansMono", 12)

    @cached_property
    def _image(self) -> Image.Image:
        return Image.new("RGB", self.size, _PAPER)

    @cached_property
    def _pen(self) -> ImageDraw.ImageDraw:
        return ImageDraw.Draw(self._image)

    def draw(self) -> Image.Image:
        width = self._width_of(self._columns)
        self._write(self._board.title, _MARGIN, _MARGIN + 20, width, self._title, _INK)
        self._write(self._board.detail, _MARGIN, _MARGIN + 46, width, self._plain, _FAINT)
        for section, left, top in self._places:
            self._draw_section(section, left, top)
        return self._image

    def _place_sections(self) -> Iterator[tuple[Section, int, int]]:
        """Each section's top left corner. Short sections share a row."""
        column, top, row_height = 0, _MARGIN + _TITLE_HEIGHT, 0
        for section in self._board.sections:
            span = min(len(section.panels), self._columns)
            if column + span > self._columns:
                column, top, row_height = 0, top + row_height + _SECTION_GAP, 0
            yield section, _MARGIN + column * self._step[0], top
            column += span
            row_height = max(row_height, self._height_of(section))

    def _width_of(self, panels: int) -> int:
        return min(panels, self._columns) * self._step[0] - _GAP

    def _height_of(self, section: Section) -> int:
        rows = math.ceil(len(section.panels) / self._columns)
        return (_HEADING_HEIGHT if section.title else 0) + rows * self._step[1]

    def _draw_section(self, section: Section, left: int, top: int) -> None:
        if section.title:
            width = self._width_of(len(section.panels))
            used = self._write(section.title, left, top + 15, width, self._heading, _INK) + 10
            self._write(section.detail, left + used, top + 15, width - used, self._plain, _FAINT)
            self._pen.rectangle((left, top + 23, left + width - 1, top + 24), _RULE)
            top += _HEADING_HEIGHT
        for index, panel in enumerate(section.panels):
            row, column = divmod(index, self._columns)
            self._draw_panel(panel, left + column * self._step[0], top + row * self._step[1])

    def _draw_panel(self, panel: Panel, left: int, top: int) -> None:
        right, bottom = left + self._panel[0], top + self._panel[1]
        picture = Image.fromarray(decode_thumbnail(panel.webp))
        self._image.paste(ImageOps.pad(picture, self._panel, color=_BLANK), (left, top))
        if panel.badge:
            end = left + 17 + self._plain.getlength(panel.badge)
            self._pen.rounded_rectangle((left + 5, top + 5, end, top + 23), 3, _BLANK)
            self._write(panel.badge, left + 11, top + 18, self._panel[0], self._plain, _PAPER)
        lines = [
            (bottom + 18, panel.title, panel.timecode, self._mono, _INK),
            (bottom + 35, panel.note, panel.length, self._plain, _FAINT),
        ]
        for baseline, words, figure, figure_font, color in lines:
            self._pen.text((right, baseline), figure, color, figure_font, anchor="rs")
            room = self._panel[0] - figure_font.getlength(figure) - 8
            self._write(words, left, baseline, room, self._plain, color)

    def _write(
        self,
        text: str,
        x: float,
        baseline: int,
        room: float,
        font: ImageFont.FreeTypeFont,
        ink: str,
    ) -> float:
        """Write `text`, shortened to fit the room, and give its width."""
        shown = kept = one_line(text)
        while kept and font.getlength(shown) > room:
            kept = kept[:-1]
            shown = kept + "\N{HORIZONTAL ELLIPSIS}"
        self._pen.text((x, baseline), shown, ink, font, anchor="ls")
        return font.getlength(shown)


def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    """DejaVu, which comes with Matplotlib and covers far more scripts than Pillow's own font."""
    return ImageFont.truetype(Path(matplotlib.get_data_path(), f"fonts/ttf/DejaVu{face}.ttf"), size)
