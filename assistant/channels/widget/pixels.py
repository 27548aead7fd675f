"""A program that reads an image and writes its pixels as a new, small JPEG: `python -P pixels.py < in > out`.

It has a process of its own, because a small file can ask a decoder for any amount of memory and time.
"""

import io
import resource
import sys
from contextlib import suppress

from PIL import Image, ImageOps

MOST_PIXELS = 20_000_000
MOST_JPEG_PIXELS = 65_000_000  # a phone's "64" is a little more, and a JPEG is decoded at a fraction of its size
MOST_PROGRESSIVE_PIXELS = 25_000_000  # but a progressive one is held whole first
LONGEST_SIDE_READ = 65_535
LONGEST_SIDE = 1600
MOST_MEMORY = 400 * 1024 * 1024
MOST_SECONDS = 5  # of the processor
NOT_AN_IMAGE = 3  # exit codes
TOO_LARGE = 4
_FORMATS = ("JPEG", "PNG", "WEBP")


def _most_pixels(image: Image.Image) -> int:
    if image.format not in ("JPEG", "MPO"):
        return MOST_PIXELS
    return MOST_PROGRESSIVE_PIXELS if image.info.get("progressive") else MOST_JPEG_PIXELS


def _decoded(file: bytes) -> Image.Image:
    image: Image.Image = Image.open(io.BytesIO(file), formats=_FORMATS)
    if image.width * image.height > _most_pixels(image) or max(image.size) > LONGEST_SIDE_READ:
        raise Image.DecompressionBombError
    scale = min(LONGEST_SIDE / max(image.size), 1)
    width = max(round(image.width * scale), 1)
    height = max(round(image.height * scale), 1)
    image.draft(None, (width, height))
    if image.mode == "I;16":  # converting would clip sixteen bits to white
        image = image.point(lambda value: value / 256).convert("L")
    smaller = image.resize((width, height))
    return ImageOps.exif_transpose(smaller).convert("RGBA")


def _encoded(picture: Image.Image) -> bytes:
    bare = Image.new("RGB", picture.size, "white")
    bare.paste(picture, mask=picture)
    file = io.BytesIO()
    bare.save(file, "JPEG", quality=82)
    return file.getvalue()


def main() -> int:
    with suppress(ValueError):  # macOS, or a lower limit that is in force already
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    try:
        picture = _decoded(sys.stdin.buffer.read())
    except (Image.DecompressionBombError, MemoryError):
        return TOO_LARGE
    except Exception:  # a damaged file can fail in any way
        return NOT_AN_IMAGE
    sys.stdout.buffer.write(_encoded(picture))
    return 0


if __name__ == "__main__":
    sys.exit(main())
