"""The services together: side by side, cached, paced, and honest about what failed."""

import threading
from datetime import UTC, datetime, timedelta

import pytest
from pydantic import TypeAdapter

from assay.config.settings import Settings
from assay.config.web_choice import remember_web_choice
from assay.sources.originals.chain import Originals
from assay.sources.references import Reference
from assay.sources.search.cache import Cache
from assay.sources.search.pacing import NoTurnError, Pace, Turnstile
from assay.sources.search.web import Web
from tests.support.catalogues import Paper
from tests.support.services import KEY
from tests.support.web_server import Reply, article, as_json

QUERY = "Otters dive less under kelp"
FINDING = "Otters dive 14% less under kelp."
KEYLESS = ("wikipedia", "crossref", "openalex", "europe_pmc", "arxiv")


def open_web(database=None, **options):
    return Web(Settings(), database, **options)


def codes(web):
    return [(problem.code, problem.subject) for problem in web.problems("en")]


@pytest.fixture
def otters(services):
    services.articles["Sea otter"] = "Otters dive under kelp.\nThey eat urchins."
    services.papers.append(Paper(title="Otters under kelp", doi="10.5555/ot", abstract=FINDING))


def test_results_are_read_whole_and_a_paper_in_three_catalogues_comes_once(otters):
    reading = open_web().read_about(QUERY, "en")
    assert sorted(source.text for source in reading.sources) == [
        f"Otters under kelp\n{FINDING}",
        "Sea otter\nOtters dive under kelp.\nThey eat urchins.",
    ]
    assert reading.error is None


def test_a_korean_query_goes_to_the_korean_wikipedia_without_its_particles(services):
    services.articles["해달"] = "해달 무리는 다시마 숲에서 쉰다."
    [source] = open_web().read_about("해달은 다시마를", "ko").sources
    assert source.title == "해달"
    assert services.asked("/wikipedia/ko/")[0].query["gsrsearch"] == "해달 다시마"


def test_every_service_is_asked_at_the_same_time(services):
    all_arrived = threading.Barrier(len(KEYLESS), timeout=20)

    def wait_for_the_others(_request):
        all_arrived.wait()
        return Reply(status=400)

    for name in KEYLESS:
        services.fail(name, wait_for_the_others, times=1)
    open_web().read_about(QUERY, "en")
    assert not all_arrived.broken
    assert len(services.requests) == len(KEYLESS)


def test_finding_nothing_is_not_a_failure(services):
    reading = open_web().read_about(QUERY, "en")
    assert (reading.sources, reading.error) == ((), None)


def test_a_service_that_is_down_is_reported_once_and_the_others_go_on(otters, services):
    services.fail("crossref", Reply("Oops", 503, headers={"Retry-After": "0"}))
    web = open_web()
    for query in (QUERY, "Otters under kelp"):
        reading = web.read_about(query, "en")
        assert (len(reading.sources), reading.error.reason) == (2, "search_failed")
    assert codes(web) == [("search_failed", "Crossref"), ("no_web_search", None)]
    assert len(services.asked("/crossref")) == 2


def test_no_network_is_said_once_and_makes_no_source_missing(monkeypatch):
    # The tests' seal lets no such name resolve, as on a machine with no network.
    for name in (*KEYLESS, "doi", "wayback", "wayback_pages"):
        monkeypatch.setenv(f"ASSAY_{name.upper()}_URL", f"https://{name.replace('_', '-')}.sealed")
    web = open_web()
    assert web.read_about(QUERY, "en").error.code == "not_connected"
    for given in ({"url": "https://page.sealed/a"}, {"doi": "10.5555/ot"}, {"title": "Otters under kelp"}):
        trail = Originals(web, "en").follow(Reference(text="[1]", **given), QUERY)
        assert trail.error.reason != "source_not_found"
    assert codes(web) == [("no_network", None)]


def test_a_snippet_is_never_evidence_and_robots_txt_is_obeyed(services, site, monkeypatch):
    services.use(monkeypatch, "searxng")
    site.add("/robots.txt", Reply("User-agent: *\nDisallow: /closed", content_type="text/plain"))
    site.add("/closed", article("Closed", FINDING))
    site.add("/open", article("Otters", "The page itself says that otters nap."))
    services.results += [(f"{site.url}/{path}", QUERY, FINDING) for path in ("gone", "closed", "open")]
    [source] = open_web().read_about(QUERY, "en", limit=2).sources
    assert (source.url, FINDING in source.text) == (f"{site.url}/open", False)
    assert not site.asked("/closed")


def test_a_second_run_is_answered_from_the_cache(otters, services, database):
    first = open_web(database).read_about(QUERY, "en")
    services.requests.clear()
    second = open_web(database).read_about(QUERY, "en")
    assert [source.text for source in second.sources] == [source.text for source in first.sources]
    assert not services.requests


def test_a_failure_is_not_cached(otters, services, database):
    services.fail("wikipedia", Reply("No", 403), times=1)
    assert open_web(database).read_about(QUERY, "en").error
    assert open_web(database).read_about(QUERY, "en").error is None


def test_an_answer_is_kept_for_a_day(database):
    start = datetime(2026, 1, 1, tzinfo=UTC)

    def ask(hours):
        cache = Cache(database, lambda: start + timedelta(hours=hours))
        return cache.get("request", TypeAdapter(int), lambda: hours, store=True)

    assert [ask(hours) for hours in (1, 24, 26)] == [1, 1, 26]


def test_the_cache_holds_no_key_no_query_and_nothing_from_brave(services, database, home, monkeypatch):
    services.use(monkeypatch, "brave", "fact_check")
    services.results.append(("https://brave-result.invalid/", "Zeppelins", ""))
    web = open_web(database)
    web.read_about("Confidential zeppelins", "en")
    web.fact_checks("Confidential zeppelins", "en")
    stored = b"".join(path.read_bytes() for path in home.glob("assay.db*")).lower()
    assert services.asked("/brave")
    assert not [word for word in (KEY, "confidential", "brave-result") if word.encode() in stored]


def test_requests_keep_to_the_pace_and_to_a_stated_pause():
    now = [0.0]

    def sleep(seconds):
        now[0] += seconds

    def take_turn(patience=10):
        with turnstile.turn(patience):
            return now[0]

    turnstile = Turnstile(Pace(interval=3, burst=2), lambda: now[0], sleep)
    assert [take_turn() for _ in range(4)] == [0, 0, 3, 6]
    assert take_turn(patience=2) == 9
    turnstile.close_for(20)
    with pytest.raises(NoTurnError):
        take_turn()
    assert (now[0], take_turn(patience=60)) == (9, 29)


def test_fact_checks_are_those_of_the_same_claim(services, monkeypatch):
    assert open_web().fact_checks(QUERY, "en") == []
    services.use(monkeypatch, "fact_check")
    services.reviews += [
        ("Otters dive less under kelp forests", "Mostly true", "https://factdesk.invalid/1"),
        ("Kelp pills cure baldness in men", "False", "https://factdesk.invalid/2"),
        ("Otters dive less under kelp", "True", "javascript:alert(1)"),
    ]
    [review] = open_web().fact_checks(QUERY, "en")
    assert (review.rating, review.publisher, review.date) == (
        "Mostly true",
        "Invented Fact Desk",
        "2026-02-03",
    )


@pytest.mark.parametrize(
    "reply", [as_json({"error": {"code": 429}}, 429, {"Retry-After": "60"}), Reply("<p>")]
)
def test_fact_checks_that_fail_are_only_a_problem(services, monkeypatch, reply):
    services.use(monkeypatch, "fact_check")
    services.fail("fact_check", reply)
    web = open_web()
    assert (web.fact_checks(QUERY, "en"), codes(web)) == ([], [("search_failed", "Google Fact Check")])


@pytest.mark.parametrize(
    ("remembered", "variable", "asked", "is_used"),
    [
        (None, "", None, False),
        (True, "", None, True),
        (True, "0", None, False),
        (False, "1", None, True),
        (False, "0", True, True),
        (True, "1", False, False),
    ],
)
def test_scraping_is_used_only_by_choice(monkeypatch, remembered, variable, asked, is_used):
    monkeypatch.setenv("ASSAY_WEB", variable)
    if remembered is not None:
        remember_web_choice(Settings(), remembered)
    assert open_web(web_search=asked).has_web_search == is_used


def test_offline_asks_nothing(otters, services, monkeypatch):
    services.use(monkeypatch, "searxng", "fact_check")
    web = open_web(offline=True, web_search=True)
    assert not (web.read_about(QUERY, "en").sources or web.fact_checks(QUERY, "en"))
    assert not web.read_pages(QUERY, "en", 3, bool).sources
    assert services.requests == codes(web) == []
