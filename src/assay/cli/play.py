"""`assay play`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assay.cli.files import open_to_read, write_whole
from assay.cli.options import LanguageOption, open_runtime
from assay.cli.terminal import complain, print_rows
from assay.config.limits import MAX_FILE_BYTES
from assay.errors import InputError, NotFoundError
from assay.messages import say

if TYPE_CHECKING:
    from assay.cli.game_screen import Screen
    from assay.play.games import Choice, Games
    from assay.play.records import Game

_LEAVING = {"quit", "exit", "q", "종료", "그만"}
_LISTED = 50


def play(
    case: Annotated[
        str | None, typer.Option("--case", metavar="CHECK_ID", help="Play a finished check as a case.")
    ] = None,
    seed: Annotated[int | None, typer.Option("--seed", help="The same seed makes the same world.")] = None,
    language: LanguageOption = None,
    resume: Annotated[str | None, typer.Option("--resume", metavar="ID", help="Go on with a game.")] = None,
    as_list: Annotated[bool, typer.Option("--list", help="List the saved games.")] = False,
) -> None:
    """Play Unknown World, or a case made from a check. Every turn is saved."""
    from assay.cli.game_screen import Screen
    from assay.play.games import Games
    from assay.store.tables.owners import LOCAL_OWNER

    if resume is not None and (case is not None or seed is not None):
        raise InputError("play.resume_alone")
    with open_runtime(language=language) as (runtime, _):
        games = Games(runtime, LOCAL_OWNER)
        if as_list:
            _list(games)
            return
        if resume is not None:
            game = games.get(resume)
        else:
            game = (
                games.start_world(runtime.language, seed)
                if case is None
                else games.start_case(case, language)
            )
        screen = Screen(game.language)
        screen.title(game)
        screen.turn(games.story(game.id, 1)[0])
        try:
            _converse(games, game, screen)
        finally:
            with suppress(NotFoundError):
                if not games.get(game.id).ended:
                    screen.note(say("play.saved", game.language, id=game.id))


def _list(games: "Games") -> None:
    rows = [
        (
            game.id,
            game.ending.title if game.ending else say("play.turn", game.language, turn=game.turn),
            game.title,
        )
        for game in games.latest(_LISTED)
    ]
    print_rows(rows or [(say("play.no_games", games.runtime.language),)])


def _converse(games: "Games", game: "Game", screen: "Screen") -> None:
    while not game.ended and (line := _read("> ")) is not None:
        word = line.casefold().removeprefix("/")
        if word in _LEAVING:
            return
        if word == "ledger":
            screen.ledger(games.ledger(game.id, _LISTED))
        elif word in screen.PAGES:
            screen.page(word, game)
        elif line.startswith("/") or not line:
            screen.note(say("play.how_to", game.language))
        else:
            game = _play(games, game, line, screen)


def _play(games: "Games", game: "Game", line: str, screen: "Screen") -> "Game":
    try:
        turn = games.play(game.id, _choice(game, line), screen.progress)
    except InputError as error:
        complain(error.describe(game.language))
        latest = games.get(game.id)
        if latest.turn != game.turn:  # it was played elsewhere meanwhile
            screen.turn(games.story(game.id, 1)[0])
        return latest
    screen.turn(turn)
    if turn.has_picture:
        picture = games.picture(game.id, turn.turn)
        path = Path(f"assay-{game.id}-{turn.turn}.{picture.media_type.partition('/')[2]}")
        write_whole(path, picture.data)
        screen.note(say("play.picture_saved", game.language, path=path))
    return games.get(game.id)


def _choice(game: "Game", line: str) -> "Choice":
    from assay.play.games import Choice

    cards = {str(number): card for number, card in enumerate((*game.action_cards, *game.more_cards), 1)}
    if (card := cards.get(line)) is None:
        return Choice(turn=game.turn, text=line)
    if card.kind != "upload":
        return Choice(turn=game.turn, card_id=card.id)
    name = _read(f"{say('play.which_file', game.language)}: ") or ""
    with open_to_read(Path(name.strip("\"'")).expanduser()) as file:
        return Choice(turn=game.turn, card_id=card.id, image=file.read(MAX_FILE_BYTES))


def _read(prompt: str) -> str | None:
    """A line, or None at the end of the input."""
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 - importing it gives `input` line editing and history
    try:
        line = input(prompt)
    except EOFError:
        print()
        return None
    if not sys.stdin.isatty():
        print()
    return line.encode(errors="replace").decode().replace("\0", "").strip("\ufeff \t\r")
