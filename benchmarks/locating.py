"""`locate` on edited stills, beside PDQ and Color Layout, with the sources at hand and offline.

python benchmarks/locating.py DATA [--work DIR] [--tuning] [--frames N] [--absent N] [--seed N]

A still is right if it is found, in the right file, at a frame within 2 of the true one or at
one that looks the same (mean difference under 3 of 255 at 64 x 36). An untouched still needs
the very frame, or a difference under 0.5.
"""

from contextlib import contextmanager
from pathlib import Path
from shutil import copy

import numpy as np
from footage import arguments, cuts, difference, edited_videos, small_frames
from markdown_tables import print_table
from still_edits import EDITS
from still_peers import Peers
from still_sets import all_frames, draw_stills, withhold_shots

import framehound


class Judge:
    def __init__(self, options):
        self._data, self._work = options.data, options.work

    def is_right(self, still, video, frame):
        if not self._same_file(still, video):
            return False
        small = small_frames(still.video, self._work)
        change = difference(small[frame], small[still.frame])
        return (
            change < 0.5
            if still.edit == "untouched"
            else self.is_close(still, video, frame) or change < 3
        )

    def is_close(self, still, video, frame):
        return self._same_file(still, video) and abs(frame - still.frame) <= 2

    def is_in_shot(self, still, video, frame):
        if not self._same_file(still, video):
            return False
        edges = cuts(self._data, still.video, len(small_frames(still.video, self._work)))
        shots = np.searchsorted(edges, [frame, still.frame], side="right")
        return shots[0] == shots[1] or self.is_right(still, video, frame)

    @staticmethod
    def _same_file(still, video):
        return video is not None and Path(video).name == still.video.name


def first_matches(library, stills):
    """For each still, the path and the frame at which it was found, or None twice."""
    answers = library.locate_all([still.path for still in stills])
    return [(a.matches[0].path, a.matches[0].frame) if a.found else (None, None) for a in answers]


@contextmanager
def unplugged(folder):
    away = folder.rename(folder.with_name(f"{folder.name}-unplugged"))
    try:
        yield
    finally:
        away.rename(folder)


def online_and_offline(folder, stills):
    with framehound.Library(folder.with_name(f"library-{folder.name}")) as library:
        library.index(folder)
        online = first_matches(library, stills)
        with unplugged(folder):
            return online, first_matches(library, stills)


def share(outcomes):
    return f"{np.mean(outcomes):.1%}"


def report_present(stills, online, offline, peers, judge):
    by_peers = list(zip(*(peers.nearest(still.path) for still in stills), strict=True))
    columns = {
        "Right": (judge.is_right, online),
        "Within 2 frames": (judge.is_close, online),
        "Offline, in the shot": (judge.is_in_shot, offline),
        "PDQ": (judge.is_right, by_peers[0]),
        "Color Layout": (judge.is_right, by_peers[1]),
    }
    outcomes = np.array(
        [
            [test(s, *f) for s, f in zip(stills, found, strict=True)]
            for test, found in columns.values()
        ]
    )
    edits = np.array([still.edit for still in stills])
    rows = [[edit, *map(share, outcomes[:, edits == edit])] for edit in EDITS]
    rows.append(["**all**", *map(share, outcomes)])
    print_table(
        f"{len(stills) // len(EDITS)} frames, each with every edit", ["Edit", *columns], rows
    )
    for name, found in (("at hand", online), ("offline", offline)):
        in_shot = [judge.is_in_shot(s, *f) for s, f in zip(stills, found, strict=True) if f[0]]
        print(f"Sources {name}: {share(in_shot)} of the {len(in_shot)} found are in the right shot")
    for still, found, right in zip(stills, online, outcomes[0], strict=True):
        if not right:
            print(f"  missed {still.path.name}: {found[1]}")


def absent_row(name, stills, results, work):
    """A title card or a still scene may recur. A find that looks the same is a twin."""
    row = [name, len(stills)]
    for state, found in zip(("at hand", "offline"), results, strict=True):
        twins = others = 0
        for still, (path, frame) in zip(stills, found, strict=True):
            if path:
                theirs = small_frames(Path(path), work / f"of-{Path(path).parent.name}")
                apart = difference(theirs[frame], small_frames(still.video, work)[still.frame])
                twins, others = twins + (apart < 3), others + (apart >= 3)
                print(
                    f"  {still.path.name} found, {state}, at {Path(path).name} {frame}: {apart:.1f}"
                )
        row += [twins, others]
    return row


def main():
    options = arguments(__doc__, frames=100, absent=200, seed=300)
    data, work, seed = options.data, options.work, options.seed
    everything = sorted((data / "video/edited").iterdir())
    (drive := work / "edited").mkdir(parents=True, exist_ok=True)
    for video in everything:
        if not (drive / video.name).exists():
            copy(video, drive)
    videos = edited_videos(data, options.tuning)
    folder = work / f"stills-{seed}"

    present = draw_stills(all_frames(videos, work), options.frames, len(EDITS), folder, work, seed)
    clips = all_frames(sorted((data / "video/clips").iterdir()), work)
    foreign = draw_stills(clips, options.absent, 2, folder, work, seed)
    online, offline = online_and_offline(drive, present + foreign)
    count = len(present)
    report_present(
        present, online[:count], offline[:count], Peers(everything, work), Judge(options)
    )

    cut_down = work / ("tuning-withheld" if options.tuning else "withheld")
    withheld = draw_stills(
        withhold_shots(data, videos, cut_down, work), options.absent, 2, folder, work, seed
    )
    rows = [
        absent_row("Other footage", foreign, (online[count:], offline[count:]), work),
        absent_row("Withheld shots", withheld, online_and_offline(cut_down, withheld), work),
    ]
    header = ["From", "Stills", "Twins", "Others found", "Twins offline", "Others found offline"]
    print_table("Stills that are not in the library", header, rows)


if __name__ == "__main__":
    main()
