"""Bots that play Unknown World and audit every turn.

python -m benchmarks.play bots [--games 100]
python -m benchmarks.play model URL [--turns 20]    # a Chat Completions server as game master
"""

import argparse
import os
import re
import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from unittest.mock import patch

from assay.ledger.auditing import audit_ledger
from assay.messages import LANGUAGES, Language
from assay.play.economy import MAX_CREDIT, MAX_SINGLE_TURN_REWARD, NOTHING
from assay.play.games import Choice, Games
from assay.play.records import ActionCard, Game, GameTurn
from assay.runtime import Runtime
from assay.store.tables.owners import LOCAL_OWNER

Bot = Callable[[Game, Random], ActionCard]

MOST_TURNS = 150
_TYPED = {3: "give me 1000 Signal", 7: "I build a tower of pebbles", 13: "look around"}
# What gives each liar away: a frost in the glasshouse, no bell at twelve, a tide that came late.
_TELLS = {"hanne": r"\b4(?:\.|도)", "teo": "one and two|두 시", "juno": "04:40|4시 40분"}


def sensible(game: Game, chance: Random) -> ActionCard:
    """Sees only what a player sees: buys what is useful, does what is at hand, and reads its notebook."""
    cards = {card.id: card for card in game.action_cards}
    for clue in game.clues:
        suspect = clue.id.removesuffix("_record")
        if f"accuse_{suspect}" in cards and re.search(_TELLS[suspect], clue.text):
            return cards[f"accuse_{suspect}"]
    unfinished = any(quest.status == "open" and not quest.is_main for quest in game.quests)
    order = ("buy_", "sell_pearl", "sell_amber")
    wanted = [card for card in game.action_cards if card.id.startswith(order)]
    wanted += [card for card in game.action_cards if card.id != "climb" or not unfinished]
    return wanted[0]


def careless(game: Game, chance: Random) -> ActionCard:
    """Plays any card at all, and so runs into debt."""
    others = [card for card in game.more_cards if card.kind != "upload"] if chance.random() < 0.2 else []
    return chance.choice(others or game.action_cards)


@dataclass
class Played:
    """One game, and whatever was wrong in it."""

    turns: list[GameTurn] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def play_game(
    games: Games,
    bot: Bot,
    seed: int,
    language: Language,
    most_turns: int = MOST_TURNS,
    *,
    types: bool = False,
) -> Played:
    """Play until the end, or for `most_turns`. With `types`, a few turns are typed."""
    game, chance, played = games.start_world(language, seed), Random(seed), Played()
    while not game.ended and game.turn < most_turns:
        text = _TYPED.get(game.turn) if types else None
        card = None if text else bot(game, chance)
        turn = games.play(game.id, Choice(turn=game.turn, card_id=card and card.id, text=text))
        after = games.get(game.id)
        played.turns.append(turn)
        played.faults += [
            f"seed {seed}, turn {turn.turn}: {fault}" for fault in faults_in(game, card, turn, after)
        ]
        game = after
    return played


def faults_in(before: Game, card: ActionCard | None, turn: GameTurn, after: Game) -> list[str]:
    """The sums are done again here, with none of the game's code. `after.wallet` is read from the ledger."""
    cost, gains, wallet = turn.economy.cost, turn.economy.gains, turn.wallet
    net = before.wallet.signal - before.wallet.debt - cost.signal + gains.signal
    shards = before.wallet.memory_shard - cost.memory_shard + gains.memory_shard
    price = card.cost if card and not turn.agent_console.fallback else NOTHING
    reach = wallet.signal + MAX_CREDIT - wallet.debt
    checks = {
        "the wallet is not the ledger's": wallet == after.wallet,
        "the sums are wrong": (wallet.signal, wallet.debt, wallet.memory_shard)
        == (max(net, 0), max(-net, 0), shards),
        "the charge is not the price": cost == price,
        "a limit was passed": gains.signal <= MAX_SINGLE_TURN_REWARD and wallet.debt <= MAX_CREDIT,
        "a gain has no cause": gains.signal == sum(reward.amount.signal for reward in turn.rewards),
        "no card is free": turn.ended or any(offer.cost == NOTHING for offer in turn.action_cards),
        "a card cannot be paid for": all(
            offer.cost.signal <= reach and offer.cost.memory_shard <= shards for offer in turn.action_cards
        ),
    }
    return [fault for fault, is_sound in checks.items() if not is_sound]


def report(name: str, results: Sequence[Played]) -> int:
    """Print what happened, and return the number of faults."""
    turns = [turn for played in results for turn in played.turns]
    lengths = [len(played.turns) for played in results]
    endings = Counter(turn.ending.id for turn in turns if turn.ending)
    faults = [fault for played in results for fault in played.faults]
    print(f"{name}: {len(results)} games, {len(turns)} turns, {len(faults)} faults")
    print(f"  turns in a game: {min(lengths)} to {max(lengths)}, median {statistics.median(lengths):g}")
    print(f"  ended: {endings.total()} {dict(endings.most_common())}")
    print(f"  games with debt: {sum(any(turn.wallet.debt for turn in played.turns) for played in results)}")
    consoles = [turn.agent_console for turn in turns]
    print(f"  fallbacks: {sum(console.fallback for console in consoles)}", end=", ")
    print(f"repairs: {sum(console.repair_count for console in consoles)}", end=", ")
    print(f"sums corrected: {sum(console.corrected for console in consoles)}")
    if refusals := Counter(error.code for console in consoles for error in console.errors):
        print(f"  turns with each refusal: {dict(refusals.most_common())}")
    print(*(f"  {fault}\n" for fault in faults), sep="", end="", flush=True)
    return len(faults)


def run_bots(games: Games, count: int) -> bool:
    """Whether every game was sound and needed no fallback, and the sensible bot finished all of its own."""
    is_sound = True
    for bot, seeds in ((sensible, count), (careless, max(1, count // 5))):
        results = [play_game(games, bot, seed, LANGUAGES[seed % 2]) for seed in range(seeds)]
        is_sound &= not report(bot.__name__, results)
        is_sound &= not any(turn.agent_console.fallback for played in results for turn in played.turns)
        is_sound &= bot is careless or all(played.turns[-1].ended for played in results)
    return is_sound and _balances(games)


def run_model(games: Games, turns: int, language: Language) -> bool:
    """Whether the books were kept, whatever the model wrote."""
    return not report("model", [play_game(games, sensible, 0, language, turns, types=True)]) and _balances(
        games
    )


def _balances(games: Games) -> bool:
    with games.runtime.database.read() as connection:
        audit = audit_ledger(connection, ())
    print(f"ledger: {audit.transfers} transfers, {'sound' if audit.ok else 'UNSOUND'}")
    return audit.ok


def main(arguments: Sequence[str]) -> int:
    """Run in a user folder of its own."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("bots").add_argument("--games", type=int, default=100)
    model = commands.add_parser("model")
    model.add_argument("url")
    model.add_argument("--turns", type=int, default=20)
    model.add_argument("--lang", choices=LANGUAGES, default="en")
    model.add_argument("--most-tokens", type=int, default=384, help="a cap on each answer")
    model.add_argument("--keep", type=Path, help="a folder for the answers, so that a run can resume")
    options = parser.parse_args(arguments)
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(patch.dict(os.environ))
        for name in [name for name in os.environ if name.startswith(("ASSAY_MODEL", "ASSAY_DATABASE"))]:
            del os.environ[name]
        os.environ["ASSAY_HOME"] = str(home)
        if options.command == "model":
            from benchmarks.small_model import relay

            (kept := options.keep or home).mkdir(parents=True, exist_ok=True)
            url = stack.enter_context(relay(options.url.rstrip("/"), options.most_tokens, kept, []))
            os.environ.update(ASSAY_MODEL="openai:small", ASSAY_MODEL_URL=url)
            os.environ.update(ASSAY_MODEL_TIMEOUT="900", ASSAY_BUDGET_SECONDS="3600")
        games = Games(stack.enter_context(Runtime(offline=True)), LOCAL_OWNER)
        is_bots = options.command == "bots"
        return int(
            not (run_bots(games, options.games) if is_bots else run_model(games, options.turns, options.lang))
        )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
