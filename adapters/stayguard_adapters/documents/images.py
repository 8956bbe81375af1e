"""Image files as upright grey pictures."""

import io
import warnings
from typing import Final

from PIL import Image, ImageOps, ImageSequence

from .records import MAX_PIXELS, MAX_SCANS, DocumentError, refusal

# Pillow can hand other formats to outside programs.
_FORMATS: Final = ("PNG", "JPEG", "TIFF", "WEBP", "GIF", "BMP")
_SIGNATURES: Final = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"GIF87a", b"GIF89a")


def is_image(data: bytes) -> bool:
    is_bitmap = data.startswith(b"BM") and data[6:10] == bytes(4)
    return data.startswith(_SIGNATURES) or data[8:12] == b"WEBP" or is_bitmap


def open_pictures(data: bytes) -> list[Image.Image]:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            pictures: list[Image.Image] = []
            pixels = 0
            for frame in ImageSequence.Iterator(image) if image.format == "TIFF" else [image]:
                pixels += frame.width * frame.height
                if pixels > MAX_PIXELS or len(pictures) == MAX_SCANS:
                    raise refusal("too_large")
                pictures.append(_grey(ImageOps.exif_transpose(frame)))
            return pictures
    except DocumentError:
        raise
    except Image.DecompressionBombError:
        raise refusal("too_large") from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError):
        raise refusal("corrupt") from None


def _grey(image: Image.Image) -> Image.Image:
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(paper, image.convert("RGBA"))
    return image.convert("L")
