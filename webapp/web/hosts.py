"""The host names that may reach this server."""

import ipaddress
from collections.abc import Container

# Nobody can register a name under these, so no outside site can point one at this computer.
PRIVATE_ENDINGS = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal", ".test")


def is_this_computer(host: str) -> bool:
    """Whether a link with this host would work nowhere else."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def is_trusted_host(host: str, allowed: Container[str]) -> bool:
    """Whether the host is an IP address, a private name or an allowed one.

    Any other name could be an outside site that has pointed itself here to read the pages.
    """
    try:
        ipaddress.ip_address(host)
    except ValueError:
        name = host.removesuffix(".")
        return bool(name) and ("." not in name or name.endswith(PRIVATE_ENDINGS) or name in allowed)
    return True
