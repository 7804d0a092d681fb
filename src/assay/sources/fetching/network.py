"""Looking up hosts, and telling a made-up one from a machine with no network."""

import socket
from collections.abc import Callable, Sequence
from functools import partial
from ipaddress import ip_address

from assay.errors import SourceError, SourceNotFoundError, SourceUnreadableError
from assay.sources.fetching.addresses import IpAddress, is_local_name, is_public, literal_address
from assay.sources.fetching.threads import Once, in_background, side_by_side

Resolver = Callable[[str], Sequence[str]]  # a host's addresses; raises OSError

LOOKUP_SECONDS = 6  # the system tries its second name server after five
_NO_SUCH_NAME = {socket.EAI_NONAME, getattr(socket, "EAI_NODATA", socket.EAI_NONAME)}
_NEVER_REGISTERED = (".invalid", ".example", ".test")  # RFC 6761


class NoNetworkError(SourceUnreadableError):
    """Nothing outside this machine can be reached, which says nothing about the source."""


def system_resolver(host: str) -> list[str]:
    """Ask the operating system."""
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


class Network:
    """What one run learns of the network. If none of the `landmarks` can be looked up, there is none."""

    def __init__(self, landmarks: Sequence[str], resolver: Resolver = system_resolver) -> None:
        self.is_missing = False
        self._landmarks = landmarks
        self._resolver = resolver
        self._lookups: Once[list[IpAddress]] = Once()

    def addresses(self, host: str) -> list[IpAddress]:
        """A host's addresses, looked up once."""
        try:
            return self._look_up(host)
        except UnicodeError:  # an empty or overlong label
            raise SourceNotFoundError("fetching.unknown_host", host=host) from None
        except OSError as error:
            raise self._explain(host, error) from None

    def is_private(self, host: str) -> bool:
        """Whether a host belongs to this machine or its own network."""
        try:
            return not all(map(is_public, self._look_up(host)))
        except (OSError, UnicodeError):
            return is_local_name(host)

    def is_connected(self) -> bool:
        """Whether any landmark can be looked up."""
        return any(side_by_side(self._exists, self._landmarks))

    def lost(self) -> NoNetworkError:
        """Record that there is no network, and give the error that says so."""
        self.is_missing = True
        return NoNetworkError("fetching.not_connected")

    def _look_up(self, host: str) -> list[IpAddress]:
        if literal := literal_address(host):
            return [literal]
        return self._lookups.get(host, partial(self._resolve, host))

    def _resolve(self, host: str) -> list[IpAddress]:
        found = in_background(partial(self._resolver, host)).result(LOOKUP_SECONDS)
        return [ip_address(address) for address in dict.fromkeys(found)]

    def _explain(self, host: str, error: OSError) -> SourceError:
        if host.endswith(_NEVER_REGISTERED):
            return SourceNotFoundError("fetching.unknown_host", host=host)
        if not self.is_connected():
            return self.lost()
        if error.errno in _NO_SUCH_NAME:
            return SourceNotFoundError("fetching.unknown_host", host=host)
        return SourceUnreadableError("fetching.lookup_failed", host=host)

    def _exists(self, host: str) -> bool:
        try:
            return bool(self._look_up(host))
        except (OSError, UnicodeError):
            return False
