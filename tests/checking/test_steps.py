"""A check as stored steps. The texts are invented."""

import pytest

from assay.checking.inputs import Address, Upload, interpret
from assay.checking.pipeline import run_check
from assay.checking.steps import Steps, start_check
from assay.checking.storage import Checks, Options
from assay.encoders.network import Network
from assay.errors import InputError, NotFoundError
from assay.runtime import Runtime
from assay.store.tables.owners import LOCAL_OWNER
from assay.store.tables.snapshots import snapshots

FARES, TRIPS = "Ferry fares rose by 8%.", "Night trips fell by 3%."
OFFLINE = Options(all_claims=True, offline=True)


@pytest.fixture
def runtime(encoders):
    with Runtime() as made:
        made.encoders = encoders
        yield made


def started(runtime, given, options=OFFLINE, **more):
    return Steps(runtime, LOCAL_OWNER, start_check(runtime, LOCAL_OWNER, given, options, **more))


def verified(steps):
    """The findings, without running the other agents."""
    for claim_id in steps.analyse():
        steps.verify_claim(claim_id)
    return steps.result().verification.sources


def test_a_source_that_is_not_cited_does_not_make_the_cited_one_say_it(runtime, tmp_path):
    (tmp_path / "cited.txt").write_text("The pier was painted blue.")
    (tmp_path / "a.md").write_text(f"{FARES} [source](cited.txt)\n\n{TRIPS}")
    cited, uncited = verified(
        started(runtime, tmp_path / "a.md", sources=[f"{FARES} {TRIPS} Crews are glad."])
    )
    assert (cited.verification.status, cited.checked_against) == ("unverifiable", "citation")
    assert cited.elsewhere.verification.status == "verified"
    assert (uncited.verification.status, uncited.checked_against) == ("verified", "other_sources")


def test_a_link_reaches_no_file_outside_the_folder_and_a_text_is_no_evidence_for_itself(runtime, tmp_path):
    (tmp_path / "outside.txt").write_text(FARES)
    (draft := tmp_path / "drafts" / "a.md").parent.mkdir()
    draft.write_text(f"{FARES} [source](../outside.txt)\n\n{TRIPS} [source](a.md)")
    findings = verified(started(runtime, draft))
    assert [(found.verification.status, found.receipts) for found in findings] == [("unverifiable", ())] * 2


def test_a_reader_attaches_a_copy_and_adds_a_note_that_outlasts_the_recheck(runtime):
    steps = started(runtime, "Ferry fares rose by 80% [1].")
    assert verified(steps)[0].verification.reasons == ("dangling_citation",)
    steps.note(1, "The table says otherwise.")
    finding = steps.recheck(1, Upload(FARES.encode(), "fares.txt"))
    assert (finding.verification.status, finding.checked_against) == ("distorted", "attached")
    assert finding.reader_note == "The table says otherwise."
    assert [finding.original_claim[a:b] for a, b in finding.differences.claim] == ["80%"]
    assert [finding.receipts[0].quote[a:b] for a, b in finding.differences.quote] == ["8%"]
    with pytest.raises(InputError, match="no evidence for itself"):
        steps.recheck(1, "Ferry fares rose by 80% [1].")


def test_three_claims_are_checked_and_then_the_rest_and_deleting_leaves_no_text(runtime):
    steps = started(
        runtime, " ".join(f"Route {n} lost {n}0 trips [{n}]." for n in range(1, 6)), Options(offline=True)
    )
    assert run_check(steps).verification.summary.startswith("3 of 5 claims checked")
    steps.choose_remaining()
    assert [finding.claim_id for finding in run_check(steps).verification.sources] == [1, 2, 3, 4, 5]
    with pytest.raises(NotFoundError):
        Checks(runtime.database, "someone else").delete(steps.check.id)
    steps.checks.delete(steps.check.id)
    with runtime.database.read() as connection:
        assert connection.execute(snapshots.select()).all() == []


def test_an_edited_draft_costs_only_its_changed_sentence(tmp_path, monkeypatch):
    (tmp_path / "s.txt").write_text(f"{FARES} {TRIPS}")
    runs, run = [], Network.run
    monkeypatch.setattr(Network, "run", lambda self, ids: runs.append(ids) or run(self, ids))
    with Runtime() as runtime:

        def cost(*sentences):
            (tmp_path / "a.md").write_text("\n\n".join(f"{line} [source](s.txt)" for line in sentences))
            steps = started(runtime, tmp_path / "a.md")
            costs = []
            for claim_id in steps.analyse():
                runs.clear()
                steps.verify_claim(claim_id)
                costs.append(len(runs))
            return costs

        assert all(cost("Ferry fares went up 8%.", "Night trips dropped 3%."))
        kept, changed = cost("Ferry fares went up 8%.", "There were 3% fewer night trips.")
    assert kept == 0 < changed


@pytest.mark.parametrize(
    ("typed", "kind"),
    [
        ("https://a.example/x", "address"),
        ("www.a.example", "address"),
        ("draft.md", "path"),
        ("my draft.docx", "path"),
        ("notes/draft", "path"),
        ("Fares rose by 8%.", "text"),
        ("Half/half is the split on deck.", "text"),
        ("운임이올랐다.", "text"),
    ],
)
def test_what_is_typed_is_an_address_a_path_or_text(typed, kind):
    meant = interpret(typed)
    assert kind == ("address" if isinstance(meant, Address) else "text" if meant == typed else "path")
