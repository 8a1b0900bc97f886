"""Film footage and pictures again with a virtual camera, and draw title cards."""

import cv2
import numpy as np

from training.canvas import HEIGHT, WIDTH, X, Y, blend, lettering, per_channel, per_frame, planar

SPEEDS = {0.5: 2, 1: 62, 2: 20, 3: 9, 4: 4, 6: 3}
HOLDS = {1: 90, 2: 6, 3: 2, 4: 1, 6: 1}


def film_footage(chance, shot, frames, reframe=False):
    """Play part of a real shot, often a lively one, and back and forth if it is too short."""
    speed = chance.pick(SPEEDS)
    length = min(int(frames * speed), len(shot) - 1)
    starts = chance.integers(len(shot) - length, size=chance.pick([1, 4]))
    start = max(starts, key=lambda first: cv2.norm(shot[first], shot[first + length], cv2.NORM_L1))
    steps = (start + np.arange(frames) * speed).astype(int) % (2 * len(shot) - 2)
    order = np.minimum(steps, 2 * len(shot) - 2 - steps)
    zoom = chance.uniform(1.4, 2.4) if reframe or chance.happens(0.35) else 1
    return _film(chance, [shot[i] for i in order], zoom, moves=chance.happens(0.4))


def film_pictures(chance, pictures, frames):
    """Move over a panorama of related pictures, where a pan can reach a wholly new view."""
    panorama = pictures[0].astype(np.float32)
    seam = np.linspace(0, 1, 24, dtype=np.float32)[:, None]
    for picture in pictures[1:]:
        joint = blend(panorama[:, -len(seam) :], picture[:, : len(seam)], seam)
        panorama = np.hstack([panorama[:, : -len(seam)], joint, picture[:, len(seam) :]])
    views = [panorama.astype(np.uint8)] * frames
    return _film(chance, views, chance.scale(1, 2.4), moves=chance.happens(0.85))


def _film(chance, views, zoom, moves):
    frames, (height, width) = len(views), views[0].shape[:2]
    path = _camera_path(chance, frames) if moves else np.zeros((frames, 4))
    step = 2 / zoom * np.exp(np.clip(path[:, 2], -1.2, 0.4))
    slack = (1 - 1 / zoom) * np.array([WIDTH, HEIGHT])
    centers = np.array([width - 1, height - 1]) / 2 + slack * chance.uniform(-1, 1, 2)
    centers = centers + path[:, :2] * (2 * WIDTH / zoom)
    cos, sin = step * np.cos(path[:, 3]), step * np.sin(path[:, 3])
    turns = np.stack([cos, -sin, sin, cos], axis=1).reshape(frames, 2, 2)
    turns[:, :, 0] *= chance.pick([-1, 1])
    corners = centers - turns @ np.array([WIDTH - 1, HEIGHT - 1]) / 2
    warps = np.concatenate([turns, corners[..., None]], axis=2)
    speeds = np.abs(np.diff(path[:, :2], axis=0, prepend=path[:1, :2]))
    smears = (speeds * WIDTH * chance.uniform(0, 0.8)).astype(int) // 2 * 2 + 1
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    filmed = np.empty((frames, HEIGHT, WIDTH, 3), np.uint8)
    for view, warp, smear, out in zip(views, warps, smears.tolist(), filmed, strict=True):
        cv2.warpAffine(view, warp, (WIDTH, HEIGHT), out, flags, cv2.BORDER_REFLECT)
        if smear != [1, 1]:
            cv2.blur(out, smear, out)
    hold = chance.pick(HOLDS)
    return planar(filmed[np.arange(frames) // hold * hold])


def _camera_path(chance, frames):
    """Return each frame's pan and tilt in picture widths, logarithmic zoom, and roll."""
    time = np.arange(frames)[:, None] - frames / 2
    path = time * chance.normal(size=4) * [1, 0.4, 1, 0.1] * chance.scale(0.0003, 0.012)
    path *= chance.random(4) < 0.6
    if chance.happens(0.45):
        smoothness = chance.scale(0.7, 12)
        shake = chance.scale(0.001, 0.035) * smoothness**0.8
        path += chance.wander(frames, smoothness, 4) * [1, 0.7, 0.4, 0.5] * shake
    if chance.happens(0.3):
        duration = chance.scale(5, 50)
        progress = np.clip((time - chance.uniform(-0.5, 0.5) * frames) / duration + 0.5, 0, 1)
        whip = chance.pick([[1, 0.1, 0, 0], [1, 0.1, 0, 0], [0.1, 0.5, 0, 0], [0.1, 0.1, 0.7, 0]])
        reach = min(chance.uniform(0.4, 2), duration / 7) * chance.pick([-1, 1])
        path += (0.5 - np.cos(np.pi * progress) / 2) * whip * reach
    return path


def plain_color(chance):
    gray = chance.pick({0: 70, 12: 8, 255: 17, None: 5})
    return per_channel(chance.uniform(0, 255, 3) if gray is None else [gray] * 3)


def draw_blank(chance, frames):
    return np.tile(plain_color(chance), (frames, 1, HEIGHT, WIDTH))


def draw_title(chance, frames):
    """Show lettering on a plain ground, now and then rolling like credits."""
    ground, letters = plain_color(chance), lettering(chance, chance.scale(0.06, 0.25))
    ink = np.abs(255 * (ground.mean() < 128) - per_channel(chance.uniform(0, 90, 3)))
    speed = chance.scale(0.2, 1) * chance.happens(0.2)
    rolled = np.stack([np.roll(letters, -int(t * speed), axis=0) for t in range(frames)])
    return blend(ground, ink, rolled[:, None])


def draw_cartoon(chance, frames):
    """Move flat shapes over a flat ground. Some of them pop up, grow or fade."""
    footage = np.tile(per_channel(chance.uniform(60, 255, 3)), (frames, 1, HEIGHT, WIDTH))
    for _ in range(chance.integers(2, 6)):
        moves = chance.wander(frames, chance.scale(4, 30), 3) * chance.pick([0, 0.1, 0.4])
        x, y = (per_frame(moves[:, i] + chance.uniform(-0.7, 0.7) / (1 + i)) for i in (0, 1))
        size = chance.scale(0.08, 0.4) * np.exp(moves[:, 2])
        if size.max() < 0.25 and chance.happens(0.4):
            size *= np.clip(
                (np.arange(frames) - chance.integers(frames)) / chance.scale(1, 9), 0, 1
            )
        across, down = np.abs(X[:1] - x) * chance.scale(0.5, 2), np.abs(Y[:, :1] - y)
        distance = np.maximum(across, down) if chance.happens(0.5) else np.sqrt(across**2 + down**2)
        opacity = np.clip((per_frame(size) - distance) * WIDTH / 2, 0, 1)
        if size.max() < 0.3 and chance.happens(0.3):
            opacity *= per_frame(np.clip(0.5 + chance.wander(frames, 10), 0, 1))
        footage = blend(footage, per_channel(chance.uniform(0, 255, 3)), opacity)
    if chance.happens(0.5):
        return footage
    views = [cv2.resize(cv2.merge(list(f)), None, fx=2, fy=2) for f in footage.astype(np.uint8)]
    return _film(chance, views, chance.uniform(1, 1.5), moves=True)
