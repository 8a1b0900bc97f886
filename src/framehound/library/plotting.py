"""Saving a figure where the user asked."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from framehound.library.exporting import Exporting
from framehound.records.errors import UsageError
from framehound.records.scope import PathLike

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SUFFIXES = ".png", ".jpg", ".svg", ".pdf"


class Plotting(Exporting):
    def _figure_saver(
        self, output: PathLike, force: bool, sources: Iterable[str] = ()
    ) -> Callable[["Figure"], None]:
        """Refuse a wrong or taken name now, ahead of the work that makes the figure."""
        destination = self._destination(output, force, sources)
        if destination.path.suffix.lower() not in _SUFFIXES:
            raise UsageError(f"a plot's name must end in {', '.join(_SUFFIXES)}: {output}")
        destination.check_file()

        def save(figure: "Figure") -> None:
            with destination.file() as draft:
                figure.savefig(draft, dpi=100)

        return save
