import threading

from webapp.server import live
from webapp.server.live import Live


def waiting_thread(hub, match_id):
    thread = threading.Thread(target=hub.wait, args=(match_id, hub.version(match_id), 60), daemon=True)
    thread.start()
    return thread


def test_a_change_wakes_its_own_match_and_closing_wakes_the_rest():
    hub = Live()
    first, second = waiting_thread(hub, 1), waiting_thread(hub, 2)
    hub.publish(1)
    first.join(10)
    assert not first.is_alive()
    assert second.is_alive()
    hub.close()
    second.join(10)
    assert not second.is_alive()


def test_waiting_pages_never_take_every_thread(monkeypatch):
    monkeypatch.setattr(live, "MOST_WAITING", 0)
    thread = waiting_thread(Live(), 1)
    thread.join(10)
    assert not thread.is_alive()
