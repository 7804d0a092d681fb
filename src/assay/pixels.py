"""A picture as its viewer sees it, however it was saved."""

from PIL import Image, ImageOps


def plain_pixels(opened: Image.Image) -> Image.Image:
    """Upright, in 8-bit RGBA, and without metadata."""
    upright = ImageOps.exif_transpose(opened)
    if upright.mode.startswith("I"):  # 16-bit grey, which a plain conversion clips to white
        upright = upright.point(lambda value: value / 256)
    picture = upright.convert("RGBA")
    picture.info.clear()
    return picture
