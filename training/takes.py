"""The shots of one synthetic program, which share a source and a look, as a film's shots do."""

import numpy as np

from training import camera, distractions
from training.canvas import X, Y, clouds, per_channel

SOURCES = {
    "big_buck_bunny": 24,
    "surf_trailer_rest": 19,
    "university_interviews": 2,
    "volcano_timelapse": 4,
    "clips": 28,
    "pictures": 20,
    "cartoons": 4,
}
DISTRACTIONS = {
    distractions.flash: 0.16,
    distractions.explode: 0.04,
    distractions.change_light: 0.09,
    distractions.change_daylight: 0.05,
    distractions.blow_smoke: 0.04,
    distractions.flicker: 0.04,
    distractions.pull_focus: 0.03,
    distractions.show_caption: 0.08,
}


class Takes:
    def __init__(self, chance, footage):
        self.chance, self.footage = chance, footage
        self.sources = {
            name: weight
            for name, weight in SOURCES.items()
            if name in footage.videos or name in ("pictures", "cartoons")
        }
        self.source, self.position = chance.pick(self.sources), chance.integers(10_000)
        self.loyalty = chance.pick([0, 0.7, 0.95])
        self.look = self._draw_look()

    def film(self, frames):
        """Return the next shot, with a moving camera and a grade but without distractions."""
        chance, step = self.chance, self.chance.pick({1: 6, -1: 3, 2: 2, -2: 1, 5: 1})
        same_view = chance.happens(0.04)
        if not chance.happens(self.loyalty):
            self.source, self.position = chance.pick(self.sources), chance.integers(10_000)
            self.look = self._draw_look()
        elif not same_view:
            self.position += step
        if self.source == "cartoons":
            return camera.draw_cartoon(chance, frames)
        if self.source == "pictures":
            take = camera.film_pictures(chance, [self._picture(i) for i in (-7, 0, 7)], frames)
        else:
            shots = self.footage.videos[self.source]
            take = camera.film_footage(chance, shots[self.position % len(shots)], frames, same_view)
        if chance.happens(0.5 if self.source == "pictures" else 0.08):
            distractions.add_actor(chance, take, chance.pick(self.footage.pictures))
        if chance.happens(0.12):
            distractions.pass_object(chance, take, chance.pick(self.footage.pictures))
        return self._grade(take)

    def distract(self, take):
        for distraction, probability in DISTRACTIONS.items():
            if self.chance.happens(probability):
                distraction(self.chance, take)

    def _picture(self, offset):
        return self.footage.pictures[(self.position + offset) % len(self.footage.pictures)]

    def _draw_look(self):
        """Return a color matrix, a black level and a gamma, or None for footage as it is."""
        chance = self.chance
        if chance.happens(0.3):
            return None
        saturation = chance.pick([0, 0.25, 0.5, 0.8, 1, 1.1])
        channels = np.eye(3)[chance.permutation(3) if chance.happens(0.4) else [0, 1, 2]]
        matrix = saturation * channels + (1 - saturation) / 3
        tint = np.exp(chance.normal(0, chance.pick([0, 0.08, 0.2]), (3, 1)))
        gain = chance.scale(0.22, 1) if chance.happens(0.4) else chance.uniform(0.85, 1.2)
        lift = chance.uniform(0, 200 * max(1 - gain, 0)) if chance.happens(0.25) else 0
        return (matrix * tint * gain).astype(np.float32), lift, chance.pick([1, 1, 2])

    def _grade(self, take):
        if self.look is None:
            return take
        matrix, lift, gamma = self.look
        if gamma == 2:
            take *= take / 255
        if self.chance.happens(0.15):
            take *= np.clip(1.2 - np.hypot(X, Y) + clouds(self.chance, 4) / 3, 0.03, 1)
        take = (matrix @ take.reshape(len(take), 3, -1)).reshape(take.shape)
        take += per_channel([lift] * 3)
        return np.clip(take, 0, 255, out=take)
