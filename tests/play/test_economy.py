import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

import assay
from assay.config.models import ModelLabel
from assay.play import gates
from assay.play.economy import MAX_CREDIT, CurrencyAmount, Economy, GameWallet, Reward, economy_fault, settle
from assay.play.proposals import Proposal
from assay.play.records import GameTurn
from assay.play.scenario import Ruling
from assay.play.table import work_out
from tests.play.helpers import step, table_at

# The page's test reads the same table through its Zod schema.
TABLE = json.loads(Path(__file__).with_name("economy_table.json").read_text("utf-8"))


def signal(amount):
    return CurrencyAmount(signal=amount)


def rewards(*amounts):
    return tuple(Reward(cause=f"quest:{n}", label="", amount=signal(size)) for n, size in enumerate(amounts))


@pytest.mark.parametrize("row", TABLE, ids=lambda row: f"{row['snapshot']}-{row['cost']}+{row['gains']}")
def test_each_row_of_the_table(row):
    table = table_at(wallet=GameWallet(signal=row["snapshot"], memory_shard=0))
    earned = rewards(row["gains"]) if row["gains"] else ()
    outcome = work_out(table, Ruling(state=table.state, narrative="So.", rewards=earned), signal(row["cost"]))
    stated = {"cost": {"signal": row["cost"]}, "balance_after": {"signal": row["balance_after"]}}
    stated |= {"credit": row["credit"]} | ({"gains": {"signal": row["gains"]}} if row["gains"] else {})
    proposal = Proposal.model_validate_json(json.dumps({"narrative": "So.", "economy": stated}))

    flaws = gates.flaws_of(proposal, outcome)

    assert row["badge"] in gates.badges_for(flaws)
    if row["badge"] == "economy_ok":
        assert flaws == [] and outcome.settlement.economy == proposal.economy
    else:
        assert flaws[0].code == "economy_cost_mismatch"


def test_older_output_with_no_gains_still_reads():
    older = step(table_at(), "bearings").as_turn(1).model_dump(mode="json")
    del older["economy"]["gains"]
    assert GameTurn.model_validate(older).economy.gains == CurrencyAmount(signal=0, memory_shard=0)


@pytest.mark.parametrize("amount", [-1, 1.5, True, "3"])
def test_an_amount_is_a_whole_number_and_not_negative(amount):
    with pytest.raises(ValidationError):
        Economy.model_validate({"cost": {"signal": amount}, "balance_after": {}})


@pytest.mark.parametrize(
    ("debt", "cost", "gains", "fault"),
    [
        (0, {"signal": 50}, {}, None),
        (0, {"signal": 51}, {}, "economy_negative_balance"),
        (45, {"signal": 6}, {}, "economy_negative_balance"),
        (45, {"signal": 6}, {"signal": 1}, None),
        (0, {"memory_shard": 2}, {}, "economy_negative_balance"),
        (0, {}, {"memory_shard": 10}, None),
        (0, {}, {"memory_shard": 11}, "economy_cost_mismatch"),
    ],
)
def test_the_limits(debt, cost, gains, fault):
    wallet = GameWallet(signal=0, memory_shard=1, debt=debt)
    assert economy_fault(wallet, CurrencyAmount(**cost), CurrencyAmount(**gains)) == fault


def test_debt_is_repaid_from_what_is_left_after_the_formula():
    economy, repaid, wallet = settle(GameWallet(signal=0, memory_shard=0, debt=5), signal(2), signal(10))
    assert (economy.balance_after.signal, repaid, wallet.signal, wallet.debt) == (8, 5, 3, 0)


@given(st.lists(st.tuples(st.integers(0, 80), st.integers(0, 30)), max_size=30))
def test_no_signal_is_made_or_lost(turns):
    wallet, net = GameWallet(signal=20, memory_shard=0), 20
    for cost, gains in turns:
        if economy_fault(wallet, signal(cost), signal(gains)) is None:
            wallet, net = settle(wallet, signal(cost), signal(gains)).wallet, net - cost + gains
        assert (wallet.signal, wallet.debt) == (max(net, 0), max(-net, 0)) and wallet.debt <= MAX_CREDIT


def test_rewards_past_the_cap_carry_over_and_none_pays_twice():
    table, paid = table_at(), []
    for _ in range(3):
        ruling = Ruling(state=table.state, narrative="So.", rewards=rewards(15, 12, 8))
        outcome = work_out(table, ruling, signal(0))
        table = outcome.after
        paid.append(outcome.settlement.economy.gains.signal)
    assert paid == [27, 8, 0]


@pytest.mark.parametrize("label", ModelLabel)
def test_a_turn_with_any_label_serialises_without_a_warning(label):
    told = step(table_at(), "bearings")
    console = told.console.model_validate(told.console.model_dump() | {"model_label": label.value})
    text = replace(told, console=console).as_turn(1).model_dump_json(warnings="error")
    assert GameTurn.model_validate_json(text).agent_console.model_label is label


def test_there_is_one_enum_of_model_labels():
    defines = re.compile(r"^\s+IMAGE_FAST = |Literal\[[^\]]*\"IMAGE_FAST\"", re.MULTILINE)
    modules = Path(assay.__file__).parent.rglob("*.py")
    assert [path.name for path in modules if defines.search(path.read_text("utf-8"))] == ["models.py"]
