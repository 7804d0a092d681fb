"""Games: starting one, playing its turns, and reading it back."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Request, Response
from pydantic import Field

from assay.errors import InputError
from assay.messages import Language
from assay.play.games import Choice, Games
from assay.play.records import (
    MAX_ACTION_CHARACTERS,
    MAX_SEED,
    Game,
    GameSummary,
    GameTransfer,
    GameTurn,
    ScenarioName,
)
from assay.server import bodies
from assay.server.dependencies import Caller, CallerLanguage, CallerRuntime
from assay.server.game_events import GameEvent, stream_turn
from assay.server.openapi import reference
from assay.server.paging import Page, Paging
from assay.server.streams import EventStream

router = APIRouter(prefix="/games", tags=["games"])

_LAST_TURN = 2**31 - 2
_EVENTS = {"content": {EventStream.media_type: {"schema": reference(GameEvent, "serialization")}}}
_PICTURES: dict[str, Any] = {"content": {kind: {} for kind in ("image/png", "image/jpeg", "image/webp")}}


class NewGame(bodies.Body):
    """A case needs the `check_id` of a finished check, and is by default in that check's language."""

    scenario: ScenarioName
    seed: int | None = Field(default=None, ge=0, le=MAX_SEED, strict=True)
    check_id: str | None = Field(default=None, max_length=64)
    language: Language | None = None


class GameAction(bodies.Body):
    """A card or some words, in answer to the `turn` that the player saw. `image` is in base64."""

    turn: int = Field(ge=0, le=_LAST_TURN, strict=True)
    card_id: str | None = Field(default=None, max_length=64)
    text: str | None = Field(default=None, max_length=MAX_ACTION_CHARACTERS)
    image: str | None = Field(default=None, min_length=1)


async def _own_games(caller: Caller, runtime: CallerRuntime) -> Games:
    return Games(runtime, caller.owner)


OwnGames = Annotated[Games, Depends(_own_games)]


@router.post("")
def create_game(body: NewGame, games: OwnGames, language: CallerLanguage) -> Game:
    """Start a game, at turn 0."""
    if (body.scenario == "case") != (body.check_id is not None):
        raise InputError("play.check_id_needed")
    if body.check_id is not None:
        return games.start_case(body.check_id, body.language)
    return games.start_world(body.language or language, body.seed)


@router.get("")
def list_games(games: OwnGames, paging: Paging) -> Page[GameSummary]:
    """Saved games, the most recently played first."""
    return paging.fetch(games.latest)


@router.get("/{game_id}")
def get_game(game_id: str, games: OwnGames) -> Game:
    """A game as it stands."""
    return games.get(game_id)


@router.delete("/{game_id}", status_code=204)
def delete_game(game_id: str, games: OwnGames) -> None:
    """Purge a game's story and pictures."""
    games.delete(game_id)


@router.post("/{game_id}/turns", response_model=GameTurn, responses={200: _EVENTS})
def play_turn(game_id: str, body: GameAction, games: OwnGames, request: Request) -> GameTurn | EventStream:
    """Play a turn. The same request again returns the same turn; another for a past turn gets 409."""
    image = None if body.image is None else bodies.decoded(body.image).data
    play = games.prepare(game_id, Choice(turn=body.turn, card_id=body.card_id, text=body.text, image=image))
    if EventStream.media_type in request.headers.get("accept", ""):
        return stream_turn(play, request)
    return play(lambda event: None)


@router.get("/{game_id}/turns")
def list_turns(game_id: str, games: OwnGames, paging: Paging) -> Page[GameTurn]:
    """The story so far, newest first."""
    return paging.fetch(partial(games.story, game_id))


@router.get("/{game_id}/turns/{turn}/picture", response_class=Response, responses={200: _PICTURES})
def get_turn_picture(
    game_id: str, turn: Annotated[int, Path(ge=0, le=_LAST_TURN)], games: OwnGames
) -> Response:
    """The picture that was bought in a turn."""
    picture = games.picture(game_id, turn)
    return Response(picture.data, media_type=picture.media_type)


@router.get("/{game_id}/ledger")
def list_game_transfers(game_id: str, games: OwnGames, paging: Paging) -> Page[GameTransfer]:
    """What came into the game's wallet and left it, newest first."""
    return paging.fetch(partial(games.ledger, game_id))
