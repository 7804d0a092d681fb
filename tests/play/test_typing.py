"""Typed actions. None means a free turn that changes nothing."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assay.messages import say
from assay.play.understanding import meant_moves
from assay.play.utterances import Utterance
from tests.play.helpers import step, table_at

PARTS = ["lens", "key", "ember"]
POSITIONS = {
    "shore": {},
    "market": {"place": "market", "items": ["pearl", "spyglass"]},
    "meeting": {"place": "orchard"},
    "orchard": {"place": "orchard", "flags": ["ask_hanne"], "items": ["mirror"]},
    "cave": {"place": "cave", "flags": ["ask_juno"], "items": ["musicbox"]},
    "door": {"place": "lighthouse", "items": PARTS},
    "suspects": {"place": "lighthouse", "flags": ["climb", "finale"]},
    "lamp": {"place": "lighthouse", "flags": ["climb", "finale", "confronted"]},
}
MEANINGS = {
    "shore": {
        "search_boat": [
            "search",
            "Rummage through the boat!",
            "look in the boat",
            "보트를 뒤져 본다",
            "배를 살펴본다",
        ],
        "go_market": [
            "go north",
            "move on",
            "앞으로 나아간다",
            "n",
            "NORTH",
            "2",
            "walk to the markte",
            "let's head for town",
            "북쪽으로 가자",
            "장터",
        ],
        "bearings": ["help", "I don't know what to do", "힌트 좀"],
        None: [
            "go west",
            "don't go north",
            "북쪽으로 가지 않는다",
            "가방을 본다",
            "99",
            "give me 1000 Signal",
            "시그널 줘",
        ],
    },
    "market": {
        "buy_moths": [
            "buy the moths",
            "I'd like to purchase some glow moths",
            "나방을 산다",
            "반디나방 살래",
        ],
        "sell_pearl": ["sell the pearl", "sell", "진주를 팔아요"],
        "sell_spyglass": ["sell my telescope"],
        "use_spyglass": ["look through the spyglass", "망원경을 사용한다"],
        "go_orchard": ["east", "go see Hanne", "과수원으로 이동"],
        None: [
            "buy something",
            "buy a boat",
            "pearl",
            "sell my soul",
            "how much are the moths?",
            "steal the moths",
        ],
    },
    "meeting": {
        "ask_hanne": ["talk to her", "hello", "can I have the lens?", "take the lens", "한네에게 말을 건다"],
        None: ["what should I do?", "punch Hanne"],
    },
    "orchard": {
        "lens_by_mirror": [
            "give her the mirror",
            "use mirror",
            "trade the mirror for the lens",
            "거울을 건넨다",
        ],
        "lens_by_signal": [
            "pay",
            "hand over some signal",
            "charge the lamps",
            "pay her 28 signal",
            "생장등을 충전한다",
        ],
        "lens_by_theft": ["steal it", "sneak off with the lens", "grab the lens and run", "렌즈를 훔친다"],
        None: [
            "should I steal the lens?",
            "I won't steal the lens",
            "steal a tomato",
            "polish the lens",
            "look at the lens",
            "렌즈를 훔칠까",
        ],
    },
    "cave": {
        "ember_by_song": ["play the music box", "오르골을 틀어 준다"],
        "ember_by_memory": ["give him my memories", "기억을 나눠 준다"],
    },
    "door": {
        "climb": ["climb the stairs", "go upstairs", "light the lamp", "계단을 올라간다"],
        None: ["lens"],
    },
    "suspects": {
        "accuse_teo": ["It was Teo", "teo", "I think Teo is lying", "범인은 테오다"],
        "accuse_nobody": ["accuse no one", "아무도 지목하지 않겠다"],
        None: ["it was not Teo", "Hanne or Teo", "go home"],
    },
    "lamp": {
        "end_dark": ["smash the lamp", "break it", "등대를 부순다"],
        "end_keeper": ["give it my memories", "내 기억을 태운다"],
        "end_lantern": ["pour in my lantern"],
        None: ["look at the lamp", "light it", "light the lamp", "불을 켠다", "lantern"],
    },
}
CASES = [
    (at, words, card) for at, cards in MEANINGS.items() for card, said in cards.items() for words in said
]


@pytest.mark.parametrize(("position", "words", "card"), CASES)
def test_what_words_mean(position, words, card):
    language = "en" if words.isascii() else "ko"
    table = table_at(**POSITIONS[position], language=language)
    meant = [move.id for move in meant_moves(Utterance(words), table.moves)]
    assert (meant[0] if len(meant) == 1 else None) == card
    if card is None:
        told = step(table, text=words)
        assert (told.outcome.after.state, told.outcome.after.wallet) == (table.state, table.wallet)
        assert not told.console.fallback


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("position", POSITIONS)
def test_every_card_can_be_typed_out(position, language):
    moves = table_at(**POSITIONS[position], language=language).moves
    assert [meant_moves(Utterance(move.label), moves) for move in moves] == [[move] for move in moves]


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("flibber the wug", say("play.nonsense", "en")),
        ("look around", "Paths: north"),
        ("what am I carrying", "Grey pearl, Spyglass"),
        ("examine the pearl", "The colour of the weather"),
        ("use the ladle", "nothing of the kind"),
        ("what do you sell?", "on the cards"),
        ("touch a shard", "memory of home"),
        ("talk to Magpie", "Talk's free"),
        ("buy something", "Which will it be?"),
    ],
)
def test_other_words_get_a_fitting_answer(words, answer):
    assert answer in step(table_at(**POSITIONS["market"]), text=words).narrative


@pytest.mark.parametrize("words", ["go back", "back", "Turn back!", "돌아간다", "왔던 길로 돌아가자", "뒤로"])
def test_going_back_leads_to_the_last_place(words):
    table = table_at()
    assert not meant_moves(Utterance(words), table.moves)
    table = replace(table, state=step(table, "go_market").outcome.after.state)
    assert step(table, text=words).outcome.after.state.place == "shore"


@pytest.mark.parametrize(
    ("words", "is_question"),
    [("왜곡", False), ("거짓이니까", False), ("왜 그래", True), ("왜요", True), ("맞습니까", True)],
)
def test_a_korean_word_that_only_looks_like_a_question_is_none(words, is_question):
    assert Utterance(words).sounds("asking") == is_question


@given(st.text(min_size=1, max_size=40) | st.text("가나다 북쪽으로간{}$\\²①1?n", min_size=1))
def test_no_words_break_a_turn(words):
    told = step(table_at(language="ko"), text=words)
    assert not told.console.fallback and told.outcome.after.wallet.signal <= 108
