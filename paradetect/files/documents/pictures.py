"""What identifies a picture or an embedded object, neither of which is read."""

import hashlib
import io
from dataclasses import dataclass, field

from PIL import Image, ImageChops

_SKETCH_PIXELS = 96
# Each pixel of a sketch is the mean of at least this many squared, which evens out a JPEG's noise.
_LEAST_REDUCTION = 8
# Of 255, in any one colour of any one pixel of the sketch.
_MOST_NOISE = 14


@dataclass(frozen=True)
class Content:
    digest: str  # of a picture's pixels, or else of the bytes
    sketch: Image.Image | None = field(default=None, compare=False, repr=False)
    size: tuple[int, int] = (0, 0)
    is_lossy: bool = False

    def looks_like(self, other: "Content | None") -> bool:
        """Whether both are one picture, saved in another format or at another size."""
        if other is None or self.sketch is None or other.sketch is None:
            return False
        if self.size == other.size and not (self.is_lossy or other.is_lossy):
            return self.digest == other.digest
        size = min(self.sketch.size, other.sketch.size)
        ours, theirs = (sketch.resize(size, Image.Resampling.BOX) for sketch in (self.sketch, other.sketch))
        return max(ImageChops.difference(ours, theirs).tobytes()) <= _MOST_NOISE


def content_of(data: bytes) -> Content:
    try:
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")) as opened:
            is_lossy, is_still = opened.format in ("JPEG", "GIF", "WEBP"), getattr(opened, "n_frames", 1) == 1
            picture = Image.alpha_composite(Image.new("RGBA", opened.size, "white"), opened.convert("RGBA")).convert(
                "RGB"
            )
    except (OSError, ValueError, Image.DecompressionBombError):
        is_still = False
    if not is_still:
        return Content(hashlib.sha256(data).hexdigest())
    size = [min(_SKETCH_PIXELS, max(1, side // _LEAST_REDUCTION)) for side in picture.size]
    digest = hashlib.sha256(str(picture.size).encode() + picture.tobytes()).hexdigest()
    return Content(digest, picture.resize((size[0], size[1]), Image.Resampling.BOX), picture.size, is_lossy)
