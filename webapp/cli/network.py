"""This computer's addresses. Nothing here sends a packet."""

import ipaddress
import re
import socket

import psutil

_VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vmnet|vbox|virtual|vmware|hyper-v|wsl|tun|tap|wg|vpn|tailscale",
    re.IGNORECASE,
)
# Windows calls the adapters of VirtualBox and of many VPNs just "Ethernet 2". Their hardware
# addresses start like this, and a tunnel has none.
_VIRTUAL_HARDWARE = re.compile(r"0A-00-27|00-FF|00-05-9A|$")
# The address that Windows, Linux and macOS give themselves as a hotspot, and the adapter's name.
_HOTSPOTS = {"192.168.137.1": "", "10.42.0.1": "", "192.168.2.1": "bridge"}


def lan_addresses() -> list[str]:
    """The addresses that other devices might reach, the likeliest first."""
    # Windows goes on listing the address of an adapter that has been unplugged.
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    ranks = {}
    for name, addresses in psutil.net_if_addrs().items():
        hardware = next((each.address for each in addresses if each.family == psutil.AF_LINK), "")
        is_virtual = bool(_VIRTUAL.search(name) or _VIRTUAL_HARDWARE.match(hardware))
        for ip in (each.address for each in addresses if each.family == socket.AF_INET):
            address = ipaddress.ip_address(ip)
            # An adapter that is connected to nothing gives itself a link-local 169.254 address.
            is_useless = address.is_loopback or address.is_link_local or address.is_unspecified
            if name not in down and not is_useless:
                is_hotspot = ip in _HOTSPOTS and _HOTSPOTS[ip] in name
                ranks[ip] = (not is_hotspot, is_virtual, not address.is_private)
    return sorted(ranks, key=ranks.__getitem__)
