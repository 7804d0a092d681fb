"""Korean particles, whose form depends on how the word before them ends."""

# The form after a consonant, mapped to the form after a vowel.
PARTICLES = {"은": "는", "이": "가", "을": "를", "과": "와", "으로": "로", "이라고": "라고", "이다": "다"}

_FINALS_PER_SYLLABLE = 28
_FINAL_RIEUL = 8
_SPOKEN = dict(zip("0123456789%lmnrLMNR", "영일이삼사오육칠팔구트엘엠엔알엘엠엔알", strict=True))


def final_consonant(syllable: str) -> int:
    """The index of a Hangul syllable's final consonant: 0 for none, and for other characters."""
    return (ord(syllable) - ord("가")) % _FINALS_PER_SYLLABLE if "가" <= syllable <= "힣" else 0


def with_particle(word: str, particle: str) -> str:
    """`word` followed by the form of `particle` that suits it."""
    last = word.rstrip("\"'”’)]」』. ")[-1:]
    final = final_consonant(_SPOKEN.get(last, last))
    takes_vowel_form = final == 0 or (particle == "으로" and final == _FINAL_RIEUL)
    return word + (PARTICLES[particle] if takes_vowel_form else particle)
