"""A real `meldcam serve` on loopback, and a device that talks to it as the pages do."""

import http.client
import re
import secrets
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from email.message import Message
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit


class Server:
    """Keeps its port when it is started again."""

    def __init__(self, data: Path, **popen_options: Any) -> None:
        self._data, self._options, self.port = data, popen_options, 0

    def start(self) -> None:
        options = ["--host", "127.0.0.1", "--port", str(self.port), "--data", str(self._data), "--no-browser"]
        command = [sys.executable, "-m", "webapp.cli", "serve", *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **self._options)
        assert self.process.stdout
        found = re.search(r"http://\S+", self.process.stdout.readline())
        if not found:
            raise RuntimeError(f"the server did not start: exit status {self.process.wait()}")
        self.url = found[0]
        self.port = urlsplit(self.url).port or 80

    def secure_url(self) -> str:
        """The host's address over HTTPS. It can be asked for once after each start."""
        assert self.process.stdout
        return next(found[0] for line in self.process.stdout if (found := re.search(r"https://\S+", line)))

    def kill(self) -> None:
        """With SIGKILL, as `kill -9` does."""
        self.process.kill()
        self.process.communicate()

    def __enter__(self) -> "Server":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.returncode is None:
            self.kill()


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Message
    text: str

    def find(self, pattern: str) -> str:
        found = re.search(pattern, self.text)
        if not found:
            raise LookupError(f"no {pattern} in an answer of status {self.status}: {self.text[:200]}")
        return found[1]

    @property
    def turn(self) -> str:
        return self.headers["X-Clock"].split()[2]


class Device:
    """One connection. `url` is an invitation: the page to start from, with its key."""

    def __init__(self, url: str, name: str = "", patience: float = 60) -> None:
        parts = urlsplit(url)
        self.home, self._key = parts.path, parts.query
        self._connection = http.client.HTTPConnection(parts.netloc, timeout=patience)
        self._cookie = f"meldcam_device={name or secrets.token_hex(8)}"

    def request(self, method: str, path: str, body: bytes | None = None, **headers: str) -> Reply:
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        url = f"{path if path.startswith('/') else self.home + path}?{self._key}"
        try:
            self._connection.request(method, url, body, {"Cookie": self._cookie, **headers})
            response = self._connection.getresponse()
            return Reply(response.status, response.headers, response.read().decode())
        except BaseException:
            self.close()
            raise

    def get(self, path: str = "", **headers: str) -> Reply:
        return self.request("GET", path, **headers)

    def post(self, path: str, token: str = "", **form: object) -> Reply:
        """Status 303 is the acknowledgement."""
        body, kind = urlencode(form, doseq=True).encode(), "application/x-www-form-urlencoded"
        return self.request("POST", path, body, Content_Type=kind, X_Tap=token or secrets.token_hex(8))

    def upload(
        self, jpeg: bytes, token: str = "", path: str = "checks", form: Mapping[str, object] | None = None
    ) -> Reply:
        boundary = token or secrets.token_hex(16)
        part = f"--{boundary}\r\nContent-Disposition: form-data; name="
        fields = (f'{part}"{name}"\r\n\r\n{value}\r\n' for name, value in (form or {"ask": "melds"}).items())
        head = "".join(fields) + f'{part}"photo"; filename="table.jpg"\r\n\r\n'
        body = head.encode() + jpeg + f"\r\n--{boundary}--\r\n".encode()
        kind = f"multipart/form-data; boundary={boundary}"
        return self.request("POST", path, body, Content_Type=kind, X_Tap=boundary)

    def set_up_match(self, **settings: object) -> str:
        """For the host. Returns the players' invitation."""
        made = self.post("/matches", player=["Ana", "Ben", "Cal", "Dee"], starter=0, **settings)
        return self.get(made.headers["Location"]).find(r'class="address" href="([^"]+)"')

    def take_seat(self, name: str) -> None:
        """Taps that name, on a night's invitation."""
        cookies = self.post(self.home, name=name).headers.get_all("Set-Cookie") or []
        self._cookie = "; ".join([self._cookie, *(cookie.partition(";")[0] for cookie in cookies)])

    def close(self) -> None:
        self._connection.close()
