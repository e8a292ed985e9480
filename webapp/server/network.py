"""This computer's addresses. Nothing here sends a packet."""

import ipaddress
import re

import ifaddr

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
