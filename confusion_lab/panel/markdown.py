"""Keeps a user's words from being read as Markdown."""

import re
import string


def literal(words: str) -> str:
    """A user's text, shown as it is by Streamlit's Markdown.

    Escaping is not enough: addresses would still become links, `:smile:` an emoji and `->` an
    arrow. An invisible joiner breaks those patterns.
    """
    broken = re.sub(
        r"(:(?=\S)|@|www|[-<>~](?=[-=>]))",
        "\\1\N{WORD JOINER}",
        " ".join(words.split()),
        flags=re.I,
    )
    return re.sub(f"[{re.escape(string.punctuation)}]", r"\\\g<0>", broken)
