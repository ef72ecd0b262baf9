"""`confusion-lab`: start the app."""

import argparse
import os
import socket
import sys
import threading
import time
from pathlib import Path

import confusion_lab
from confusion_lab.commands import whole_number
from confusion_lab.text import Text, best_language

USUAL_PORT = 8501


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        type=whole_number(1, 65535),
        metavar="N",
        help=f"default: {USUAL_PORT}, or the next free one",
    )
    parser.add_argument(
        "--host",
        metavar="ADDRESS",
        help="where to listen (default: 127.0.0.1; with --classroom, everywhere)",
    )
    parser.add_argument(
        "--classroom",
        action="store_true",
        help="serve the local network, and show a QR code to join",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from confusion_lab.commands import network

    t = Text(best_language(os.environ.get("LANG", "").replace("_", "-")))
    host = options.host or ("0.0.0.0" if options.classroom else "127.0.0.1")
    ports = [options.port] if options.port else list(range(USUAL_PORT, USUAL_PORT + 20))
    try:
        port = next((port for port in ports if network.is_free(host, port)), None)
    except (OSError, TypeError) as error:
        print(t("serve.bad_address", host=host, port=str(ports[0]), cause=error), file=sys.stderr)
        return 2
    if port != ports[0]:
        print(t("serve.moved" if port else "serve.busy", port=str(ports[0])), file=sys.stderr)
    if port is None:
        return 2

    is_wildcard = host in network.WILDCARDS
    own = ("::1" if ":" in host else "127.0.0.1") if is_wildcard else host
    reachable = network.local_addresses() if is_wildcard else [host]
    urls = [network.url(address, port) for address in reachable or [own]]
    lines = [t("serve.ready", url=network.url(own, port))]
    if network.is_loopback(host) or not reachable:
        lines.append(t("serve.private" if reachable else "serve.offline"))
    else:
        lines.append(t("serve.open_everywhere") if is_wildcard else t("serve.open", host=host))
    if options.classroom:
        os.environ[confusion_lab.JOIN_URL_VARIABLE] = urls[0]
        lines += [t("serve.join", url=urls[0]), _qr_code(urls[0])]
        lines += [t("serve.other", url=url) for url in urls[1:]]
    page = None if options.no_browser else network.url(own, port)
    greeting = "\n".join([*lines, t("serve.stop")])
    threading.Thread(target=_greet, args=(own, port, greeting, page), daemon=True).start()
    _run_streamlit(host, port)
    return 0


def _run_streamlit(host: str, port: int) -> None:
    from streamlit.web.cli import main as streamlit

    package = Path(confusion_lab.__file__).parent
    site = package / "site" if (package / "site" / "app.py").exists() else package.parent
    os.chdir(site)  # so that no .streamlit/ in the user's folder applies
    settings = {
        "server.address": host,
        "server.port": port,
        "server.headless": "true",
        # The welcome message would look up this computer's public address.
        "logger.hideWelcomeMessage": "true",
        "logger.level": "warning",
    }
    flags = [f"--{name}={value}" for name, value in settings.items()]
    streamlit(["run", str(site / "app.py"), *flags], prog_name="streamlit")


def _greet(host: str, port: int, greeting: str, page: str | None) -> None:
    """Once the server answers, say where it is and open the browser."""
    import webbrowser

    while True:
        try:
            socket.create_connection((host, port), timeout=1).close()
            break
        except OSError:
            time.sleep(0.1)
    encoding = sys.stdout.encoding or "utf-8"
    print(greeting.encode(encoding, "replace").decode(encoding), flush=True)
    if page:
        webbrowser.open(page)


def _qr_code(url: str) -> str:
    import io

    import segno

    with io.StringIO() as drawing:
        segno.make_qr(url).terminal(drawing, compact="utf" in (sys.stdout.encoding or "").lower())
        return drawing.getvalue()
