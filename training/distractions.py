"""Things that happen inside a shot and must not be taken for a transition.

Each takes footage and changes it in place.
"""

import cv2
import numpy as np

from training.canvas import HEIGHT, WIDTH, X, Y, blend, clouds, lettering, per_channel, per_frame


def flash(chance, footage):
    """Fire a camera flash or lightning, once or in a burst."""
    start = chance.integers(len(footage))
    for _ in range(chance.pick({1: 7, 2: 2, 5: 1})):
        lit = footage[start : start + chance.pick({1: 8, 2: 5, 3: 3, 4: 1, 6: 1})]
        decay = chance.pick([1, 0.7, 0.45]) if len(lit) < 5 else 0.65
        reach = chance.pick({"all": 5, "near": 4, "band": 1})
        strength = per_frame(decay ** np.arange(len(lit)))
        if reach == "near":
            strength = strength * np.clip(0.7 + 0.4 * clouds(chance, chance.length(3, 9)), 0, 1.5)
        elif reach == "band":
            strength = strength * (chance.uniform(-0.3, 0.3) < Y * chance.pick([-1, 1]))
        if chance.happens(0.35):
            lit[:] = blend(lit, 255, strength * min(chance.uniform(0.35, 1.15), 1))
        else:
            gain = chance.scale(0.3, 3) * chance.happens(0.7)
            lit += strength * (lit * gain + chance.uniform(10, 170 / (1 + gain)))
        np.minimum(lit, 255, out=lit)
        start += len(lit) + chance.integers(1, 8)


def explode(chance, footage):
    burning = footage[chance.integers(len(footage)) :][: chance.length(8, 50)]
    age = per_frame(np.arange(1, len(burning) + 1))
    radius = chance.scale(0.3, 1.5) * (1 - np.exp(-age / chance.scale(1, 8)))
    distance = np.hypot(X - chance.uniform(-0.7, 0.7), Y - chance.uniform(-0.4, 0.4))
    billows = np.stack([clouds(chance, 12) for _ in range(3)])
    turbulence = np.tensordot(chance.wander(len(burning), 3, 3), billows, 1)[:, None] / 8
    fire = np.clip(2 * (1 - distance / radius + turbulence), 0, 1.5) + chance.uniform(0, 0.2)
    color = per_channel([255, chance.uniform(130, 250), chance.uniform(30, 240)])
    burning += fire * (1 - age / (len(burning) + 1)) * color
    np.minimum(burning, 255, out=burning)


def change_light(chance, footage):
    """Switch a lamp, move a cloud or change the exposure."""
    time = np.arange(len(footage)) - chance.integers(len(footage))
    duration = chance.scale(1, 50)
    progress = np.clip(time / duration, 0, 1)
    if chance.happens(0.4):
        progress *= np.clip(2 - time / (duration + chance.scale(3, 30)), 0, 1)
    stops = chance.uniform(-0.8, 0.7) + chance.uniform(0, 0.3) * clouds(chance, 4)
    footage *= 1 + per_frame(progress) * (
        np.exp(stops + per_channel(chance.normal(0, 0.07, 3))) - 1
    )
    np.minimum(footage, 255, out=footage)


def change_daylight(chance, footage):
    """Let the light and its color drift, as in a time-lapse or on a stage."""
    patterns = np.stack([1 + 0 * X, 2 * Y, clouds(chance, 5) / 2])
    smoothness = chance.scale(10, 60)
    drift = chance.wander(len(footage), smoothness, 3)[:, None] * chance.uniform(0.1, 0.3)
    drift = drift + chance.wander(len(footage), smoothness, 9).reshape(-1, 3, 3) / 8
    footage *= np.exp(np.tensordot(drift, patterns, 1))
    np.minimum(footage, 255, out=footage)


def blow_smoke(chance, footage):
    smoke = np.hstack([clouds(chance, 4) + clouds(chance, 12) / 3 for _ in range(3)])
    smoke = cv2.blur(smoke, (7, 1))
    speed, time = chance.scale(0.2, 4), np.arange(len(footage))
    drifting = np.stack([np.roll(smoke, int(t * speed), axis=1)[:, :WIDTH] for t in time])
    density = per_frame(chance.wander(len(footage), chance.scale(8, 40))) / 6 + 0.15
    opacity = np.clip(density + drifting[:, None] / 4, 0, 0.9)
    footage[:] = blend(
        footage, per_channel(chance.uniform(40, 220) * chance.uniform(0.8, 1.1, 3)), opacity
    )


def flicker(chance, footage):
    swing = chance.wander(len(footage), chance.scale(0.4, 3)) * chance.scale(0.02, 0.25)
    footage *= np.exp(per_frame(swing) * (1 + chance.uniform(0, 0.8) * clouds(chance, 5)))
    np.minimum(footage, 255, out=footage)


def pull_focus(chance, footage):
    time = np.arange(len(footage)) - chance.integers(len(footage))
    progress = np.clip(0.5 + time / chance.scale(6, 40) * chance.pick([-1, 1]), 0, 1)
    for frame, radius in zip(footage, progress * chance.scale(0.7, 2.5), strict=True):
        for plane in frame if radius > 0.3 else ():
            cv2.GaussianBlur(plane, (0, 0), radius, plane)


def show_caption(chance, footage):
    shown = footage[chance.integers(len(footage)) :][: chance.length(15, 120)]
    top = chance.uniform(0.6, 0.8) if chance.happens(0.6) else chance.uniform(0.1, 0.5)
    time = np.arange(1, len(shown) + 1)
    opacity = per_frame(np.minimum(np.minimum(time, time[::-1]) / chance.pick([1, 1, 6, 15]), 1))
    if chance.happens(0.4):
        rows = slice(int(top * HEIGHT), int((top + 0.2) * HEIGHT))
        panel = shown[..., rows, chance.integers(10) : chance.integers(30, WIDTH)]
        panel[:] = blend(panel, per_channel(chance.uniform(0, 220, 3)), opacity)
    shown[:] = blend(shown, 245, opacity * lettering(chance, chance.scale(0.05, 0.16), top))


def pass_object(chance, footage, texture):
    """Let something cross close to the lens. It may hide the whole picture for a moment."""
    width, height = chance.scale(0.15, 1.5), chance.scale(0.4, 3)
    duration = chance.length(6, 40) + round(4 * width)
    crossed = footage[chance.integers(max(len(footage) - duration, 1)) :][:duration]
    if len(crossed) == duration:
        x = np.linspace(-1.1 - width, 1.1 + width, duration) * chance.pick([-1, 1])
        y = chance.uniform(0, 0.4) + chance.normal(0, 0.15) * x
        _draw_object(chance, crossed, texture, x, y, width, height)


def add_actor(chance, footage, texture):
    path = chance.wander(len(footage), chance.scale(3, 20), 2) * chance.scale(0.03, 0.45)
    x, y = path[:, 0] + chance.uniform(-0.5, 0.5), path[:, 1] / 3 + 0.15
    _draw_object(chance, footage, texture, x, y, chance.scale(0.15, 0.55), chance.scale(0.3, 0.8))


def _draw_object(chance, footage, texture, x, y, width, height):
    size = (4 * WIDTH, 4 * HEIGHT)
    skin = cv2.resize(cv2.blur(texture, (chance.length(1, 15),) * 2), size) * chance.scale(0.2, 1.1)
    across, down = np.meshgrid(np.linspace(-2, 2, size[0]), np.linspace(-1.1, 1.1, size[1]))
    outline = np.hypot(across / width, down / height) + cv2.resize(clouds(chance, 10), size) / 12
    opacity = np.clip((1 - outline) * width * chance.scale(5, 40), 0, 1) * 255
    sprite = np.dstack([np.minimum(skin, 255), opacity]).astype(np.uint8)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    drawn = np.empty((len(footage), HEIGHT, WIDTH, 4), np.uint8)
    for out, left, top in zip(drawn, (1 - x) * WIDTH, HEIGHT - y * WIDTH, strict=True):
        cv2.warpAffine(sprite, np.array([[2, 0, left], [0, 2, top]]), (WIDTH, HEIGHT), out, flags)
    layers = drawn.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    footage[:] = blend(footage, layers[:, :3], layers[:, 3:] / 255)
