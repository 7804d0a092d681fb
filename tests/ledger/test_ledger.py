from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import delete, update
from sqlalchemy.exc import IntegrityError

from assay.ledger.accounts import CURRENCIES, MINT, debt, escrow, wallet
from assay.ledger.auditing import audit_ledger
from assay.ledger.transfers import InsufficientFundsError, Transfer, balance, history, post
from assay.store.ids import new_id
from assay.store.tables.ledger import accounts, transfers

NOW = datetime(2026, 3, 2, tzinfo=UTC)
ANA, BO, HELD, OWED = wallet("citizen:a"), wallet("citizen:b"), escrow("project:p"), debt("game:g")


def move(source, target, amount, key=None, currency="lbc"):
    return Transfer(
        key=key or new_id(), currency=currency, source=source, target=target, amount=amount, reason="test"
    )


@pytest.fixture
def books(database):
    with database.write() as connection:
        post(connection, move(MINT, ANA, 100, "start"), NOW)
        post(connection, move(ANA, BO, 10), NOW)
    return database


def test_a_key_pays_once_however_many_threads_send_it(books):
    def send(_):
        with books.write() as connection:
            return post(connection, move(ANA, BO, 7, "once"), NOW)

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(send, range(24))) == 1
    with books.read() as connection:
        assert (balance(connection, ANA, "lbc"), balance(connection, BO, "lbc")) == (83, 17)


def test_a_key_cannot_be_reused_for_another_transfer(books):
    with books.write() as connection, pytest.raises(ValueError, match="another transfer"):
        post(connection, move(MINT, ANA, 101, "start"), NOW)


@pytest.mark.parametrize("amount", [-1, 1.5, True])
def test_amounts_are_whole_and_not_negative(books, amount):
    with books.write() as connection, pytest.raises(ValueError, match="whole amount"):
        post(connection, move(ANA, BO, amount), NOW)


def test_a_wallet_pays_all_it_has_and_no_more(books):
    with books.write() as connection:
        with pytest.raises(InsufficientFundsError, match="costs 91, and the wallet holds 90"):
            post(connection, move(ANA, BO, 91), NOW)
        assert post(connection, move(ANA, BO, 90), NOW)


def test_debt_goes_below_zero_and_is_never_overpaid(books):
    with books.write() as connection:
        post(connection, move(OWED, ANA, 5), NOW)
        assert balance(connection, OWED, "lbc") == -5
        with pytest.raises(ValueError, match="more than is owed"):
            post(connection, move(ANA, OWED, 6), NOW)


def test_a_transfer_rolls_back_with_its_cause(books):
    with suppress(KeyError), books.write() as connection:
        post(connection, move(ANA, BO, 50), NOW)
        raise KeyError
    with books.read() as connection:
        assert [(entry.amount, entry.other) for entry in history(connection, ANA, limit=5)] == [
            (-10, BO),
            (100, MINT),
        ]


@pytest.mark.parametrize(
    "statement",
    [
        transfers.insert().values(vars(move(ANA, BO, 91)) | {"at": NOW}),
        transfers.insert().values(vars(move(ANA, BO, -1)) | {"at": NOW}),
        transfers.insert().values(vars(move(ANA, BO, 1, "start")) | {"at": NOW}),
        transfers.insert().values(vars(replace(move(ANA, BO, 1), currency="signal")) | {"at": NOW}),
        update(transfers).values(amount=1),
        delete(transfers),
        update(accounts).where(accounts.c.name == ANA).values(balance=-1),
    ],
)
def test_the_database_itself_refuses(books, statement):
    with pytest.raises(IntegrityError), books.write() as connection:
        connection.execute(statement)


def test_the_audit_names_a_changed_balance_and_a_stranded_escrow(books):
    with books.write() as connection:
        post(connection, move(ANA, HELD, 10), NOW)
        assert audit_ledger(connection, ["project:p"]).ok
        closed = audit_ledger(connection, [])
        connection.execute(update(accounts).where(accounts.c.name == BO).values(balance=11))
        changed = audit_ledger(connection, ["project:p"])
    assert (closed.ok, closed.balanced, [fault.account for fault in closed.stranded]) == (False, True, [HELD])
    assert [(fault.account, fault.expected) for fault in changed.wrong_balances] == [(BO, 10)]
    assert (changed.ok, changed.currencies[0].sum) == (False, 1)


ACCOUNTS = st.sampled_from([MINT, ANA, BO, HELD, OWED])


@given(st.lists(st.tuples(ACCOUNTS, ACCOUNTS, st.integers(0, 50), st.sampled_from(CURRENCIES)), max_size=10))
def test_any_transfers_leave_the_books_balanced(database, moves):
    with database.write() as connection:
        for source, target, amount, currency in moves:
            with suppress(InsufficientFundsError, ValueError):
                post(connection, move(source, target, amount, currency=currency), NOW)
        assert audit_ledger(connection, ["project:p"]).ok
