"""Seeing why things match."""

from collections.abc import Iterable
from dataclasses import replace

from framehound.library.plotting import Plotting
from framehound.records.explanations import Comparison, Portrait
from framehound.records.queries import Example, ExampleLike, RegionLike, weights_of
from framehound.records.scope import PathLike


class Explaining(Plotting):
    def describe(
        self,
        example: ExampleLike,
        output: PathLike | None = None,
        *,
        region: RegionLike | None = None,
        force: bool = False,
    ) -> Portrait:
        """What the descriptors see in a picture, "VIDEO@TIME" or a hit, indexed or not.

        With `output`, a sheet of drawings is saved there. `region` picks a part of the picture.
        """
        from framehound.search.examples import load_example
        from framehound.search.explaining import Sight, portrait_of

        chosen = Example.of(example)
        sample = load_example(self._store, replace(chosen, region=region or chosen.region))
        sources = [sample.path] if sample.path else []
        save = None if output is None else self._figure_saver(output, force, sources)
        sight = Sight.of(sample)
        portrait = portrait_of(sight, sample.path)
        if save:
            from framehound.export.portrait_sheet import portrait_sheet

            save(portrait_sheet(sight, portrait))
        return portrait

    def compare(
        self, first: ExampleLike, second: ExampleLike, *, by: str | Iterable[str] = ()
    ) -> list[Comparison]:
        """Every distance from one example to another, indexed or not.

        `by` keeps only some families or descriptors, as in "shape,hsv:18x3x3".
        """
        from framehound.search.examples import load_example
        from framehound.search.explaining import compared_rows, comparisons

        rows = compared_rows(self._store, list(weights_of(by)))
        ours, theirs = (load_example(self._store, Example.of(each)) for each in (first, second))
        return list(comparisons(ours, theirs, rows))
