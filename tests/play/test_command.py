import io
import re

import pytest

from assay.cli.main import main
from tests.play.helpers import stored_check


@pytest.fixture
def play(monkeypatch, capsys):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")

    def run(*arguments, typing=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\r\n" for line in typing)))
        return main(["play", *arguments]), *capsys.readouterr()

    return run


def test_a_game_is_saved_and_resumed_to_its_end(play):
    pages = ["/map", "/quests", "bag", "/notes", "/ledger", "/more", "/what", ""]
    status, out, _ = play("--seed", "7", typing=["search the boat", "go north", *pages, "x" * 501, "quit"])
    assert status == 0 and "*Lantern Market" in out and "Spyglass: " in out and "[ ] The lens" in out
    game_id = re.search(r"--resume (\w+)", out)[1]
    assert re.search(rf"{game_id} +Turn 2", play("--list")[1])
    status, out, _ = play("--resume", game_id, typing=["1"] * 80)
    assert status == 0 and "Turn 2 | 98 Signal" in out and "The end: " in out and "--resume" not in out


def test_a_case_in_korean(play, database):
    status, out, _ = play("--case", stored_check(database), "--lang", "ko", typing=["출처를 연다", *"2222"])
    assert status == 0 and "Otters [b]save[/b] the bay" in out and "끝: " in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--resume", "nothing"], "No game"),
        (["--case", "nothing"], "nothing"),
        (["--seed", "-1"], "whole number"),
        (["--resume", "a", "--seed", "1"], "takes no"),
    ],
)
def test_bad_options_get_one_line(play, arguments, cause):
    status, out, err = play(*arguments)
    assert (status, out) == (2, "") and cause in err and err.count("\n") == 1
