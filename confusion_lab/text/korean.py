"""Korean particles, whose form depends on how the word before them ends."""

# The form after a vowel (as written in a placeholder) -> the form after a consonant.
PARTICLES = {"가": "이", "는": "은", "를": "을", "와": "과", "로": "으로", "라고": "이라고"}
DIGITS = dict(zip("0123456789", "영일이삼사오육칠팔구", strict=True))
RIEUL = 8


def with_particle(word: str, particle: str) -> str:
    """고양이 + 가 is 고양이가, 사람 + 가 is 사람이. Where the sound is unknown, both forms show."""
    last = word.rstrip("”’\"')")[-1:]
    last = "트" if last == "%" else DIGITS.get(last, last)
    closed = PARTICLES[particle]
    if not "가" <= last <= "힣":
        both = f"({closed[0]}){particle}" if closed.endswith(particle) else f"{closed}({particle})"
        return word + both
    final_consonant = (ord(last) - ord("가")) % 28
    is_open = final_consonant == 0 or (particle == "로" and final_consonant == RIEUL)
    return word + (particle if is_open else closed)
