"""Which addresses may be fetched. Nothing here touches the network."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from httpx2 import URL, InvalidURL

from assay.errors import SourceNotFoundError, SourceUnreadableError

IpAddress = IPv4Address | IPv6Address

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# `is_global` passes these: protocol assignments (before Python 3.11.10) and Azure's host agent.
_INTERNAL = (ip_network("192.0.0.0/24"), ip_network("168.63.129.16/32"))
_LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".intranet", ".lan", ".corp", ".home", ".home.arpa")
_HIGHEST_PORT = 65_535
_SHOWN_CHARACTERS = 200


def is_public(address: IpAddress) -> bool:
    """Whether an address is on the open internet, also when it is an IPv4 address in IPv6 dress."""
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast and not any(address in net for net in _INTERNAL)
    inner = (
        IPv4Address(address.packed[-4:]) if address in _NAT64 else address.ipv4_mapped or address.sixtofour
    )
    if inner:
        return is_public(inner)
    return address.is_global and address in _GLOBAL_UNICAST and not address.teredo


def literal_address(host: str) -> IpAddress | None:
    """The address that a host spells out, or None for a name."""
    try:
        return ip_address(host)
    except ValueError:
        return None


def is_this_machine(host: str) -> bool:
    """Whether a host is written as loopback."""
    literal = literal_address(host)
    return literal.is_loopback if literal else host == "localhost"


def is_local_name(host: str) -> bool:
    """Whether a name can only mean something on this machine's own network."""
    return "." not in host.rstrip(".") or host.rstrip(".").endswith(_LOCAL_ENDINGS)


def host_of(url: URL) -> str:
    """The host as DNS knows it."""
    return url.raw_host.decode("ascii")


def web_address(text: str, base: URL | None = None) -> URL:
    """An http(s) address without its fragment, read relative to `base`."""
    try:
        url = (base.join(text.strip()) if base else URL(text.strip())).copy_with(fragment=None)
        if url.scheme and url.scheme not in ("http", "https"):
            raise SourceUnreadableError("fetching.not_http", url=text[:_SHOWN_CHARACTERS])
        if url.scheme and url.host and 0 < (url.port or 1) <= _HIGHEST_PORT:
            return url
    except (InvalidURL, ValueError):
        pass
    raise SourceNotFoundError("fetching.bad_address", url=text[:_SHOWN_CHARACTERS])


def shown(url: URL) -> str:
    """An address for results and messages, without any password."""
    return str(url.copy_with(userinfo=b""))
