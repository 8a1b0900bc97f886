"""What happens to a still that gets passed around. Each edit takes a picture and a generator."""

import io

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont, ImageOps

WORDS = "we never saw what came over the hill that night and nobody asked why it mattered".split()  # noqa: SIM905


def as_jpeg(image, quality):
    saved = io.BytesIO()
    image.save(saved, "JPEG", quality=quality)
    return Image.open(saved).convert("RGB")


def sentence(random, words):
    return " ".join(random.choice(WORDS, words)).capitalize()


def untouched(image, random):
    return image


def jpeg(image, random):
    return as_jpeg(image, 60)


def thumbnail(image, random):
    return image.resize((160, round(160 * image.height / image.width)), Image.Resampling.LANCZOS)


def bars(image, random):
    """Black or white, from a wider frame up to a portrait one."""
    shape = random.choice([2.39, 4 / 3, 1, 9 / 16])
    width = max(image.width, round(image.height * shape))
    height = max(image.height, round(image.width / shape))
    return ImageOps.pad(image, (width, height), color=str(random.choice(["black", "white"])))


def subtitle_and_logo(image, random):
    image = image.copy()
    draw, (width, height) = ImageDraw.Draw(image), image.size
    font = ImageFont.load_default(height * random.uniform(0.05, 0.075))
    text = "\n".join(sentence(random, 6) for _ in range(random.integers(1, 3)))
    place = {"xy": (width / 2, height * 0.94), "font": font, "anchor": "md", "align": "center"}
    if random.random() < 0.3:
        draw.rectangle(draw.multiline_textbbox(text=text, **place), "black")
    elif random.random() < 0.3:
        draw.rectangle((0, height * 0.77, width, height * 0.97), tuple(random.integers(0, 200, 3)))
    color = str(random.choice(["white", "yellow"]))
    draw.multiline_text(
        text=text, fill=color, stroke_width=1 + height // 300, stroke_fill=0, **place
    )
    left = width * random.choice([0.03, 0.82])
    box = left, height * 0.04, left + width * 0.15, height * 0.18
    draw.rounded_rectangle(box, height * 0.03, tuple(random.integers(0, 256, 3)))
    draw.text((left + width * 0.075, height * 0.11), "TV 9", "white", font, "mm")
    return image


def mirrored(image, random):
    return ImageOps.mirror(image)


def graded(image, random):
    for quality in (ImageEnhance.Brightness, ImageEnhance.Contrast, ImageEnhance.Color):
        image = quality(image).enhance(random.uniform(0.75, 1.25))
    return image


def gray(image, random):
    return image.convert("L").convert("RGB")


def cropped(image, random):
    size = np.round(np.array(image.size) * random.uniform(0.7, 0.9, 2)).astype(int)
    corner = random.integers(0, np.array(image.size) - size + 1)
    return image.crop([*corner.tolist(), *(corner + size).tolist()])


def square(image, random):
    return ImageOps.fit(image, (min(image.size),) * 2)


def screenshot(image, random):
    """A player with its controls, in a page of text and other pictures."""
    dark = random.random() < 0.5
    page = Image.new("RGB", (1440, 900), "#141414" if dark else "#fafafa")
    draw, ink = ImageDraw.Draw(page), "#dddddd" if dark else "#222222"
    draw.rectangle((0, 0, 1440, 70), "#3c4043" if dark else "#dee1e6")
    draw.text((120, 24), sentence(random, 9), ink, ImageFont.load_default(18))
    scale = (random.uniform(0.36, 0.44) * 1440 * 900 / (image.width * image.height)) ** 0.5
    player = ImageOps.contain(image, (min(1060, round(image.width * scale)), 660))
    left, top = random.integers(20, 70), random.integers(85, 130)
    right, bottom = left + player.width, top + player.height
    page.paste(player, (left, top))
    draw.line((left + 12, bottom - 40, right - 12, bottom - 40), "#bbbbbb", 4)
    draw.line(
        (left + 12, bottom - 40, random.uniform(left + 20, right - 20), bottom - 40), "red", 4
    )
    draw.text((left + 20, bottom - 30), ">  1:23 / 4:56", "white", ImageFont.load_default(18))
    for y in range(bottom + 16, 890, 30):
        draw.text((left, y), sentence(random, 14), ink, ImageFont.load_default(20))
    for y in range(90, 850, 104):
        colors = random.integers(0, 256, (4, 7, 3), np.uint8)
        page.paste(Image.fromarray(colors).resize((160, 90)), (right + 24, y))
        draw.text((right + 196, y), sentence(random, 5), ink, ImageFont.load_default(16))
    return page


def photographed(image, random):
    """A screen seen at an angle, with its bezel, moire, glare, blur and noise. Simulated."""
    screen = np.asarray(ImageOps.contain(image, (900, 640)), np.float32) / 255
    height, width = screen.shape[:2]
    y, x = np.mgrid[:height, :width].astype(np.float32)
    screen *= (
        1 + 0.04 * np.sin(x * random.uniform(0.3, 0.9) + y * random.uniform(0, 0.3))[..., None]
    )
    glare = np.hypot(x / width - random.random(), y / height - random.random())
    screen = screen ** random.uniform(0.8, 1.3) * random.uniform(0.8, 1.05, 3)
    screen += 0.04 + 0.15 * np.exp(-4 * glare**2)[..., None]
    framed = np.pad(screen, ((24, 24), (24, 24), (0, 0)), constant_values=0.05).astype(np.float32)
    box = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]]) * framed.shape[1::-1]
    seen = box + (np.array([1200, 900]) - box[2]) / 2 + random.uniform(-55, 55, (4, 2))
    photo = cv2.resize(random.uniform(0.1, 0.6, (5, 7, 3)).astype(np.float32), (1200, 900))
    warp = cv2.getPerspectiveTransform(np.float32(box), np.float32(seen))
    cv2.warpPerspective(framed, warp, (1200, 900), photo, borderMode=cv2.BORDER_TRANSPARENT)
    photo += 0.015 * random.standard_normal((900, 1200, 1), np.float32)
    taken = Image.fromarray((photo.clip(0, 1) * 255).astype(np.uint8))
    return taken.filter(ImageFilter.GaussianBlur(random.uniform(0.6, 1.6)))


def watermark(image, random):
    """A play button, or a stock library's name across the middle."""
    layer = Image.new("RGBA", image.size)
    draw, (x, y), unit = ImageDraw.Draw(layer), np.array(image.size) / 2, image.height / 100
    if random.random() < 0.5:
        draw.circle((x, y), 10 * unit, (0, 0, 0, 150))
        draw.regular_polygon((x, y, 6 * unit), 3, 30, "white")
    else:
        draw.text(
            (x, y), "stockhouse", (255, 255, 255, 110), ImageFont.load_default(12 * unit), "mm"
        )
    return Image.alpha_composite(image.convert("RGBA"), layer).convert("RGB")


def tilted(image, random):
    """Straightened by a few degrees and cropped, or turned on its side."""
    if random.random() < 0.3:
        return image.rotate(int(random.choice([90, 180, 270])), expand=True)
    turned = image.rotate(random.uniform(-5, 5), Image.Resampling.BICUBIC)
    return ImageOps.crop(turned, (image.width // 10, image.height // 10))


def reposted(image, random):
    """Shrunk, sharpened and saved badly, three times over."""
    for _ in range(3):
        width = min(image.width, int(random.integers(240, 480)))
        image = ImageOps.contain(image, (width, width)).filter(ImageFilter.UnsharpMask(2, 40))
        image = as_jpeg(image, int(random.integers(20, 50)))
    return image


def combined(image, random):
    """Three edits, one after another, and JPEG."""
    edits = [cropped, mirrored, graded, gray, subtitle_and_logo, bars]
    for choice in sorted(random.choice(len(edits), 3, replace=False)):
        image = edits[choice](image, random)
    return as_jpeg(image, 60)


EDITS = {
    edit.__name__: edit
    for edit in (
        *(untouched, jpeg, thumbnail, bars, subtitle_and_logo, mirrored, graded, gray, cropped),
        *(square, screenshot, photographed, combined, watermark, tilted, reposted),
    )
}
