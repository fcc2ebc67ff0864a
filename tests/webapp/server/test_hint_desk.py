import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from werkzeug.exceptions import ClientDisconnected, GatewayTimeout, ServiceUnavailable

from scorer import CLASSIC, format_pieces
from webapp.game.checks.verdicts import HintRequest
from webapp.server import hint_desk
from webapp.server.hint_desk import HintDesk
from webapp.server.side_process import SideProcess, WorkLostError


class Worker:
    """Stands in for the process: it notes each budget, works once `free` is set, and can be lost."""

    def __init__(self, losses=0):
        self.budgets, self.losses = [], losses
        self.begun, self.free = threading.Event(), threading.Event()
        self.free.set()

    def run(self, work, seconds):
        self.budgets.append(work.args[-1])
        assert seconds > work.args[-1]
        self.begun.set()
        assert self.free.wait(10)
        if len(self.budgets) <= self.losses:
            raise WorkLostError
        return work()


@pytest.fixture
def position(reading_of):
    return lambda rack: HintRequest(reading_of(f"rack {rack}"), (), CLASSIC, False)


def laid(answer):
    return format_pieces(sorted(answer.value.laid))


def test_a_hint_comes_back_from_its_process(position):
    with closing(SideProcess()) as process:
        assert laid(HintDesk(process, bool)(position("r4 r5 r6 b9"))) == "r4 r5 r6"


def test_a_position_is_solved_once_however_many_ask(position):
    desk = HintDesk(worker := Worker(), bool)
    worker.free.clear()
    with ThreadPoolExecutor(4) as tabs:
        answers = tabs.map(desk, [position("r4 r5 r6") for _ in range(4)])
        assert worker.begun.wait(10)
        worker.free.set()
    assert {laid(answer) for answer in [*answers, desk(position("r4 r5 r6"))]} == {"r4 r5 r6"}
    assert worker.budgets == [3]


def test_a_waiting_hint_is_dropped_when_its_page_has_left(position):
    worker, left = Worker(), threading.Event()
    desk = HintDesk(worker, left.is_set)
    worker.free.clear()
    with ThreadPoolExecutor(2) as tabs:
        tabs.submit(desk, position("r4 r5 r6"))
        assert worker.begun.wait(10)
        second = tabs.submit(desk, position("b4 b5 b6"))
        left.set()
        assert isinstance(second.exception(10), ClientDisconnected)
        worker.free.set()
    assert laid(desk(position("r4 r5 r6"))) == "r4 r5 r6"
    assert worker.budgets == [3]


def test_hints_never_take_every_thread(position, monkeypatch):
    monkeypatch.setattr(hint_desk, "MOST_HINTS_WAITING", 1)
    desk = HintDesk(worker := Worker(), bool)
    worker.free.clear()
    with ThreadPoolExecutor(1) as tab:
        tab.submit(desk, position("r4 r5 r6"))
        assert worker.begun.wait(10)
        with pytest.raises(ServiceUnavailable):
            desk(position("b4 b5 b6"))
        worker.free.set()
    assert laid(desk(position("b4 b5 b6"))) == "b4 b5 b6"


def test_a_hint_whose_process_was_lost_gets_a_quick_answer(position):
    desk = HintDesk(worker := Worker(losses=1), bool)
    assert laid(desk(position("r4 r5 r6"))) == "r4 r5 r6"
    assert worker.budgets == [3, 0.2]


def test_a_hint_that_is_lost_twice_is_refused_in_words(position):
    with pytest.raises(GatewayTimeout):
        HintDesk(Worker(losses=2), bool)(position("r4 r5 r6"))
