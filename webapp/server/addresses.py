"""The addresses at which phones can reach this computer."""

import ipaddress
import socket
from collections.abc import Iterable
from dataclasses import dataclass

import ifaddr

EVERYWHERE = "0.0.0.0"
LOOPBACK = "127.0.0.1"

# Adapters of containers, virtual machines and VPNs: a phone on the Wi-Fi cannot reach them.
_VIRTUAL_PREFIXES = ("br-", "bridge", "docker", "lxc", "lxd", "podman", "tap", "tun", "utun", "wg", "zt")
_VIRTUAL_WORDS = ("hyper-v", "tailscale", "vbox", "veth", "virbr", "virtual", "vmnet", "vpn", "wireguard")
_WIRELESS_WORDS = ("wi-fi", "wireless", "wlan", "wlp", "wlx", "en0")


def rank_addresses(adapters: Iterable[tuple[str, str]]) -> list[str]:
    """Sort (adapter name, IPv4 address) pairs into addresses, the likeliest home network first."""

    def remoteness(adapter: tuple[str, str]) -> tuple[bool, ...]:
        name, address = adapter[0].lower(), ipaddress.ip_address(adapter[1])
        return (
            address.is_loopback,
            address.is_link_local,
            name.startswith(_VIRTUAL_PREFIXES) or any(word in name for word in _VIRTUAL_WORDS),
            not address.is_private,
            not any(word in name for word in _WIRELESS_WORDS),
            not adapter[1].startswith("192.168."),
        )

    return list(dict.fromkeys(address for _, address in sorted(adapters, key=remoteness)))


def own_addresses() -> list[str]:
    """Looked up afresh on each call, since a laptop may join the Wi-Fi after the server has started."""
    return rank_addresses(
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def listens_everywhere(host: str) -> bool:
    return host in (EVERYWHERE, "::")


def reachable_addresses(host: str) -> list[str]:
    """The addresses worth offering in a QR code for a server bound to `host`, best first."""
    if not listens_everywhere(host):
        return [host]
    return [address for address in own_addresses() if not is_loopback(address)] or [LOOPBACK]


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def is_own_name(name: str, host: str) -> bool:
    """Whether a Host header's name means this computer. Any other could be a DNS rebinding attack."""
    if is_loopback(name) or name == host.lower():
        return True
    computer = socket.gethostname().lower()
    return name in (computer, f"{computer.partition('.')[0]}.local") or name in own_addresses()


def origin(address: str, port: int, scheme: str = "http") -> str:
    return f"{scheme}://[{address}]:{port}" if ":" in address else f"{scheme}://{address}:{port}"


@dataclass
class LocalNetwork:
    host: str
    """The address that the server is bound to."""
    port: int = 0
    https_port: int | None = None

    is_loopback = staticmethod(is_loopback)

    def origin(self, address: str, port: int) -> str:
        return origin(address, self.port if port == self.https_port else port)

    def secure_origin(self, address: str) -> str | None:
        return origin(address, self.https_port, "https") if self.https_port else None

    def is_own_name(self, name: str) -> bool:
        return is_own_name(name, self.host)

    def addresses(self) -> list[str]:
        return reachable_addresses(self.host)
