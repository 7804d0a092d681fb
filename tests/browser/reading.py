"""What a reader does on Check's pages, in English, and a small invented story to do it with."""

from playwright.sync_api import expect

TRUE_CLAIM = "The Alder ferry carried 41,000 passengers in 2025."
FALSE_CLAIM = "Ticket revenue on the Alder ferry rose by 78% in 2025."
TRUE_REVENUE = "Ticket revenue on the Alder ferry rose by 7.8% in 2025."
REPORT = f"Harbour board annual report\n\n{TRUE_CLAIM} {TRUE_REVENUE}\n"
ANSWERS = [
    "The rise in ticket revenue seems too large to be true.",
    "I think the writer must have misread the harbour board's report.",
    "The view that the ferry costs too much makes the most sense to me.",
    "I am more doubtful now than I was at first, because of the figures.",
]


def text_file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def choose_files(page, name, files):
    with page.expect_file_chooser() as chooser:
        button(page, name).click()
    chooser.value.set_files(files)


def add_source(page, name, text):
    button(page, "Add sources").click()
    choose_files(page, "Choose source files", text_file(name, text))
    button(page, "Done").click()


def start(page, text=None):
    """Send what is in the box. Gives the check's path, which is the same in the API."""
    if text:
        page.get_by_label("What to check").fill(text)
    page.locator("form [type=submit]").click()
    page.wait_for_url("**/checks/*")
    return "/checks/" + page.url.rpartition("/")[2]


def sentence(page, text):
    return page.locator(".sentence", has_text=text)


def expect_verdict(page, text, verdict):
    """Wait until the sentence is no longer being checked, so that a wrong verdict fails at once."""
    expect(sentence(page, text)).not_to_have_attribute("data-state", "waiting")
    assert sentence(page, text).get_by_role("img").get_attribute("aria-label").endswith(f": {verdict}")


def wait_for_agents(page):
    expect(page.get_by_role("list", name="Agents").get_by_text("Done", exact=True)).to_have_count(4)


def answer(page, step, belief=None):
    expect(page.get_by_text(f"Question {step} of 4")).to_be_visible()
    if belief:
        page.get_by_role("radio", name=str(belief)).check()
    page.get_by_label("Your answer").fill(ANSWERS[step - 1])
    page.keyboard.press("Enter")
    expect(page.locator("[aria-live]")).to_contain_text(ANSWERS[step - 1])


def finish_dialogue(page, first_step=1):
    """Answer what is left, going from a belief of 4 to one of 2."""
    for step in range(first_step, 5):
        answer(page, step, {1: 4, 4: 2}.get(step))
    card = page.get_by_role("region", name="Where you stand")
    beliefs = [image.get_attribute("aria-label") for image in card.get_by_role("img").all()]
    assert beliefs == ["Belief 4 of 5", "Belief 2 of 5"]
    expect(card).to_contain_text("The strongest opposing case")
