"""The names of accounts. A holder is what an account belongs to: `citizen:ID`, `project:ID`, `game:ID`."""

from typing import Literal, NewType, get_args

Currency = Literal["lbc", "signal", "memory_shard"]
CURRENCIES: tuple[Currency, ...] = get_args(Currency)

Account = NewType("Account", str)

MINT = Account("mint")  # also the treasury; its balance is minus all that is in circulation


def wallet(holder: str) -> Account:
    """What a holder may spend."""
    return Account(f"wallet:{holder}")


def escrow(holder: str) -> Account:
    """What is set aside for as long as the holder is open."""
    return Account(f"escrow:{holder}")


def debt(holder: str) -> Account:
    """Minus what a holder owes. Borrowing moves coins out of it, and repaying moves them back."""
    return Account(f"debt:{holder}")


def may_go_negative(account: str) -> bool:
    """Whether coins may leave an account that has none."""
    return account == MINT or is_debt(account)


def is_debt(account: str) -> bool:
    """Whether an account may never rise above zero."""
    return account.startswith(debt(""))
