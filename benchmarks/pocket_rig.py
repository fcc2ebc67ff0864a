"""The pocket edition on a plain file host, and a Chromium that visits it like a phone."""

import base64
import pickle
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

SUB_PATH = "/some/one's%20site/"
PATIENCE_MS = 120_000

_WORK = """async (work) => {
  const reader = await import(new URL("shell/reader.js", location));
  const [bytes, start] = [Uint8Array.fromBase64(work), performance.now()];
  const result = await reader.work(bytes);
  return [performance.now() - start, result.toBase64()];
}"""
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
SPARE_THE_READER = "if (self === top) Object.defineProperty(document, 'hidden', { value: true })"
"""A hidden shell does not start the reader, which takes longer than all else."""


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


class StaticHost:
    """Serves under a sub-path, with no special headers and no compression.

    `folder` may be changed while it runs. While `tamper` is set, it gives each part's bytes, or None.
    """

    def __init__(self, folder):
        self.folder, self.tamper = folder, None
        self.sent = []
        """The path and size of each file that was sent."""
        self._server, self._port = None, 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self._port}{SUB_PATH}"

    def start(self):
        """Again at the same address, after `stop`."""
        self._server = ThreadingHTTPServer(("127.0.0.1", self._port), _Files)
        self._server.host, self._port = self, self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def stop(self, *_):
        self._server.shutdown()
        self._server.server_close()

    __enter__, __exit__ = start, stop


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        host = self.server.host
        name = self.path.partition("?")[0].removeprefix(SUB_PATH) or "index.html"
        path = host.folder / name
        data = path.read_bytes() if self.path.startswith(SUB_PATH) and path.is_file() else None
        if data and host.tamper and name.startswith("parts/"):
            data = host.tamper(data)
        if data is None:
            return self.send_error(404)
        host.sent.append((name, len(data)))
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(name))
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class Phone:
    """A browser whose profile lasts, in the folder `profile`. `app` finds things in the app's frame."""

    def __init__(self, chromium, profile):
        self._chromium, self._profile = chromium, profile
        self.faults, self.requests = [], []

    def start(self, *flags):
        self.browser = self._chromium.launch_persistent_context(
            self._profile,
            executable_path=find_chromium(),
            args=["--no-proxy-server", "--disable-gpu", "--disable-quic", *flags],
            viewport={"width": 375, "height": 700},
            has_touch=True,
            is_mobile=True,
        )
        self.browser.set_default_timeout(PATIENCE_MS)
        self.browser.on("weberror", lambda fault: self.faults.append(fault.error))
        self.browser.on("request", lambda request: self.requests.append(request.url))
        self.tab = self.browser.pages[0]
        return self

    def stop(self, *_):
        self.browser.close()

    __enter__, __exit__ = start, stop

    @property
    def app(self):
        return self.tab.query_selector("#app").content_frame()

    def notice(self, name):
        return self.tab.locator(f"[data-notice={name}]")

    def visit(self, url):
        self.tab.goto(url)
        self.wait_for_app()

    def wait_for_app(self):
        self.tab.locator("body.started").wait_for()

    def install(self, url):
        """A first visit, until the site says that it works offline."""
        self.tab.goto(url)
        self.notice("ready_offline").wait_for()
        self.wait_for_app()

    def hide(self, hidden=True):
        """As behind the camera app. A driven browser never hides a page by itself."""
        for frame in self.tab.frames:
            frame.evaluate(HIDE, hidden)

    def work(self, function):
        """What `function` gives in the site's Python for slow work, and the milliseconds that it took."""
        took, result = self.tab.evaluate(_WORK, base64.b64encode(pickle.dumps(function)).decode())
        answer = pickle.loads(base64.b64decode(result))
        if isinstance(answer, Exception):
            raise answer
        return answer, took
