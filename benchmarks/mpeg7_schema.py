"""Validate MPEG-7 exports of every allowed size and aggregation against the standard's schema.

python benchmarks/mpeg7_schema.py DATA
"""

import sys
import tempfile
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from lxml import etree

from framehound import Library, gof_gop_color, hsv_histogram
from framehound.descriptors.scalable_color import COEFFICIENT_COUNTS, DISCARDED_BIT_PLANES
from framehound.media.seeking import FrameSource, read_timeline

AGGREGATIONS = ("average", "median", "intersection")
COEFF = "{urn:mpeg:mpeg7:schema:2004}Coeff"


class LocalImports(etree.Resolver):
    """The schema imports xml.xsd from the web; a copy lies beside it."""

    def __init__(self, folder):
        self.folder = folder

    def resolve(self, url, public_id, context):
        return self.resolve_filename(str(self.folder / url.rsplit("/")[-1]), context)


def load_schema(folder):
    parser = etree.XMLParser(no_network=True)
    parser.resolvers.add(LocalImports(folder))
    return etree.XMLSchema(etree.parse(str(folder / "mpeg7-v2.xsd"), parser))


def exports(video, picture):
    """Whole files once, and then overlapping hits and a picture in every form."""
    yield [video], {}
    yield [picture], {}
    hits = [SimpleNamespace(path=video, start=start, end=start + 0.2) for start in (0.1, 0.2)]
    hits.append(SimpleNamespace(path=picture, start=None, end=None))
    for aggregation, count, planes in product(
        AGGREGATIONS, COEFFICIENT_COUNTS, DISCARDED_BIT_PLANES
    ):
        yield hits, {"aggregation": aggregation, "coefficients": count, "discard": planes}


def print_cost_of_shrinking(library, video, output):
    """Exports measure frames at a reduced size. Compare that with counting every pixel."""
    library.export(video, "mpeg7", output, force=True)
    written = np.array([each.text.split() for each in etree.parse(output).iter(COEFF)], int)
    with FrameSource(video, read_timeline(video)) as source:
        histograms = np.stack([hsv_histogram(frame.rgb()) for frame in source.frames()])
    shots = library.shots(video)
    exact = np.array([gof_gop_color(histograms[s.start_frame : s.end_frame]) for s in shots])
    apart = np.abs(exact[:, None] - exact).sum(axis=2)[np.triu_indices(len(exact), 1)]
    print(
        f"{video.name}: L1 distance to the full-size descriptor, mean "
        f"{np.abs(written - exact).sum(axis=1).mean():.0f}; between its segments {apart.mean():.0f}"
    )


def main(data):
    schema = load_schema(data / "mpeg7" / "schema")
    video = data / "video" / "edited" / "bikes_street.mp4"
    picture = data / "mpeg7" / "reference" / "Ordekler.jpg"
    with tempfile.TemporaryDirectory() as folder, Library(Path(folder, "library")) as library:
        library.index([video, picture])
        output, count = Path(folder, "out.xml"), 0
        for source, choices in exports(video, picture):
            library.export(source, "mpeg7", output, force=True, **choices)
            schema.assertValid(etree.parse(output))
            count += 1
        print(f"{count} documents are valid")
        spoiled = output.read_bytes().replace(b'numOfCoeff="256"', b'numOfCoeff="255"')
        if schema.validate(etree.fromstring(spoiled)):
            raise SystemExit("the validator accepts a wrong document")
        print_cost_of_shrinking(library, video, output)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
