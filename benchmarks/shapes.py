"""The bull's eye score and the speed of `search --by shape` on the MPEG-7 silhouettes.

    python benchmarks/shapes.py DATA [--library DIR] [--every N] [--by NAME] [--pictures FOLDER]

Each picture in turn is the example, and counts among its own hits, as the measure prescribes.
"""

import argparse
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from markdown_tables import print_table

from framehound import Library
from framehound.evaluation.measures import bulls_eye


def class_of(path: str | Path) -> str:
    return Path(path).stem.rpartition("-")[0]


def measure(library: Library, pictures: list[Path], every: int, by: str) -> None:
    sizes = Counter(map(class_of, pictures))
    top = 2 * max(sizes.values())
    scores, nearest, seconds = defaultdict(list), [], []
    for query in pictures[::every]:
        label, started = class_of(query), time.process_time()
        hits = library.search(like=query, by=by, top=top)
        seconds.append(time.process_time() - started)
        relevant = [class_of(hit.path) == label for hit in hits]
        scores[label].append(bulls_eye([relevant], [sizes[label]]))
        nearest.append(next(class_of(h.path) for h in hits if Path(h.path) != query) == label)
    overall = np.concatenate(list(scores.values()))
    figures = f"{overall.mean():.2%}", f"{np.mean(nearest):.1%}", f"{np.median(seconds) * 1e3:.0f}"
    header = ["Queries", "Bull's eye", "Nearest neighbor", "Median CPU ms a query"]
    print_table(f"--by {by}", header, [[len(overall), *figures]])
    weakest = sorted(scores, key=lambda label: np.mean(scores[label]))[:8]
    print_table("Weakest classes", weakest, [[f"{np.mean(scores[k]):.0%}" for k in weakest]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--library", type=Path, help="keep the index here between runs")
    parser.add_argument("--every", type=int, default=1, help="ask only every Nth picture")
    parser.add_argument("--by", default="shape")
    parser.add_argument("--pictures", default="pictures/mpeg7-shapes", help="PNGs named CLASS-N")
    arguments = parser.parse_args()
    folder = (arguments.data / arguments.pictures).resolve()
    with tempfile.TemporaryDirectory() as spare, Library(arguments.library or spare) as library:
        library.index(folder, with_=["outline", "silhouette"])
        measure(library, sorted(folder.glob("*.png")), arguments.every, arguments.by)


if __name__ == "__main__":
    main()
