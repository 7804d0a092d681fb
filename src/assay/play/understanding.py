"""Which move a player's words mean. In doubt it is none, since a move cannot be taken back."""

from collections.abc import Sequence

from assay.play.economy import NOTHING
from assay.play.scenario import Move
from assay.play.utterances import Utterance, tokens_of

_VERB, _NOUN = 2, 3
_SHARE_OF_A_LABEL = 0.75


def meant_moves(said: Utterance, moves: Sequence[Move]) -> list[Move]:
    """The moves that fit best: none, one, or several that fit equally. `moves` are in the order shown."""
    typed = said.typed.strip().rstrip(".")
    if typed.isdecimal():
        return [move for number, move in enumerate(moves, 1) if number == int(typed)]
    words = tokens_of(typed)
    if exact := [move for move in moves if typed == move.id or words == tokens_of(move.label)]:
        return exact[:1]
    if said.sounds("begging") or said.sounds("refusing"):
        return []
    if said.sounds("asking"):
        moves = [move for move in moves if "talk" in move.bare_verbs and not move.is_grave]
        return moves[:1] if moves and not said.sounds("lost") else []
    scores = [_score(said, move) for move in moves]
    best = max(scores, default=0)
    return [move for move, score in zip(moves, scores, strict=True) if score == best > 0]


def _score(said: Utterance, move: Move) -> float:
    label = tokens_of(move.label)
    echo = said.count(label) / max(len(label), 1)
    nouns = min(said.count(move.nouns), 2)
    is_bare = any(verb in move.bare_verbs for verb in said.verbs)
    has_verb = is_bare or any(verb in move.verbs for verb in said.verbs)
    # Beside a verb that is not known, a noun may mean anything, and so it spends nothing.
    is_plain = move.cost == NOTHING or move.kind == "travel" or nouns == len(said.tokens)
    is_named = nouns and (has_verb or (is_plain and not said.verbs and not move.is_grave))
    if is_named or echo >= _SHARE_OF_A_LABEL:
        return _VERB * has_verb + _NOUN * nouns + (0 if move.is_grave else echo)
    return _VERB if is_bare and not _has_object(said, move) else 0


def _has_object(said: Utterance, move: Move) -> bool:
    """`steal a fish` is not `steal`. What costs nothing and harms nobody may be read more loosely."""
    return (move.is_grave or move.kind != "story") and len(said.tokens) > len(said.verbs) + 1 - move.is_grave
