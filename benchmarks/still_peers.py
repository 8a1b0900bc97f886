"""Two well-known ways to find a still, over every frame, with bars trimmed and a mirror tried.

PDQ comes from `pdqhash`. Color Layout is used as trace.moe uses it: the nearest frame by
MPEG-7's distance over 21 luma and 2 x 6 chroma coefficients.
"""

import av
import numpy as np
import pdqhash
from footage import decoded
from PIL import Image
from scipy.fft import dctn

from framehound.pixels.bars import content_box

_SIDE = 128
_ZIGZAG = sorted(np.ndindex(8, 8), key=lambda c: (sum(c), c[0] if sum(c) % 2 else c[1]))
_LUMA, _CHROMA = (tuple(np.transpose(_ZIGZAG[:count])) for count in (21, 6))
_WEIGHTS = [
    np.array([2, 2, 2] + [1] * 18),
    np.array([2, 1, 1, 1, 1, 1]),
    np.array([4, 2, 2, 1, 1, 1]),
]


def _describe(rgb):
    left, top, right, bottom = content_box(rgb)
    rgb = np.ascontiguousarray(rgb[top:bottom, left:right])
    cells = Image.fromarray(rgb).resize((8, 8), Image.Resampling.BOX).convert("YCbCr")
    y, cb, cr = dctn(np.asarray(cells, np.float32), axes=(0, 1), norm="ortho").transpose(2, 0, 1)
    return np.packbits(pdqhash.compute(rgb)[0]), np.concatenate(
        [y[_LUMA], cb[_CHROMA], cr[_CHROMA]]
    )


class Peers:
    def __init__(self, videos, work):
        described = [self._described(video, work) for video in videos]
        self._frames = [
            (v, n) for v, d in zip(videos, described, strict=True) for n in range(len(d["pdq"]))
        ]
        self._hashes = np.concatenate([d["pdq"] for d in described]).view(np.uint64)
        self._layouts = np.concatenate([d["layout"] for d in described])

    @staticmethod
    def _described(video, work):
        if not (saved := work / "peers" / f"{video.stem}.npz").exists():
            scaler = av.video.reformatter.VideoReformatter()
            frames = (
                scaler.reformat(frame, _SIDE, _SIDE, "rgb24", interpolation="AREA", threads=1)
                for frame in decoded(video)
            )
            hashes, layouts = zip(*(_describe(frame.to_ndarray()) for frame in frames), strict=True)
            saved.parent.mkdir(exist_ok=True)
            np.savez(saved, pdq=hashes, layout=layouts)
        return dict(np.load(saved))

    def nearest(self, still):
        """The video and frame that PDQ ranks first, and those that Color Layout does."""
        rgb = np.array(
            Image.open(still).convert("RGB").resize((_SIDE, _SIDE), Image.Resampling.BOX)
        )
        by_hash, by_layout = [], []
        for pdq, layout in map(_describe, (rgb, rgb[:, ::-1].copy())):
            by_hash.append(np.bitwise_count(self._hashes ^ pdq.view(np.uint64)).sum(axis=1))
            parts = np.split(np.square(self._layouts - layout), [21, 27], axis=1)
            by_layout.append(sum(np.sqrt(p @ w) for p, w in zip(parts, _WEIGHTS, strict=True)))
        return [self._frames[np.minimum(*both).argmin()] for both in (by_hash, by_layout)]
