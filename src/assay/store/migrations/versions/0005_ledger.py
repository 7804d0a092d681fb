"""The ledger, and the triggers that keep its rules."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_MOVE = """
    UPDATE ledger_accounts SET balance = balance - NEW.amount
        WHERE name = NEW.source AND currency = NEW.currency;
    UPDATE ledger_accounts SET balance = balance + NEW.amount
        WHERE name = NEW.target AND currency = NEW.currency;
"""
_REFUSAL = "'the ledger is append only'"
_TRIGGERS = {
    "sqlite": [
        f"CREATE TRIGGER ledger_move AFTER INSERT ON ledger_transfers BEGIN {_MOVE} END",
        *(
            f"CREATE TRIGGER ledger_no_{verb} BEFORE {verb} ON ledger_transfers"
            f" BEGIN SELECT RAISE(ABORT, {_REFUSAL}); END"
            for verb in ("update", "delete")
        ),
    ],
    "postgresql": [
        f"CREATE FUNCTION ledger_move() RETURNS trigger LANGUAGE plpgsql "
        f"AS $$ BEGIN {_MOVE} RETURN NULL; END $$",
        "CREATE FUNCTION ledger_refuse() RETURNS trigger LANGUAGE plpgsql"
        f" AS $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = {_REFUSAL}; END $$",
        "CREATE TRIGGER ledger_move AFTER INSERT ON ledger_transfers"
        " FOR EACH ROW EXECUTE FUNCTION ledger_move()",
        "CREATE TRIGGER ledger_no_change BEFORE UPDATE OR DELETE ON ledger_transfers"
        " FOR EACH ROW EXECUTE FUNCTION ledger_refuse()",
    ],
}


def upgrade() -> None:
    op.create_table(
        "ledger_accounts",
        sa.Column("name", sa.String(128), primary_key=True),
        sa.Column("currency", sa.String(16), primary_key=True),
        sa.Column("balance", sa.BigInteger, nullable=False),
        sa.CheckConstraint("currency IN ('lbc', 'signal', 'memory_shard')", name="currency"),
        sa.CheckConstraint(
            "name = 'mint' OR CASE WHEN substr(name, 1, 5) = 'debt:' THEN balance <= 0 ELSE balance >= 0 END",
            name="sign",
        ),
    )
    account = ["ledger_accounts.name", "ledger_accounts.currency"]
    op.create_table(
        "ledger_transfers",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("key", sa.String(200), nullable=False, unique=True),
        sa.Column("currency", sa.String(16), nullable=False),
        sa.Column("source", sa.String(128), nullable=False),
        sa.Column("target", sa.String(128), nullable=False),
        sa.Column("amount", sa.BigInteger, nullable=False),
        sa.Column("reason", sa.String(32), nullable=False),
        sa.Column("subject", sa.String(64)),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.ForeignKeyConstraint(["source", "currency"], account),
        sa.ForeignKeyConstraint(["target", "currency"], account),
        sa.CheckConstraint("amount > 0 AND amount = CAST(amount AS BIGINT)", name="amount"),
        sa.CheckConstraint("source <> target", name="two_sides"),
    )
    op.create_index("ix_ledger_transfers_source_id", "ledger_transfers", ["source", "id"])
    op.create_index("ix_ledger_transfers_target_id", "ledger_transfers", ["target", "id"])
    for statement in _TRIGGERS[op.get_bind().dialect.name]:
        op.execute(statement)
