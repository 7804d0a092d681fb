"""One HTTP request: to the address that was checked, within a deadline and a size."""

import errno
import ssl
import urllib.request
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import httpx2
from httpx2 import URL

from assay.config.limits import MAX_FILE_BYTES
from assay.config.version import __version__
from assay.errors import SourceError, SourceUnreadableError
from assay.sources.fetching.addresses import IpAddress, host_of, is_public, is_this_machine
from assay.sources.fetching.deadline import Deadline
from assay.sources.fetching.network import Network

AGENT = "Assay"
MAX_REDIRECTS = 10
_CONNECT_SECONDS = 5  # for each of a host's addresses
_ADDRESSES_TRIED = 3
_REDIRECTS = {301, 302, 303, 307, 308}


class RefusedError(SourceUnreadableError):
    """Assay chose not to fetch this, so no copy of it is looked for either."""


@dataclass(frozen=True, kw_only=True)
class Download:
    """A server's answer, whatever its status."""

    url: URL
    status: int
    headers: httpx2.Headers
    body: bytes

    @property
    def location(self) -> str | None:
        """Where a redirect leads."""
        return self.headers.get("location") if self.status in _REDIRECTS else None


def user_agent(contact: str | None = None) -> str:
    """Assay's name, in the form that Wikimedia asks for."""
    return f"{AGENT}/{__version__} ({contact or 'citation checker'}) httpx2/{httpx2.__version__}"


def download(
    url: URL,
    network: Network,
    deadline: Deadline,
    *,
    allow_private: bool,
    headers: Mapping[str, str],
    cookies: httpx2.Cookies | None = None,
    max_bytes: int = MAX_FILE_BYTES,
) -> Download:
    """GET an address, following no redirect. Errors name only the host, since a query may hold a key."""
    proxy = _proxy_for(url)
    # A proxy looks the name up for itself, and may know names that this machine does not.
    addresses = [] if proxy else network.addresses(host_of(url))
    if not allow_private and network.is_private(host_of(url)):
        raise RefusedError("fetching.private_address", host=url.host)
    request = httpx2.Request(
        "GET", url, headers={"Accept-Encoding": "gzip, deflate", **headers}, cookies=cookies
    )
    try:
        with (
            deadline.cutting_connections() as trace,
            httpx2.HTTPTransport(verify=_tls(), proxy=proxy) as transport,
        ):
            request.extensions = {"trace": trace}
            response = _send(transport, request, addresses, deadline)
            response.request = request
            if cookies is not None:
                cookies.extract_cookies(response)
            body = b"" if response.status_code in _REDIRECTS else _read(response, max_bytes)
    except (httpx2.HTTPError, OSError) as error:
        raise _explain(error, url, addresses, network, deadline) from None
    if not deadline.remaining:  # a body of unstated length seems complete when it is cut
        raise _too_slow(url, deadline)
    return Download(url=url, status=response.status_code, headers=response.headers, body=body)


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


def _proxy_for(url: URL) -> str | None:
    proxies = urllib.request.getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or is_this_machine(host_of(url)) or urllib.request.proxy_bypass(host_of(url)):
        return None
    if "://" in proxy and not proxy.startswith(("http://", "https://")):
        raise SourceUnreadableError("fetching.unusable_proxy")
    return proxy if "://" in proxy else f"http://{proxy}"


def _send(
    transport: httpx2.HTTPTransport, request: httpx2.Request, addresses: list[IpAddress], deadline: Deadline
) -> httpx2.Response:
    """Connect by number, so that a second lookup cannot lead somewhere that was not checked."""
    by_number = sorted(addresses, key=lambda address: address.version)[:_ADDRESSES_TRIED]
    targets = [request.url.copy_with(host=str(address)) for address in by_number] or [request.url]
    name = {"sni_hostname": host_of(request.url)} if addresses else {}
    failures: list[httpx2.HTTPError] = []
    for target in targets:
        if not (left := deadline.remaining):
            raise httpx2.ConnectTimeout("no time left")
        timeout = httpx2.Timeout(left, connect=min(left, _CONNECT_SECONDS))
        extensions = {**request.extensions, **name, "timeout": timeout.as_dict()}
        try:
            return transport.handle_request(
                httpx2.Request("GET", target, headers=request.headers, extensions=extensions)
            )
        except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
            failures.append(error)
    raise failures[0]


def _read(response: httpx2.Response, max_bytes: int) -> bytes:
    too_large = RefusedError("fetching.too_large", host=response.url.host, megabytes=max_bytes // 2**20)
    stated = response.headers.get("content-length", "")
    if stated.isdecimal() and int(stated) > max_bytes:
        raise too_large
    body = bytearray()
    for chunk in response.iter_bytes():  # inflated a megabyte at a time
        body += chunk
        if len(body) > max_bytes:
            raise too_large
    return bytes(body)


def _explain(
    error: Exception, url: URL, addresses: list[IpAddress], network: Network, deadline: Deadline
) -> SourceError:
    cause: BaseException = error
    while not isinstance(cause, OSError) and (earlier := cause.__cause__ or cause.__context__):
        cause = earlier
    if not deadline.remaining:
        return _too_slow(url, deadline)
    if isinstance(cause, ssl.SSLCertVerificationError):
        return SourceUnreadableError("fetching.bad_certificate", host=url.host, cause=cause.verify_message)
    # Many a working network has no route for IPv6.
    is_public_ipv4 = any(address.version == 4 and is_public(address) for address in addresses)
    if isinstance(cause, OSError) and cause.errno == errno.ENETUNREACH and is_public_ipv4:
        return network.lost()
    if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
        return SourceUnreadableError("fetching.no_connection", host=url.host)
    return SourceUnreadableError("fetching.broken_answer", host=url.host)


def _too_slow(url: URL, deadline: Deadline) -> SourceError:
    return SourceUnreadableError("fetching.too_slow", host=url.host, seconds=f"{deadline.seconds:g}")
