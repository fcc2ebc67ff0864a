"""Chromium as a tablet and as phones on a home network."""

import shutil
import socket

# Browsers treat 127.0.0.1 as secure, like HTTPS. Under this name the same server is plain HTTP to them.
PLAIN_HOST = f"{socket.gethostname().lower().partition('.')[0]}.local"
TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# The headless shell draws no toolbar for each device, which saves much processor time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
EXECUTABLE = next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright, *more_flags):
    """The system's Chromium, or else the one that Playwright has downloaded."""
    flags = [
        f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
        "--no-proxy-server",
        "--disable-gpu",
        "--disable-quic",
        *more_flags,
    ]
    return playwright.chromium.launch(executable_path=EXECUTABLE, args=flags)


def over_plain_http(url):
    return url.replace("127.0.0.1", PLAIN_HOST)
