import re

import pytest

from webapp.server import addresses
from webapp.server.addresses import rank_addresses

FOR_GUESTS = (
    "/",
    "/timer",
    "/phone-check",
    "/phone-check/photo",
    "/phone-check/storage",
    "/try",
    "/try/rules",
    "/rules",
    "/rules/try",
    "/manifest.webmanifest",
    "/samples/1.jpg",
)


def every_request(evening, match_id):
    for rule in evening.app.url_map.iter_rules():
        path = re.sub(r"<any\((\w+)[^>]*>", r"\1", rule.rule.replace("<int:match_id>", str(match_id)))
        path = re.sub(r"<[^>]*>", "1", path)
        if rule.endpoint != "static":
            yield from ((method, path) for method in rule.methods & {"GET", "POST"})


def test_no_key_no_access(evening, phone):
    client = evening.stranger().client
    for method, path in [
        *every_request(evening, 1),
        ("GET", "/nowhere"),
        ("GET", "/?key=wrong"),
        ("GET", "/?key=é"),
    ]:
        assert client.open(path, method=method).status_code == 403, path


def test_a_match_s_key_opens_no_other_match_and_nothing_of_the_host_s(evening, phone):
    key = evening.invitation.partition("?")[2]
    evening.match()
    for method, path in every_request(evening, 2):
        if path in FOR_GUESTS:
            continue
        assert phone.client.open(f"{path}?{key}", method=method).status_code == 403, path


def test_a_guest_never_sees_the_host_s_key(evening, phone):
    for path in ("", "ruling", "rules", "standings", "games/1", "invite", "nowhere", *FOR_GUESTS):
        assert evening.services.host_key not in phone.get(path).html


def test_a_check_does_not_open_through_another_match(evening, phone):
    evening.reader.next = evening.reading_of("r4 r5 r6")
    assert evening.host.post("/m/1/checks", ask="melds").path == "/m/1/checks/1"
    evening.match()
    assert evening.host.get("/m/2/checks/1").status == 404


def test_keys_survive_a_restart(evening, phone):
    evening.restart(clock_reads=0)
    assert phone.get().status == evening.host.get().status == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Referer": "http://elsewhere.example/localhost"},
    ],
)
def test_a_request_from_another_site_is_refused(phone, headers):
    assert phone.tap("end", headers=headers).status == 403
    assert phone.tap("end", headers={"Origin": "http://localhost"}).player == "Ben"


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8413", 200),
        ("[::1]:8413", 200),
        ("192.168.1.7:8413", 200),
        ("laptop.local", 200),
        ("elsewhere.example", 403),
        ("localhost.elsewhere.example", 403),
        ("192.168.1.8", 403),
    ],
)
def test_only_this_computer_s_names_are_answered(evening, monkeypatch, host, status):
    monkeypatch.setattr(addresses, "own_addresses", lambda: ["192.168.1.7"])
    monkeypatch.setattr("socket.gethostname", lambda: "Laptop")
    assert evening.stranger().get(f"/?key={evening.services.host_key}", Host=host).status == status


def test_cookies_and_pages_are_closed_to_other_sites(evening):
    response = evening.stranger().get(f"/?key={evening.services.host_key}").response
    assert all(
        "HttpOnly" in cookie and "SameSite=Lax" in cookie for cookie in response.headers.getlist("Set-Cookie")
    )
    assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]
    assert response.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    ("adapters", "best"),
    [
        ([("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlp3s0", "10.0.0.12")], "10.0.0.12"),
        (
            [("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"), ("Intel(R) Wi-Fi 6", "192.168.0.9")],
            "192.168.0.9",
        ),
        ([("utun3", "10.8.0.2"), ("bridge100", "192.168.64.1"), ("en0", "172.20.10.2")], "172.20.10.2"),
        ([("wlan0", "169.254.3.4"), ("tailscale0", "100.80.1.2"), ("eth0", "192.168.1.4")], "192.168.1.4"),
    ],
)
def test_the_home_network_comes_first(adapters, best):
    assert rank_addresses(adapters)[0] == best


def test_the_qr_code_offers_the_best_address_and_then_the_others(evening, monkeypatch):
    monkeypatch.setattr(addresses, "own_addresses", lambda: ["192.168.1.7", "10.0.0.2", "127.0.0.1"])
    monkeypatch.setitem(vars(evening.services.hosting.network), "host", addresses.EVERYWHERE)
    phone = evening.match()

    def offered(query="", **headers):
        return phone.get(f"{evening.invitation}{query}", **headers).find(
            r'class="address" href="http://([^:]*)'
        )

    assert offered() == offered("&address=elsewhere.example") == "192.168.1.7"
    assert offered("&address=10.0.0.2") == offered(Host="10.0.0.2") == "10.0.0.2"
    assert 'href="?address=10.0.0.2"' in phone.get().html
    assert phone.client.get(f"{phone.home}qr.svg").mimetype == "image/svg+xml"
