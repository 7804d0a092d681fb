"""A game's money, in the ledger."""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import Connection

from assay.ledger import accounts, transfers
from assay.ledger.accounts import MINT, Account, Currency
from assay.play.economy import STARTING_AMOUNT, CurrencyAmount, GameWallet
from assay.play.records import GameTransfer, GameTurn

_CURRENCIES: tuple[Currency, ...] = ("signal", "memory_shard")


def wallet_of(connection: Connection, game_id: str) -> GameWallet:
    """What the ledger says that a game holds and owes."""
    wallet, debt = _accounts(game_id)
    held = {currency: transfers.balance(connection, wallet, currency) for currency in _CURRENCIES}
    return GameWallet(**held, debt=-transfers.balance(connection, debt, "signal"))


def post_turn(connection: Connection, game_id: str, turn: GameTurn, now: datetime) -> None:
    """Move what a turn says, inside the transaction that stores it."""
    for cause, source, target, amount in _movements(game_id, turn):
        for currency in _CURRENCIES:
            if coins := getattr(amount, currency):
                transfer = transfers.Transfer(
                    key=f"game:{game_id}:{cause}:{currency}",
                    currency=currency,
                    source=source,
                    target=target,
                    amount=coins,
                    reason=cause.partition(":")[0],
                    subject=f"game:{game_id}:{turn.turn}",
                )
                transfers.post(connection, transfer, now)


def statement(connection: Connection, game_id: str, limit: int, offset: int) -> list[GameTransfer]:
    """What came into the wallet and left it, newest first."""
    return [
        GameTransfer.model_validate({**dict(entry), "turn": (entry.subject or "").rpartition(":")[2]})
        for entry in transfers.history(connection, _accounts(game_id)[0], limit=limit, offset=offset)
    ]


def _accounts(game_id: str) -> tuple[Account, Account]:
    return accounts.wallet(f"game:{game_id}"), accounts.debt(f"game:{game_id}")


def _movements(game_id: str, turn: GameTurn) -> Iterator[tuple[str, Account, Account, CurrencyAmount]]:
    """Money comes in before it goes out, so that the wallet never dips below zero."""
    wallet, debt = _accounts(game_id)
    if turn.turn == 0:
        yield "start", MINT, wallet, STARTING_AMOUNT
    for reward in turn.rewards:
        yield reward.cause, MINT, wallet, reward.amount
    yield f"borrow:{turn.turn}", debt, wallet, CurrencyAmount(signal=turn.economy.credit)
    yield f"cost:{turn.turn}", wallet, MINT, turn.economy.cost
    yield f"repay:{turn.turn}", wallet, debt, CurrencyAmount(signal=turn.repaid)
