"""Derive the fixed maps of the color, texture and layout signatures from unlabeled photos.

    python training/signatures.py DATA/pictures/corel-5k

Each photo is paired with another view of itself. The map whitens the differences within pairs,
and keeps the axes along which photos then differ most. Raise the signatures' version with it.
"""

import argparse
from pathlib import Path

import cv2
import numpy as np

from framehound.descriptors import signature_features
from framehound.media.pictures import read_picture

OUTPUT = Path(signature_features.__file__).with_name("signatures.npz")

# The features, the axes to keep, and the floor under a pair's variance as a share of the total.
FAMILIES = {
    "color": (signature_features.color_features, 96, 5e-4),
    "texture": (signature_features.texture_features, 96, 5e-5),
    "layout": (signature_features.layout_features, 64, 1e-3),
}


def another_view(rgb, random, zooms=(0.55, 0.95), tilt=4):
    """The photo cropped, tilted, exposed and perhaps mirrored and compressed differently."""
    size = np.array(rgb.shape[1::-1])
    zoom = random.uniform(*zooms)
    center = size * (0.5 + random.uniform(-0.5, 0.5, 2) * (1 - zoom))
    transform = cv2.getRotationMatrix2D((0, 0), random.normal(0, tilt), 1 / zoom)
    transform[:, 2] = size / 2 - transform[:, :2] @ center
    flags = cv2.INTER_LANCZOS4 if random.random() < 0.3 else cv2.INTER_CUBIC
    view = cv2.warpAffine(rgb, transform, size, flags=flags, borderMode=cv2.BORDER_REFLECT)
    gain = np.exp(random.normal(0, 0.1) + random.normal(0, 0.025, 3))
    curve = 255 * gain * np.linspace(0, 1, 256)[:, None, None] ** np.exp(random.normal(0, 0.1))
    view = cv2.LUT(view, curve.clip(0, 255).round().astype(np.uint8))
    if random.random() < 0.3:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(50, 95))]
        view = cv2.imdecode(cv2.imencode(".jpg", view[..., ::-1], quality)[1], cv2.IMREAD_COLOR_RGB)
    return np.ascontiguousarray(view[:, ::-1] if random.random() < 0.5 else view)


def fit_map(photos, views, count, floor):
    """The mean, and `count` axes as rows."""
    differences = (photos - views).astype(np.float64)
    variances, directions = np.linalg.eigh(differences.T @ differences)
    whitening = directions / np.sqrt(variances + floor * variances.sum())
    _, principal = np.linalg.eigh(np.cov(photos @ whitening, rowvar=False))
    axes = (whitening @ principal[:, ::-1][:, :count]).T
    return np.concatenate([photos, views]).mean(axis=0), axes / np.abs(axes).max()


def paired_features(folder):
    """For each family, the features of the photos and of their other views."""
    random = np.random.default_rng(0)
    pairs = {family: [] for family in FAMILIES}
    for path in sorted(folder.glob("*.jp*g")):
        photo = read_picture(path).rgb
        view = another_view(photo, random)
        for family, (features, _, _) in FAMILIES.items():
            pairs[family].append([features(photo), features(view)])
    return {family: np.array(rows).swapaxes(0, 1) for family, rows in pairs.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("photos", type=Path)
    maps = {}
    for family, (photos, views) in paired_features(parser.parse_args().photos).items():
        mean, axes = fit_map(photos, views, *FAMILIES[family][1:])
        maps |= {f"{family}_mean": mean, f"{family}_axes": axes}
    np.savez_compressed(OUTPUT, **{name: array.astype(np.float16) for name, array in maps.items()})


if __name__ == "__main__":
    main()
