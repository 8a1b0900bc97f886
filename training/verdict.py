"""Fits the weights that decide `same` or `similar`, on the footage that is meant for tuning.

PYTHONPATH=benchmarks python -m training.verdict DATA [--work DIR]

Stills are edited and sought in a library that holds their frames, and in one from which their
shots were withheld. Each fit that the search arrives at is a case, and so are fits to nearby
frames that look different. Needs scikit-learn.
"""

import json
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy as np
import still_edits
from footage import arguments, difference, edited_videos, small_frames
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont
from sklearn.model_selection import GroupKFold
from sklearn.neural_network import MLPClassifier
from still_sets import all_frames, draw_stills, withhold_shots

import framehound
from framehound.matching.closeup import Closeup
from framehound.matching.frame_search import closest_frame
from framehound.matching.identify import leads_for, reframed_leads
from framehound.matching.prospects import (
    closest_miniature,
    miniature_signs,
    prospects_of,
)
from framehound.matching.signs import frame_signs
from framehound.matching.still import Still
from framehound.matching.verdict import PARTS, WEIGHTS_FILE, log_odds
from framehound.media.pictures import read_picture
from framehound.records.scope import Scope

# The share of wrong fits from withheld shots that may pass. Most absent stills get no fit at all.
LET_THROUGH = {"frames": 0.04, "miniatures": 0.015}
_NETWORKS = 5  # One alone varies too much with its seed.
_SAME_SLIDE = 0.7  # The cost below which two of Corel's scans may be of one photo.


class Case(NamedTuple):
    measures: list | None
    truth: str  # "same", "absent", "nearby" or "unrelated".
    video: str


def smeared(image, random):
    """As a hand-held phone films a screen: blooming, shaken, with clipped highlights."""
    glow = image.filter(ImageFilter.GaussianBlur(image.width / random.uniform(60, 200)))
    image = Image.blend(image, ImageChops.lighter(image, glow), random.random())
    shaken = ImageChops.offset(image, *np.rint(random.normal(0, image.width / 400, 2)).astype(int))
    gain = random.uniform(1, 1.5)
    image = Image.blend(image, shaken, 0.5).point(lambda level: level * gain)
    return still_edits.as_jpeg(image, int(random.integers(20, 60)))


def blurred(image, random):
    image = image.filter(ImageFilter.GaussianBlur(random.uniform(0, image.width / 300)))
    return still_edits.as_jpeg(image, int(random.integers(15, 45)))


def variants(gray, edit, random):
    """The still, and a copy that is worse in a way that leaves its placement alone."""
    choices = [blurred, smeared]
    if edit not in ("screenshot", "photographed", "bars", "combined", "reposted"):
        choices = [*choices, still_edits.reposted, still_edits.watermark]
    worse = random.choice([smeared] if edit == "photographed" else choices)
    return [
        Still(gray),
        Still(np.array(worse(Image.fromarray(gray).convert("RGB"), random).convert("L"))),
    ]


class Trial:
    """One still, a worse copy of it, and the prospects that a library offers for it."""

    def __init__(self, sources, drawn, work, random):
        self._drawn, self._small = drawn, small_frames(drawn.video, work)
        gray = np.array(Image.fromarray(read_picture(drawn.path, 720).rgb).convert("L"))
        self._still, _ = self._stills = variants(gray, drawn.edit, random)
        everything = sources.eligibility(Scope())
        leads = leads_for(sources, self._still, everything)
        if drawn.edit in ("photographed", "screenshot"):
            leads += reframed_leads(sources, self._still, everything)
        self._prospects = prospects_of(self._still, leads)

    def miniatures(self):
        # Miniatures cannot tell a mark in the middle from a changed scene, so it is no excuse.
        for rough in self._prospects[: 3 * (self._drawn.edit != "watermark")]:
            prospect = closest_miniature(self._still, rough)
            truth = self._truth(prospect.lead.source, prospect.frame, tolerance=3)
            if truth in ("same", "absent"):
                yield self._case(miniature_signs(self._still, prospect), truth)

    def frames(self):
        for prospect in self._prospects[:2]:
            source, ([best, *_], _) = prospect.lead.source, closest_frame(self._still, prospect)
            yield from self._fits(source, best)
            if self._truth(source, best.frame) == "same":
                yield from self._nearby_fit(prospect, best)
                return

    def _nearby_fit(self, prospect, best):
        source = prospect.lead.source
        others = [frame for frame in prospect.frames[::3] if abs(frame - best.frame) > 4]
        for frame in sorted(others, key=lambda frame: abs(frame - best.frame))[:60]:
            if self._truth(source, frame) == "nearby":
                closeup = Closeup(self._still, source, range(frame, frame + 1), best.placement)
                closeup.climb(frame, best.placement)
                yield from self._fits(source, closeup.settle()[0][0])
                return

    def _fits(self, source, alignment):
        if truth := self._truth(source, alignment.frame):
            for still in self._stills:
                yield self._case(frame_signs(still, alignment.placement, alignment.gray), truth)

    def _truth(self, source, frame, tolerance=0.5):
        if source.path != str(self._drawn.video):
            return "absent"
        change = difference(self._small[frame], self._small[self._drawn.frame])
        return "same" if change < tolerance else "nearby" if change > 3.5 else None

    def _case(self, signs, truth):
        return Case(signs.measures, truth, self._drawn.video.stem)


def title_cards(count, random):
    """Words on a plain ground under one logo: the same words, and others."""
    for number in range(count):
        ground, size = int(random.choice([0, 0, 30, 128, 255])), int(random.integers(22, 70))
        words = [still_edits.sentence(random, 2) for _ in range(3)]
        cards = []
        for last in (words[1], f"{words[2]} x"):
            card = Image.new("RGB", (640, 360), (ground,) * 3)
            draw, ink = ImageDraw.Draw(card), (0 if ground > 200 else 240,) * 3
            text = f"{words[0]}\n{last}" if number % 2 else last
            draw.text((320, 170), text, ink, ImageFont.load_default(size), "mm", align="center")
            draw.ellipse((560, 20, 620, 60), "red")
            cards.append(card)
        frame = np.array(cards[0].convert("L").resize((288, 162), Image.Resampling.BOX))
        for card, label in zip(cards, ("same", "absent"), strict=True):
            edit = random.choice(["jpeg", "thumbnail", "graded", "subtitle_and_logo"])
            gray = np.array(still_edits.EDITS[edit](card, random).convert("L"))
            for still in variants(gray, "bars", random):
                yield Case(frame_signs(still, np.eye(3), frame).measures, label, f"{number % 6}")


def unrelated_photos(options, random):
    """Corel's scans share borders and skies, which makes for fits that are plainly wrong."""
    photos = sorted((options.data / "pictures/corel-5k").glob("*.jpeg"))[1000:2000]
    with framehound.Library(options.work / "library-training-photos") as library:
        library.index(photos[::2])
        for photo in photos[1::2]:
            still = Still(np.array(Image.open(photo).convert("L")))
            with library._sources() as sources:
                leads = leads_for(sources, still, sources.eligibility(Scope()))
                for prospect in prospects_of(still, leads)[:3]:
                    [best, *_], _ = closest_frame(still, prospect)
                    if best.cost > _SAME_SLIDE:
                        signs = frame_signs(still, best.placement, best.gray)
                        yield Case(signs.measures, "unrelated", f"{random.integers(6)}")


def gather(options, witness):
    work, random = options.work, np.random.default_rng(0)
    edited = edited_videos(options.data, tuning=True)
    videos = edited + sorted((options.data / "video/clips").iterdir())
    withheld = withhold_shots(options.data, edited, work / "tuning-withheld", work)
    cases = (
        [*title_cards(80, random), *unrelated_photos(options, random)]
        if witness == "frames"
        else []
    )
    for name, paths, frames, count in (
        ("present", videos, all_frames(videos, work), options.present),
        ("absent", work / "tuning-withheld", withheld, options.absent),
    ):
        with framehound.Library(work / f"library-training-{name}") as library:
            library.index(paths)
            for drawn in draw_stills(frames, count, 2, work / f"training-{name}", work, seed=7):
                with library._sources() as sources:
                    cases += getattr(Trial(sources, drawn, work, random), witness)()
    return cases


def network(inputs, truth):
    """The hidden and output weights of several small networks side by side, which are averaged."""
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0)
    # Some nearby frames differ only as a fade or a pan does, and cannot be told from the still.
    weights = np.where(truth == "nearby", 0.3, 1)
    models = [
        MLPClassifier(
            (16,), alpha=0.1, learning_rate_init=0.005, max_iter=600, random_state=seed
        ).fit((inputs - mean) / spread, truth == "same", sample_weight=weights)
        for seed in range(_NETWORKS)
    ]
    first = np.hstack([model.coefs_[0] for model in models])
    bias = np.hstack([model.intercepts_[0] for model in models])
    output = [*(m.coefs_[1].ravel() for m in models), sum(m.intercepts_[1] for m in models)]
    hidden = np.vstack([first / spread[:, None], bias - mean / spread @ first])
    return hidden, np.hstack(output) / _NETWORKS


def fit(cases, witness):
    """The weights, with the threshold that videos held out in turn call for folded in."""
    cases = [case for case in cases if case.measures]
    inputs = np.log([case.measures for case in cases])
    truth, held_out = np.array([case.truth for case in cases]), np.empty(len(cases))
    for known, new in GroupKFold(6).split(inputs, groups=[case.video for case in cases]):
        weights = network(inputs[known], truth[known])
        held_out[new] = [log_odds(row, *weights) for row in inputs[new]]
    threshold = np.quantile(held_out[truth == "absent"], 1 - LET_THROUGH[witness])
    for label in np.unique(truth):
        passed = held_out[truth == label] > threshold
        print(f"{witness}: {passed.mean():.1%} of {len(passed)} {label} fits pass")
    hidden, output = network(inputs, truth)
    output[-1] -= threshold
    parts = inputs.min(axis=0), inputs.max(axis=0), hidden, output
    return {f"{witness}_{name}": part for name, part in zip(PARTS, parts, strict=True)}


def main():
    options = arguments(__doc__, present=500, absent=300)
    weights = {}
    for witness in LET_THROUGH:
        if not (saved := options.work / f"cases-{witness}.json").exists():
            saved.write_text(json.dumps(gather(options, witness), default=float))
        weights |= fit([Case(*case) for case in json.loads(saved.read_text())], witness)
    np.savez(Path(str(files("framehound.matching") / WEIGHTS_FILE)), **weights)


if __name__ == "__main__":
    main()
