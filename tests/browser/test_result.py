"""What a reader does with a check's result."""

import json
from html import escape

from playwright.sync_api import expect

from tests.browser.looks import assert_usable
from tests.browser.reading import (
    FALSE_CLAIM,
    REPORT,
    TRUE_CLAIM,
    button,
    choose_files,
    expect_verdict,
    sentence,
    start,
    text_file,
)
from tests.support.assay_server import wait_until
from tests.support.model_server import Said
from tests.support.web_server import article

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


def show_everything(page):
    button(page, "Show me everything").first.click()
    expect(button(page, "Show me everything")).to_have_count(0)


def test_markup_shows_as_text_wherever_it_comes_from(app, visit, site):
    shown = escape(MARKUP)
    filler = "The board met on the quay in the spring, and its members walked the length of the harbour wall."
    report = site.add("/report", article(f"Report {shown}", f"{filler} {shown}", TRUE_CLAIM))
    story = article(
        f"Story {shown}", f"I love it {shown} so much. {filler}", f"<a href='{report}'>{TRUE_CLAIM}</a>"
    )
    page = visit(app)
    start(page, site.add("/story", story))
    page.get_by_label("Your answer").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator("[aria-live] .said")).to_contain_text(MARKUP)
    show_everything(page)
    expect_verdict(page, TRUE_CLAIM, "Verified")
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Story {MARKUP}")
    expect(page.locator(".article")).to_contain_text(f"I love it {MARKUP}")
    card = page.locator("#claim-card")
    expect(card).to_contain_text(f"Report {MARKUP}")
    button(card, "Read in context").first.click()
    expect(page.locator("dialog blockquote")).to_contain_text(MARKUP)
    assert page.locator("img, b:text('bold')").count() == 0

    page.goto("/history")
    expect(page.get_by_role("link", name=f"Story {MARKUP}")).to_be_visible()
    assert page.locator("img").count() == 0


def test_a_claim_takes_a_source_and_a_note_and_the_export_has_both(app, visit):
    page = visit(app)
    start(page, FALSE_CLAIM)
    expect_verdict(page, FALSE_CLAIM, "verdict ready")
    sentence(page, FALSE_CLAIM).press("Enter")
    expect_verdict(page, FALSE_CLAIM, "Unverifiable")
    expect(page.locator("#claim-card")).to_be_focused()

    button(page, "Attach a source").click()
    choose_files(page, "Choose a file", text_file("empty.txt", ""))
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("empty.txt")
    choose_files(page, "Choose a file", text_file("report.txt", REPORT))
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect_verdict(page, FALSE_CLAIM, "Distorted")
    button(page, "I disagree").click()
    page.get_by_label("Your note").fill("The report has a misprint.")
    button(page, "Save").click()
    expect(page.locator("#claim-card")).to_contain_text("The report has a misprint.")

    button(page, "Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="JSON", exact=True).click()
    [finding] = json.loads(download.value.path().read_text())["verification"]["sources"]
    assert (finding["checked_against"], finding["reader_note"]) == ("attached", "The report has a misprint.")


def test_the_rest_is_checked_on_request_and_the_check_can_be_deleted(app, visit):
    page = visit(app)
    path = start(
        page,
        " ".join(f"Pier {name} had {len(name)}00 visitors in 2025." for name in ("A", "Bo", "Cid", "Dana")),
    )
    expect(page.get_by_text("3 of 4 claims checked").first).to_be_visible()
    button(page, "Check the rest").click()
    expect(page.get_by_text("4 of 4 claims checked").first).to_be_visible()
    expect(page.locator(".sentence")).to_have_count(4)

    page.get_by_role("button", name="Delete “").click()
    button(page, "Delete").click()
    page.wait_for_url("**/history")
    page.goto(path)
    expect(page.get_by_role("alert")).to_contain_text("There is nothing here")


def test_the_example_fills_every_panel_in_korean(app, visit):
    page = visit(app, language="ko", phone=True)
    button(page, "예시 검증하기").click()
    button(page, "모두 보여 주세요").first.click()
    expect(page.get_by_role("list", name="에이전트").get_by_text("완료", exact=True)).to_have_count(4)
    result = app.api.get(f"/checks/{page.url.rpartition('/')[2]}").json()
    views, biases = result["exploration"]["perspectives"], result["analysis"]["detected_biases"]
    assert result["language"] == "ko" and views and biases
    expect(page.locator(".verdicts li")).to_have_count(result["coverage"]["checked"])

    page.get_by_role("tab", name="출처").press("ArrowRight")
    dots = page.get_by_role("group", name="관점 지도").get_by_role("button")
    expect(dots).to_have_count(len(views))
    dots.last.click()
    expect(page.locator(":focus")).to_contain_text(views[-1]["main_claim"])
    assert_usable(page)

    page.get_by_role("tab", name="본능").click()
    expect(page.get_by_role("tabpanel")).to_contain_text(biases[0]["question"])
    button(page, "본문에서 보기").first.click()
    expect(page.locator(".instinct:focus")).to_have_text(biases[0]["example"])
    assert_usable(page)


def test_googles_answer_stands_apart_and_its_markup_is_framed(serve, visit, model_server):
    model_server.use("google", "CHEAP")
    suggestions = (
        "<a href='https://search.example/'>alder ferry</a><script>parent.document.title = 'ran'</script>"
    )
    grounding = {"searchEntryPoint": {"renderedContent": suggestions}}
    model_server.script(Said(f"It rose a little. {MARKUP}", grounding=grounding))
    server = serve()
    page = visit(server)
    path = start(page, FALSE_CLAIM)
    wait_until(lambda: server.api.get(path).json()["status"] != "running")
    sentence(page, FALSE_CLAIM).click()
    button(page, "Ask Google").click()
    expect(page.get_by_role("dialog")).to_contain_text(f"It rose a little. {MARKUP}")
    expect(page.frame_locator("iframe").get_by_role("link")).to_have_text("alder ferry")
    assert page.title() != "ran"
    assert "It rose a little" not in server.api.get(path).text
