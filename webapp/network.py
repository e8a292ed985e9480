"""This computer's addresses, and the names that may reach it. Nothing here sends a packet."""

import ipaddress
import re
from collections.abc import Container

import ifaddr

# Nobody can register a name under these, so no outside site can point one at this computer.
PRIVATE_ENDINGS = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal", ".test")
_VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vmnet|vbox|virtual|vmware|hyper-v|wsl|tun|tap|wg|vpn|tailscale",
    re.IGNORECASE,
)


def lan_addresses() -> list[str]:
    """The addresses that other devices might reach, the likeliest first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and not (address := ipaddress.ip_address(ip.ip)).is_loopback:
                virtual = _VIRTUAL.search(adapter.nice_name) is not None
                ranked.append(((address.is_link_local, virtual, not address.is_private), ip.ip))
    return [address for _, address in sorted(ranked, key=lambda pair: pair[0])]


def is_this_computer(host: str) -> bool:
    """Whether a link with this host would work nowhere else."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def is_trusted_host(host: str, allowed: Container[str]) -> bool:
    """A public name could be an outside site that has pointed itself here to read the pages."""
    try:
        ipaddress.ip_address(host)
    except ValueError:
        name = host.removesuffix(".")
        return bool(name) and ("." not in name or name.endswith(PRIVATE_ENDINGS) or name in allowed)
    return True
