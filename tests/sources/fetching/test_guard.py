"""The guard's judgement. No test here opens a connection."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assay.errors import SourceError, SourceNotFoundError, SourceUnreadableError
from assay.sources.fetching.addresses import is_public, shown, web_address
from assay.sources.fetching.network import Network, NoNetworkError

NOT_PUBLIC = """
127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.169.254 100.100.100.200 192.0.0.192
168.63.129.16 198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fd00:ec2::254 fec0::1 ff02::1
::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:7f00:1::1 2001::1
"""


def resolver(**known):
    def resolve(host):
        answer = known.get(host.replace(".", "_"), socket.gaierror(socket.EAI_NONAME, "unknown"))
        if isinstance(answer, Exception):
            raise answer
        return answer

    return resolve


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_private_and_metadata_addresses_are_not_public(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize(
    "address", ["93.184.216.34", "172.32.0.1", "2606:2800:220:1::1", "64:ff9b::5db8:d822"]
)
def test_ordinary_addresses_are_public(address):
    assert is_public(ip_address(address))


@given(st.ip_addresses(v=4))
def test_an_ipv4_address_is_judged_the_same_in_any_ipv6_dress(address: IPv4Address):
    dressed = [f"::ffff:{address}", f"64:ff9b::{address}", (0x2002 << 112) | (int(address) << 80)]
    assert {is_public(IPv6Address(form)) for form in dressed} == {is_public(address)}


def test_one_private_address_makes_a_host_private():
    network = Network([], resolver(mixed_org=["93.184.216.34", "10.0.0.5"], open_org=["93.184.216.34"]))
    assert network.is_private("mixed.org")
    assert not network.is_private("open.org")


def test_a_name_that_only_a_proxy_could_know_is_private_if_it_is_a_local_one():
    network = Network([], resolver())
    assert [network.is_private(host) for host in ("wiki", "wiki.corp", "news.org")] == [True, True, False]


@pytest.mark.parametrize("url", ["file:///notes.txt", "ftp://host.test/a", "javascript:void(0)", "data:,x"])
def test_only_http_is_fetched(url):
    with pytest.raises(SourceUnreadableError, match="only http and https"):
        web_address(url)


@pytest.mark.parametrize("url", ["", "http://", "just words", "http://[::1", "http://host.test:99999/"])
def test_a_malformed_address_is_not_found(url):
    with pytest.raises(SourceNotFoundError):
        web_address(url)


@given(st.sampled_from(["", "http://", "https://a.test/", "http://xn--"]), st.text())
def test_any_text_is_an_address_or_a_clear_error(start, rest):
    try:
        assert web_address(start + rest).scheme in ("http", "https")
    except SourceError as error:
        assert "\n" not in error.describe("ko")


def test_a_password_is_never_shown():
    assert shown(web_address("https://ann:secret@host.test/a#part")) == "https://host.test/a"


def test_an_unknown_host_is_made_up_only_if_others_can_be_looked_up():
    connected = Network(["landmark.org"], resolver(landmark_org=["93.184.216.34"]))
    with pytest.raises(SourceNotFoundError, match=r"no site named made-up\.org"):
        connected.addresses("made-up.org")
    assert not connected.is_missing

    unplugged = Network(["landmark.org"], resolver())
    with pytest.raises(NoNetworkError):
        unplugged.addresses("made-up.org")
    assert unplugged.is_missing


def test_a_name_that_cannot_be_registered_is_made_up_even_with_no_network():
    with pytest.raises(SourceNotFoundError):
        Network(["landmark.org"], resolver()).addresses("journal.invalid")


def test_a_failing_name_server_does_not_make_a_host_made_up():
    failing = socket.gaierror(socket.EAI_AGAIN, "try again")
    network = Network(["landmark.org"], resolver(landmark_org=["93.184.216.34"], real_org=failing))
    with pytest.raises(SourceUnreadableError, match="name server"):
        network.addresses("real.org")
