"""Compares a saved picture with a screenshot of its figure.

The picture has another font than the page. So words are painted in a colour that no mark has, and
need only be about as near, while every other pixel must be found within one pixel of its place.
"""

import io

import numpy as np
from PIL import Image
from scipy.ndimage import label, maximum_filter, minimum_filter

MARKED_WORDS = """
    .lab .frame, .lab .frame *, .lab .frame ::before, .lab .frame ::after {
        -webkit-text-fill-color: #f0f !important; caret-color: transparent;
    }
    .lab .frame msqrt { color: #f0f; } /* The root sign comes from a font too. */
    .lab .frame text { fill: #f0f !important; }
"""
SHADE = 40  # Of 255. A pale fill and the card under it may differ by less.
FAINT, STRONG = 85, 150  # How magenta a pixel of a word is. No mark's colour reaches the first.
NEAR_WORDS = 7
# A patch within either of these, in pixels and in shades past SHADE, is a matter of smoothing.
SPECK, HAZE = 8, 300
# Where two marks nearly touch, rounding one by a pixel opens a thin gap of up to this length.
SLIVER = 24


def pixels_of(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def laid_over(picture, view_box, clip):
    """The picture at the screen's scale, cut to the same part of the page as the screenshot."""
    x, y, width, height = view_box
    page = Image.new("RGB", (clip["width"], clip["height"]), picture.getpixel((0, 0)))
    page.paste(
        picture.resize((width, height), Image.Resampling.BOX), (x - clip["x"], y - clip["y"])
    )
    return page


def differences(screen, picture):
    """Where a mark or a word is in one of the two and not in the other: left, top and pixels."""
    screen, picture = np.asarray(screen, np.int16), np.asarray(picture, np.int16)
    in_words = near(words_in(screen, FAINT) | words_in(picture, FAINT), 2)
    excess = np.maximum(past_range(screen, picture), past_range(picture, screen))
    excess[in_words] = 0
    for one, other in ((screen, picture), (picture, screen)):
        excess[words_in(one, STRONG) & ~near(words_in(other, FAINT), NEAR_WORDS)] = 255
    excess = excess[:-1, :-1]  # The last row and column may lie half outside the figure.
    unlike = excess > 0
    patches, _ = label(near(unlike, 1))
    sizes, sums = np.bincount(patches[unlike]), np.bincount(patches[unlike], excess[unlike])
    found = []
    for patch in np.flatnonzero((sizes > SPECK) & (sums > HAZE)):
        rows, columns = np.nonzero(unlike & (patches == patch))
        width = min(np.ptp(rows), np.ptp(columns)) + 1
        if width <= 2 and len(rows) <= SLIVER:
            continue
        if width <= 3 and has_moved(screen, picture)[rows, columns].all():
            continue
        found.append((int(columns.min()), int(rows.min()), int(sizes[patch])))
    return found


def has_moved(screen, picture):
    """A line that is rounded by a pixel puts the gap beside it on its other side."""
    return np.maximum(past_range(screen, picture, 3), past_range(picture, screen, 3)) <= 0


def words_in(image, strength):
    red, green, blue = np.moveaxis(image, 2, 0)
    return np.minimum(red, blue) - green > strength


def near(mask, distance):
    return maximum_filter(mask, size=2 * distance + 1)


def past_range(one, other, distance=1):
    """How far each pixel of one is from all that the other has around that place."""
    around = (2 * distance + 1, 2 * distance + 1, 1)
    lightest, darkest = maximum_filter(other, around), minimum_filter(other, around)
    return np.maximum(one - lightest, darkest - one).max(axis=2) - SHADE
