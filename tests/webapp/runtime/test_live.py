import threading
import time

import pytest

from webapp.runtime import live
from webapp.runtime.live import MOST_TABS_WAITING, Live


@pytest.fixture
def hub():
    hub = Live(browser=lambda: threading.current_thread().name)
    yield hub
    hub.close()


def ask(hub, match_id, browser):
    page = threading.Thread(target=hub.wait, args=(match_id, hub.version(match_id), 60), name=browser)
    page.start()
    return page


def held(hub, match_id, browser):
    """A page that is known to be waiting."""
    before, page = hub.waiting, ask(hub, match_id, browser)
    while hub.waiting == before:
        assert page.is_alive()
        time.sleep(0.001)
    return page


def is_answered(page):
    page.join(10)
    return not page.is_alive()


def test_a_change_wakes_its_own_match_and_closing_wakes_the_rest(hub):
    first, second = held(hub, 1, "Ana's"), held(hub, 2, "Ben's")
    hub.publish(1)
    assert is_answered(first)
    assert (second.is_alive(), hub.waiting) == (True, 1)
    hub.close()
    assert is_answered(second)


def test_waiting_pages_never_take_every_thread_and_a_freed_place_is_used(hub, monkeypatch):
    monkeypatch.setattr(live, "MOST_WAITING", 2)
    first, second = held(hub, 1, "Ana's"), held(hub, 2, "Ben's")
    assert is_answered(ask(hub, 2, "Cal's"))
    hub.publish(1)
    assert is_answered(first)
    third = held(hub, 2, "Cal's")
    assert (second.is_alive(), third.is_alive(), hub.waiting) == (True, True, 2)


def test_a_browsers_oldest_tab_makes_way_for_its_newest(hub):
    bens = held(hub, 0, "Ben's")
    oldest, *others = [held(hub, match_id, "Ana's") for match_id in range(MOST_TABS_WAITING)]
    newest = ask(hub, 9, "Ana's")
    assert is_answered(oldest)
    assert all(page.is_alive() for page in (bens, *others, newest))
    assert hub.waiting == MOST_TABS_WAITING + 1
