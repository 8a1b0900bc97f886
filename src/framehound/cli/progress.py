"""Two ways to show progress with speed and time left."""

import sys
import time
from datetime import timedelta
from typing import Self

from rich.filesize import decimal

from framehound.records.progress import Progress

_SECONDS_BETWEEN_LINES = 5


class Lines:
    """For a log: a line every few seconds."""

    def __init__(self) -> None:
        self._starts: dict[str, float] = {}
        self._last_line = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        pass

    def __call__(self, progress: Progress) -> None:
        figures = self._figures(progress)
        if time.monotonic() - self._last_line > _SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            print(f"{progress.task}: {figures}", file=sys.stderr)

    def _figures(self, progress: Progress) -> str:
        def amount(value: float) -> str:
            return decimal(int(value)) if progress.unit == "bytes" else f"{value:,.0f}"

        now = time.monotonic()
        elapsed = now - self._starts.setdefault(progress.task, now)
        figures = f"{amount(progress.done)} of {amount(progress.total)}"
        if not progress.done or not elapsed:
            return figures
        speed = progress.done / elapsed
        left = timedelta(seconds=round((progress.total - progress.done) / speed))
        return f"{figures}, {amount(speed)}/s, {left} left"


class Bars(Lines):
    """For a terminal: one bar for each task, cleared at the end."""

    def __init__(self) -> None:
        from rich import console, progress

        super().__init__()
        self._display = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TextColumn("{task.fields[figures]}"),
            console=console.Console(stderr=True),
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
            refresh_per_second=4,
        )
        self._bars: dict[str, progress.TaskID] = {}

    def __exit__(self, *exception: object) -> None:
        self._display.stop()

    def __call__(self, progress: Progress) -> None:
        if progress.task not in self._bars:
            self._bars[progress.task] = self._display.add_task(progress.task, figures="")
            self._display.start()
        self._display.update(
            self._bars[progress.task],
            completed=progress.done,
            total=progress.total,
            figures=self._figures(progress),
        )
