import gzip
import ssl
import threading
import zlib

import pytest
import trustme

from assay.config.limits import MAX_FILE_BYTES
from assay.errors import SourceNotFoundError, SourceUnreadableError
from assay.sources.fetching import downloads, network
from assay.sources.fetching.fetcher import Fetcher
from assay.sources.fetching.threads import side_by_side
from assay.sources.readers.reading import read_bytes
from tests.support.web_server import Reply, WebServer, article, redirect

FACT = "The ferry carried 41,200 passengers in March, the harbour office said on Tuesday."
PAGE = article("Ferry figures", FACT)
KOREAN = "똠방각하 축제에는 지난해 4만 명이 다녀갔다고 군청이 화요일에 밝혔다."


def fetcher(resolver=lambda host: ["127.0.0.1"], **options):
    """Every name leads to this machine."""
    return Fetcher(
        network.Network(["127.0.0.1"], resolver),
        lambda data, url, kind: read_bytes(data, url=url, content_type=kind),
        **{"seconds": 20, "allow_private": True} | options,
    )


def failure(url, kind=SourceUnreadableError, **options):
    with pytest.raises(kind) as caught:
        fetcher(**options).fetch(url)
    return caught.value.code


def test_a_page_is_read_from_where_it_redirects_to(site):
    final = site.add("/기사", PAGE)
    source = fetcher().fetch(site.add("/short", redirect("/%EA%B8%B0%EC%82%AC")))
    assert FACT in source.text
    assert source.url == final.replace("기사", "%EA%B8%B0%EC%82%AC")
    assert site.requests[0].headers["User-Agent"].startswith("Assay/")


@pytest.mark.parametrize("charset", ["euc-kr", "ks_c_5601-1987", "utf-8", "iso-8859-1"])
def test_a_korean_page_is_right_whatever_its_header_says(site, charset):
    body = f"<html><body><p>{KOREAN}</p></body></html>".encode("cp949")
    url = site.add("/", Reply(body, content_type=f"text/html; charset={charset}"))
    assert KOREAN in fetcher().fetch(url).text


def test_a_compressed_page_is_read(site):
    url = site.add("/", Reply(gzip.compress(PAGE.encode()), headers={"Content-Encoding": "gzip"}))
    assert FACT in fetcher().fetch(url).text


@pytest.mark.parametrize(
    ("status", "kind", "code"),
    [
        (404, SourceNotFoundError, "not_found"),
        (410, SourceNotFoundError, "not_found"),
        (401, SourceUnreadableError, "login_needed"),
        (403, SourceUnreadableError, "forbidden"),
        (429, SourceUnreadableError, "rate_limited"),
        (503, SourceUnreadableError, "bad_status"),
        (302, SourceUnreadableError, "bad_status"),
    ],
)
def test_an_error_page_is_never_a_source(site, status, kind, code):
    assert failure(site.add("/", Reply(PAGE, status)), kind) == code


@pytest.mark.parametrize(
    "wall",
    [
        article("Just a moment...", "Checking your browser. Enable JavaScript and cookies to continue."),
        article("Before you continue", "We use cookies. Accept all cookies to continue to this site."),
        article("Page not found", "Sorry, the page you are looking for does not exist."),
    ],
)
def test_a_wall_served_with_200_is_unreadable(site, wall):
    assert failure(site.add("/", wall))


def test_a_cut_off_page_is_not_read_in_part(site):
    assert failure(site.add("/", Reply(PAGE, headers={"Content-Length": "99999"}))) == "broken_answer"


def test_a_closed_port_is_unreadable():
    with WebServer() as gone:
        pass
    assert failure(gone.url) == "no_connection"


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "innocent.test", "2130706433"])
def test_a_private_address_is_refused_before_any_request(site, host):
    site.add("/", PAGE)
    assert failure(f"http://{host}:{site.port}/", allow_private=False) == "private_address"
    assert not site.requests


@pytest.mark.parametrize(
    "way_on",
    [redirect, '<meta http-equiv="refresh" content="0; url={}">'.format, '<iframe src="{}"></iframe>'.format],
)
def test_a_public_page_cannot_lead_to_a_private_one(site, monkeypatch, way_on):
    # The test server stands for a public host by its number, and for a private one by a name.
    monkeypatch.setattr(network.Network, "is_private", lambda _, host: host == "inner.test")
    site.add("/inner", PAGE)
    url = site.add("/", way_on(f"http://inner.test:{site.port}/inner"))
    assert failure(url, allow_private=False) == "private_address"
    assert len(site.requests) == 1


def test_a_redirect_cannot_lead_to_a_file(site, tmp_path):
    (tmp_path / "notes.txt").write_text(FACT)
    assert failure(site.add("/", redirect((tmp_path / "notes.txt").as_uri()))) == "not_http"


def test_the_connection_goes_to_the_address_that_was_checked(site):
    site.add("/", PAGE)
    answers = [["127.0.0.1"]]  # a second look-up would fail
    assert FACT in fetcher(lambda host: answers.pop()).fetch(f"http://news.test:{site.port}/").text
    assert site.requests[0].headers["Host"] == f"news.test:{site.port}"


def test_a_certificate_is_checked_against_the_name_and_not_the_number(monkeypatch):
    authority, serving, trusting = (
        trustme.CA(),
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER),
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
    )
    authority.issue_cert("news.test").configure_cert(serving)
    authority.configure_trust(trusting)
    with WebServer(tls=serving) as server:
        server.add("/", PAGE)
        server.add("/slow", Reply(trickle(server, b"<p>")))
        assert failure(f"https://news.test:{server.port}/") == "bad_certificate"
        monkeypatch.setattr(downloads, "_tls", lambda: trusting)
        assert FACT in fetcher().fetch(f"https://news.test:{server.port}/").text
        assert failure(f"https://other.test:{server.port}/") == "bad_certificate"
        assert failure(f"https://news.test:{server.port}/slow", seconds=0.3) == "too_slow"


def test_a_proxy_is_used_but_not_for_a_private_address(site, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", site.url)
    monkeypatch.setenv("no_proxy", "elsewhere.test")
    site.add("/story", PAGE)

    def only_local_names(host):
        return ["127.0.0.1"] if host == "inner.test" else network.system_resolver(host)

    assert FACT in fetcher(only_local_names, allow_private=False).fetch("http://news.test/story").text
    assert (
        failure("http://inner.test/story", resolver=only_local_names, allow_private=False)
        == "private_address"
    )
    assert [request.headers["Host"] for request in site.requests] == ["news.test"]


def trickle(server, start):
    yield start
    while not server.closing.wait(0.02):
        yield b"a"


@pytest.mark.parametrize(("status", "start"), [(200, PAGE.encode()), (None, b"HTTP/1.1 200 OK\r\nX-Slow: ")])
def test_a_body_or_a_header_that_trickles_stops_at_the_deadline(site, status, start):
    assert failure(site.add("/", Reply(trickle(site, start), status)), seconds=0.3) == "too_slow"


def test_redirects_and_refreshes_that_loop_stop(site):
    site.add("/b", redirect("/a"))
    assert failure(site.add("/a", redirect("/b"))) == "redirect_loop"
    site.add("/d", '<meta http-equiv="refresh" content="0;url=/c">')
    assert failure(site.add("/c", '<meta http-equiv="refresh" content="0;url=/d">')) == "redirect_loop"


def test_a_redirect_that_waits_for_its_cookie_gets_it(site):
    def gate(request):
        back = Reply(status=302, headers={"Location": "/", "Set-Cookie": "seen=1"})
        return PAGE if request.headers["Cookie"] == "seen=1" else back

    assert FACT in fetcher().fetch(site.add("/", gate)).text


def test_a_page_that_inflates_without_end_stops_at_the_size_limit(site):
    def endless():
        packer = zlib.compressobj(1, wbits=31)
        while True:
            yield packer.compress(bytes(2**20)) + packer.flush(zlib.Z_SYNC_FLUSH)

    assert failure(site.add("/", Reply(endless(), headers={"Content-Encoding": "gzip"}))) == "too_large"


def test_a_stated_size_past_the_limit_is_refused_unread(site):
    reply = Reply(trickle(site, b""), headers={"Content-Length": str(MAX_FILE_BYTES + 1)})
    assert failure(site.add("/", reply)) == "too_large"


def test_a_blog_whose_post_is_in_a_frame_gives_the_post(site):
    site.add(
        "/PostView.naver", lambda request: article("축제", KOREAN) if request.query["logNo"] == "7" else ""
    )
    shell = (
        '<html><title>블로그</title><body><iframe id="mainFrame" src="/PostView.naver?blogId=a&amp;logNo=7">'
    )
    assert KOREAN in fetcher().fetch(site.add("/a/7", shell)).text


def test_of_a_framesets_frames_the_article_is_chosen(site):
    site.add("/menu", "<p>Home and news</p>")
    site.add("/main", PAGE)
    url = site.add(
        "/", '<html><frameset><frame src="menu"><frame src="gone"><frame src="main"></frameset></html>'
    )
    assert FACT in fetcher().fetch(url).text


def test_an_advert_or_a_late_refresh_does_not_replace_a_short_article(site):
    site.add("/ad", article("Offer", "Buy our mattresses today, for they are very soft. " * 20))
    advert = f'<iframe src="http://ads.test:{site.port}/ad"></iframe><iframe width="0" src="/ad"></iframe>'
    page = article("Ferry figures", FACT + advert, head='<meta http-equiv="refresh" content="600;url=/ad">')
    assert FACT in fetcher().fetch(site.add("/", page)).text
    assert not site.asked("/ad")


def test_a_refresh_is_followed(site):
    site.add("/new", PAGE)
    url = site.add("/old", "<noscript><META HTTP-EQUIV='Refresh' CONTENT=\"0; URL='/new'\"></noscript>")
    assert fetcher().fetch(url).url == f"{site.url}/new"


def test_robots_txt_binds_search_results_but_not_cited_pages(site):
    site.add("/robots.txt", "User-agent: *\nDisallow: /closed/*.html$\n")
    closed, moved = site.add("/closed/a.html", PAGE), site.add("/moved", redirect("/closed/a.html"))
    shared = fetcher()
    for url in (closed, moved):
        with pytest.raises(SourceUnreadableError, match=r"robots\.txt"):
            shared.fetch(url, obey_robots=True)
    assert not site.asked("/closed")
    assert FACT in shared.fetch(site.add("/open", PAGE), obey_robots=True).text
    assert FACT in shared.fetch(moved).text
    assert len(site.asked("/robots.txt")) == 1


def test_a_missing_robots_txt_allows_and_a_failing_one_forbids(site):
    url = site.add("/", PAGE)
    assert FACT in fetcher().fetch(url, obey_robots=True).text
    site.add("/robots.txt", Reply(status=503))
    with pytest.raises(SourceUnreadableError):
        fetcher().fetch(url, obey_robots=True)


def test_ten_pages_are_fetched_at_the_same_time(site):
    everyone = threading.Barrier(10, timeout=15)

    def when_all_have_asked(request):
        everyone.wait()
        return PAGE

    urls = [site.add(f"/{number}", when_all_have_asked) for number in range(10)]
    assert [source.url for source in side_by_side(fetcher().fetch, urls)] == urls


def test_a_page_is_fetched_once_however_many_ask(site):
    url = site.add("/page", PAGE)
    sources = side_by_side(fetcher().fetch, [f"{url}#part{number}" for number in range(8)])
    assert len(site.requests) == 1
    assert all(source is sources[0] for source in sources)


def test_offline_fetches_nothing(site):
    assert failure(site.add("/", PAGE), offline=True) == "offline"
    assert not site.requests
