"""Addresses and ports, found without sending anything to anyone."""

import errno
import ipaddress
import os
import socket

import ifaddr

WILDCARDS = ("0.0.0.0", "::")
VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tap", "wg", "tail")


def local_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be the room's network first."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        is_virtual = name.startswith(VIRTUAL) or "virtual" in name
        for address in (
            ipaddress.ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)
        ):
            if not (address.is_loopback or address.is_link_local):
                found.append((is_virtual, not address.is_private, str(address)))
    return [address for *_, address in sorted(found)]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_free(host: str, port: int) -> bool:
    """Whether the port can be bound. Raises OSError if the address cannot be used at all."""
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
        if os.name != "nt":  # as the server does; on Windows this would share a port in use
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((host, port))
        except OSError as error:
            # Windows reserves ranges of ports, and refuses them with EACCES.
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
            return False
    return True


def url(host: str, port: int) -> str:
    base = os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", "").strip("/")
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/{base}{'/' * bool(base)}"
