"""QR codes."""

import segno

LONGEST = 1200  # a denser code than this cannot be read from a screen


def qr_image(link: str) -> str | None:
    """The link as an image address, black on white in any theme so that cameras read it."""
    if len(link) > LONGEST:
        return None
    return segno.make_qr(link, error="l").png_data_uri(scale=8, light="#fff")
