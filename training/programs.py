"""Edit synthetic shots into a program whose transitions are known."""

import numpy as np

from benchmarks.transition_labels import Transition
from training import camera, distractions
from training.canvas import HEIGHT, WIDTH, blend, lettering
from training.mixes import MIXES
from training.takes import Takes

FRAMES = 512
# Below this mean difference a transition is hard to see, and neither verdict is wrong.
FAINTEST = 3.0


def edit_program(chance, footage):
    """Return `FRAMES` frames with any black bars, the same without them, and the transitions."""
    stretch = chance.pick({1: 80, 1.2: 5, 1.25: 5, 1.5: 2, 2: 6, 3: 2})
    frames, transitions = _cut_together(chance, Takes(chance, footage), int(FRAMES / stretch) + 1)
    shown = (np.arange(FRAMES) / stretch).astype(int)
    transitions = [
        Transition(kind, *np.searchsorted(shown, [start, end]).tolist())
        for kind, start, end in transitions
        if start <= shown[-1]
    ]
    frames = _broadcast(chance, frames[: shown[-1] + 1])[shown]
    return *_add_bars(chance, frames), transitions


def _cut_together(chance, takes, total):
    pace = chance.pick({(2, 16): 1, (6, 70): 5, (20, 130): 3, (80, 250): 1})
    kinds = {"cut": chance.pick([20, 90, 400]), "dissolve": 32, "fade": 10, "wipe": 13}
    frames, transitions = np.empty((total + 400, 3, HEIGHT, WIDTH), np.float32), []
    now, kind, tail, was_plain = 0, "cut", frames[:0], False
    while now < total:
        style = chance.pick({"shot": 88, "title": 6, "blank": 0 if was_plain else 6 if now else 30})
        next_kind = chance.pick(kinds if style == "shot" else {"cut": 1, "dissolve": 1})
        alone, ahead = min(chance.length(*pace), total - now), _duration(chance, next_kind)
        if style == "blank" and not now and chance.happens(0.5):
            alone = 1
        take, jump = _shoot(chance, takes, style, len(tail), alone, ahead)
        head, is_plain = take[: len(tail)], style != "shot"
        if now:
            visible = _differ(tail[0] if len(tail) else frames[now - 1], take[len(tail)])
            faded = kind == "dissolve" and (was_plain or is_plain)
            name = "faint" if not visible else "fade" if faded else kind
            transitions.append(Transition(name, now, now + len(tail)))
        if len(tail):
            head[:] = MIXES[kind](chance, tail, head)
        elif now and chance.happens(0.06):  # A change of frame rate or interlacing smears a cut.
            take[0] = blend(frames[now - 1], take[0], chance.uniform(0.45, 0.85))
        if jump:
            transitions.append(Transition(jump[0], now + jump[1], now + jump[1]))
        shown = len(tail) + alone
        frames[now : now + shown] = take[:shown]
        now, kind, tail, was_plain = now + shown, next_kind, take[shown:], is_plain
    return frames, transitions


def _duration(chance, kind):
    if kind == "cut":
        return 0
    low, high = chance.pick({(2, 8): 12, (8, 36): 66, (36, 100): 22 if kind != "wipe" else 8})
    return chance.length(low, high) + {"dissolve": 0, "fade": 5, "wipe": 3}[kind]


def _shoot(chance, takes, style, behind, alone, ahead):
    """Return a take, and the kind and frame of the jump cut in it, if there is one."""
    frames, jump = behind + alone + ahead, None
    if style != "shot":
        return (camera.draw_title if style == "title" else camera.draw_blank)(chance, frames), None
    if alone < 16 or not chance.happens(0.1):
        take = takes.film(frames)
    else:
        at, skipped = behind + chance.integers(6, alone - 6), chance.length(20, 70)
        take = np.delete(takes.film(frames + skipped), slice(at, at + skipped), axis=0)
        steps = np.abs(np.diff(take[at - 5 : at + 5], axis=0)).mean(axis=(1, 2, 3))
        jump = "cut" if steps[4] > 2 * FAINTEST + 2 * np.delete(steps, 4).max() else "faint", at
    takes.distract(take)
    return take, jump


def _differ(a, b):
    return np.abs(a - b).mean() > FAINTEST


def _broadcast(chance, frames):
    """Add what lies over a whole program: flashes at any moment, a logo, a ticker and noise."""
    if chance.happens(0.15):
        distractions.flash(chance, frames)
    if chance.happens(0.15):
        logo = np.roll(lettering(chance, chance.scale(0.04, 0.1), 0), chance.pick([0, -9]), axis=0)
        frames += (255 - frames) * logo
    if chance.happens(0.06):
        rows = chance.integers(3, 9)
        frames[:, :, -rows:] = frames[0, :, -rows:]
    if chance.happens(0.5):
        grain = chance.standard_normal((31, 1, HEIGHT, WIDTH), np.float32) * chance.scale(0.3, 2.5)
        frames += grain[chance.integers(len(grain), size=len(frames))]
    return np.clip(frames, 0, 255, out=frames)


def _add_bars(chance, frames):
    """Return the frames behind a letterbox or pillars, and as they were."""
    top, left = chance.pick({(0, 0): 70, (4, 0): 13, (5, 0): 5, (0, 8): 8, (0, 22): 2, (4, 8): 1})
    if not top and not left:
        return frames, frames
    boxed = np.zeros_like(frames)
    inside = slice(top, HEIGHT - top), slice(left, WIDTH - left)
    boxed[..., *inside] = frames[..., *inside]
    return boxed, frames
