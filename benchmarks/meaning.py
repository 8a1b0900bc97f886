"""Search by meaning: Flickr8k's captions, Wang's classes, and tags suggested from three examples.

python benchmarks/meaning.py DATA [--libraries FOLDER] [--only captions|classes]

Embedding takes some minutes; `--libraries` keeps it for the next run.
"""

import argparse
import csv
import tempfile
from pathlib import Path

import numpy as np
from markdown_tables import print_table

import framehound


def captions(folder, library):
    from meaning_reference import Reference

    with (folder / "captions.csv").open(newline="", encoding="utf-8") as file:
        names, texts = zip(
            *((row["image"], row["caption"]) for row in csv.DictReader(file)), strict=True
        )
    paths = sorted(folder.glob("*.jpg"))
    reference = Reference()
    likeness = reference.texts(texts) @ reference.pictures(paths).T
    rankings = {
        "reference code": [[paths[i].name for i in np.argsort(-row)[:5]] for row in likeness],
        "Framehound": [[Path(h.path).name for h in library.search(text, top=5)] for text in texts],
    }

    def recall(found, top):
        return (
            f"{np.mean([name in hits[:top] for name, hits in zip(names, found, strict=True)]):.1%}"
        )

    print_table(
        f"{len(texts)} captions of {len(paths)} pictures",
        ["Method", "First", "In the top 5"],
        [[method, recall(found, 1), recall(found, 5)] for method, found in rankings.items()],
    )


def classes(folder, library):
    labels = {path: int(path.stem) // 100 for path in sorted(folder.glob("*.jpg"))}
    with tempfile.TemporaryDirectory() as scratch:
        with Path(scratch, "labels.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("path", "label"), *labels.items()])
        results = library.evaluate(file.name, by=[None, "meaning"])
    print_table(
        "Wang, each picture as the query",
        ["Search", "Mean average precision"],
        [
            [result.by or "default blend", f"{result.mean_average_precision:.3f}"]
            for result in results
        ],
    )
    print(f"\nRight among 20 suggestions from 3 tagged examples: {suggested(labels, library):.1%}")


def suggested(labels, library):
    random, right = np.random.default_rng(0), []
    for label in sorted(set(labels.values())) * 5:
        examples = random.choice([path for path in labels if labels[path] == label], 3, False)
        library.tag(examples, "example")
        right += [labels[Path(hit.path)] == label for hit in library.suggest_tags("example")]
        library.untag(examples, "example")
    return np.mean(right)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--libraries", type=Path)
    parser.add_argument("--only", choices=["captions", "classes"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for measure, name in [(captions, "flickr"), (classes, "wang")]:
            if options.only in (None, measure.__name__):
                folder = (options.data / "pictures" / name).resolve()
                with framehound.Library(Path(options.libraries or scratch, name)) as library:
                    library.index(folder, with_=["meaning"])
                    measure(folder, library)


if __name__ == "__main__":
    main()
