"""Segments and results in other programs' formats."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from framehound.library.core import Core
from framehound.records.analysis import Analysis
from framehound.records.errors import UsageError
from framehound.records.exports import (
    ExportChoices,
    ExportOptions,
    ExportReport,
    Format,
    Result,
    choose_format,
)
from framehound.records.progress import OnProgress, ignore_progress
from framehound.records.scope import PathLike, Paths, absolute, absolute_paths, is_under
from framehound.store.contents import content_at, segments_of, timeline_of
from framehound.store.files import known_files

if TYPE_CHECKING:
    from framehound.export.destination import Destination
    from framehound.export.sources import Source


class Exporting(Core):
    def export(
        self,
        source: Paths | Result | Iterable[Result],
        format: str | None = None,
        output: PathLike | None = None,
        *,
        force: bool = False,
        inputs: Paths = (),
        on_progress: OnProgress = ignore_progress,
        **choices: Unpack[ExportChoices],
    ) -> ExportReport:
        """Write the segments of files, indexed or not, or results of `search`, `locate` or `trace`.

        Anything with a `path`, a `start` and an `end` counts as a result. Without a `format`, the
        output's suffix tells it. An existing output is replaced only with `force`, and never if it
        is a source, a query, an indexed file or one of `inputs`.
        """
        from framehound.export.job import Job
        from framehound.export.listing import Listing
        from framehound.export.writing import write

        if output is None:
            raise UsageError("export needs an output: the file or folder to write")
        listing = Listing.of(source)
        options = ExportOptions(**choices)
        sources = [*listing.paths, *absolute_paths(inputs)]
        chosen, destination = self._plan_export(format, output, options, force, sources)
        cuts = listing.cut_list(cache(self._export_source), chosen, options)
        job = Job(cuts, options, destination, on_progress)
        job.notes.extend(
            f"{path} has changed since it was indexed, so its ranges may show other footage; "
            "run `framehound index`."
            for path in self._outdated(listing.contents)
        )
        return ExportReport([str(file) for file in write(chosen, job)], job.notes)

    def check_export(
        self,
        format: str | None,
        output: PathLike,
        *,
        force: bool = False,
        inputs: Paths = (),
        **choices: Unpack[ExportChoices],
    ) -> None:
        """Raise now, ahead of a long search, what `export` would say about these arguments."""
        self._plan_export(format, output, ExportOptions(**choices), force, inputs)

    def _plan_export(
        self,
        format: str | None,
        output: PathLike,
        options: ExportOptions,
        force: bool,
        sources: Paths,
    ) -> tuple[Format, "Destination"]:
        destination = self._destination(output, force, sources)
        chosen = choose_format(format, destination.path)
        chosen.check(options, destination.path)
        if chosen.suffixes:
            destination.check_file()
        else:
            destination.check_folder()
        return chosen, destination

    def _destination(self, output: PathLike, force: bool, sources: Paths = ()) -> "Destination":
        """Where to write, sparing `sources`, every indexed file and the library itself."""
        from framehound.export.destination import Destination
        from framehound.media.kinds import is_candidate

        if str(output) == "-":
            raise UsageError("--output needs the name of a file; standard output is for results")
        spared = absolute_paths(sources)

        def is_source(target: Path) -> bool:
            if self._store.owns(target) or known_files(self._store, str(target)):
                return True
            # A folder of stills or examples stands for its pictures and videos.
            inside = any(is_under(str(target), path) for path in spared) and is_candidate(target)
            return inside or any(_same_file(target, path) for path in spared)

        return Destination(Path(absolute(output)), force, is_source)

    def _outdated(self, contents: Iterable[tuple[str, str]]) -> Iterator[str]:
        """The paths that no longer hold the content in which a result was found."""
        for path, content in contents:
            known = content_at(self._store, absolute(path))
            if known is None or known.key != content:
                yield path

    def _export_source(self, path: str) -> "Source":
        from framehound.export.sources import Source
        from framehound.records.timeline import Timeline

        path = absolute(path)
        if known := content_at(self._store, path):
            timeline = timeline_of(self._store, known.id) if known.kind == "video" else None
            segments = segments_of(self._store, known.id)
            return Source(path, known.width, known.height, timeline, segments)
        if Path(path).is_dir():
            raise UsageError(f"{path} is a folder; name the videos or pictures to export")
        fresh = _analyze(path)
        timeline = None if fresh.timeline is None else Timeline.from_bytes(fresh.timeline)
        return Source(path, fresh.width, fresh.height, timeline, fresh.segments)


def _same_file(existing: Path, other: PathLike) -> bool:
    """Also through a hard link, or in other letter case on a drive that ignores it."""
    try:
        return existing.samefile(other)
    except OSError:
        return False


def _analyze(path: str) -> Analysis:
    """A picture is done sooner than a worker process starts."""
    from framehound.analysis.picture import analyze_picture
    from framehound.indexing.alone import analyze_alone
    from framehound.media.kinds import kind_of

    return analyze_picture(path) if kind_of(path) == "picture" else analyze_alone(path)
