"""Which of this computer's addresses students are given."""

from types import SimpleNamespace

from webapp.cli import network


def test_the_wifi_address_comes_before_virtual_ones(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "en0": "10.1.2.3"}
    adapters = [SimpleNamespace(nice_name=k, ips=[SimpleNamespace(ip=v)]) for k, v in found.items()]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses() == ["10.1.2.3", "172.17.0.1"]
