"""Which of this computer's addresses students are given."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from webapp.cli.network import lan_addresses


@pytest.fixture
def plug_in(monkeypatch):
    addresses, states = {}, {}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    def add(name, ip, hardware="3C-58-C2-01-02-03", is_up=True):
        known = {socket.AF_INET: ip, socket.AF_INET6: "fd00::1", psutil.AF_LINK: hardware}
        addresses[name] = [SimpleNamespace(family=k, address=v) for k, v in known.items() if v]
        if is_up is not None:
            states[name] = SimpleNamespace(isup=is_up)

    return add


@pytest.mark.parametrize(
    ("name", "hardware"),
    [
        ("docker0", "02:42:00:00:00:01"),
        ("vEthernet (WSL)", "00-15-5D-00-00-01"),
        ("Ethernet 2", "0A-00-27-00-00-01"),
        ("School", None),
    ],
)
def test_the_wifi_address_comes_before_virtual_ones(plug_in, name, hardware):
    plug_in("lo", "127.0.0.1")
    plug_in(name, "172.17.0.1", hardware)
    plug_in("Bluetooth", "169.254.3.4")
    plug_in("Wi-Fi", "10.1.2.3")
    assert lan_addresses() == ["10.1.2.3", "172.17.0.1"]


@pytest.mark.parametrize(
    ("name", "ip"), [("Local Area Connection* 2", "192.168.137.1"), ("bridge100", "192.168.2.1")]
)
def test_the_laptops_own_hotspot_comes_first(plug_in, name, ip):
    plug_in("Wi-Fi", "10.1.2.3")
    plug_in(name, ip)
    assert lan_addresses() == [ip, "10.1.2.3"]


def test_an_unplugged_adapter_and_a_hotspot_that_is_off_are_left_out(plug_in):
    plug_in("Ethernet", "192.168.1.20", is_up=False)
    plug_in("Local Area Connection* 2", "192.168.137.1", is_up=False)
    assert lan_addresses() == []
    plug_in("Wi-Fi", "10.1.2.3")
    assert lan_addresses() == ["10.1.2.3"]


def test_an_adapter_whose_state_is_not_reported_is_kept(plug_in):
    plug_in("eth0:1", "10.1.2.3", is_up=None)
    assert lan_addresses() == ["10.1.2.3"]
