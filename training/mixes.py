"""Gradual transitions. Each mixes two equally long runs of footage."""

import numpy as np

from training.camera import plain_color
from training.canvas import WIDTH, X, Y, blend, per_frame


def _progress(chance, frames):
    linear = np.arange(1, frames + 1) / (frames + 1)
    curve = chance.pick({"linear": 65, "eased": 20, "skewed": 15})
    if curve == "eased":
        return per_frame(blend(linear, linear * linear * (3 - 2 * linear), chance.uniform(0.5, 1)))
    return per_frame(linear ** (chance.scale(0.6, 1.7) if curve == "skewed" else 1))


def dissolve(chance, old, new):
    progress = _progress(chance, len(old))
    style = chance.pick({"plain": 78, "film": 15, "additive": 7})
    if style == "film":
        return np.sqrt(blend(old * old, new * new, progress))
    if style == "additive":
        gain = chance.uniform(1.2, 2)
        mixed = old * np.minimum(gain * (1 - progress), 1) + new * np.minimum(gain * progress, 1)
        return np.minimum(mixed, 255)
    return blend(old, new, progress)


def fade(chance, old, new):
    """Fade out to a plain color and in again."""
    frames, color = len(old), plain_color(chance)
    hold = min(chance.pick({0: 2, 1: 4, 2: 2, 4: 1}), frames // 4)
    share = 0.5 if chance.happens(0.6) else chance.uniform(0.15, 0.8)
    out = max(round((frames - hold) * share), 1)
    back = frames - hold - out
    return np.concatenate(
        [
            blend(old[:out], color, _progress(chance, out)),
            blend(old[out : out + hold], color, 1),
            blend(color, new[out + hold :], _progress(chance, back)),
        ]
    )


def wipe(chance, old, new):
    progress = _progress(chance, len(old))
    if chance.happens(0.1):
        return _slide(chance, old, new, progress.ravel())
    order = _wipe_order(chance) * chance.pick([-1, 1])
    order = ((order - order.min()) / np.ptp(order)).astype(np.float32)
    softness = chance.scale(0.05, 0.4) if chance.happens(0.35) else 1 / WIDTH
    opacity = np.clip((progress * (1 + softness) - order) / softness, 0, 1)
    mixed = blend(old, new, opacity)
    if chance.happens(0.12):
        border = np.abs(progress - order) < chance.scale(0.015, 0.1)
        mixed = blend(mixed, plain_color(chance), border)
    return mixed


def _wipe_order(chance):
    """Return a picture whose values say in which order the pixels are wiped."""
    axis = chance.pick([X, X, Y])
    shapes = {
        "edge": (9, axis),
        "diagonal": (2, X + Y * chance.uniform(-2, 2)),
        "doors": (1.5, np.abs(axis)),
        "iris": (2, np.hypot(X, Y)),
        "box": (1, np.maximum(np.abs(X), np.abs(Y) / Y.max())),
        "corner": (0.7, np.maximum(X * chance.pick([-1, 1]), Y / Y.max())),
        "clock": (1, np.arctan2(X, Y)),
        "blinds": (0.5, axis * chance.uniform(1.5, 4) % 1),
    }
    return shapes[chance.pick({name: weight for name, (weight, _) in shapes.items()})][1]


def _slide(chance, old, new, progress):
    """Slide the new picture over the old, the old off the new, or push one with the other."""
    if chance.happens(0.3):
        return _slide(chance, old.swapaxes(2, 3), new.swapaxes(2, 3), progress).swapaxes(2, 3)
    if chance.happens(0.5):
        return _slide(chance, old[..., ::-1], new[..., ::-1], progress)[..., ::-1]
    old_moves, new_moves = chance.pick({(True, False): 2, (False, True): 2, (True, True): 1})
    width, mixed = old.shape[3], np.empty_like(old)
    for t, done in enumerate(np.clip(progress * width, 1, width - 1).astype(int)):
        rest = width - done
        mixed[t, ..., :rest] = old[t, ..., done:] if old_moves else old[t, ..., :rest]
        mixed[t, ..., rest:] = new[t, ..., :done] if new_moves else new[t, ..., rest:]
    return mixed


MIXES = {"dissolve": dissolve, "fade": fade, "wipe": wipe}
