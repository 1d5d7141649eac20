"""The disk's thread by itself: retries, coalescing, and jobs that go wrong."""

import asyncio
import threading
from contextlib import closing

import pytest

from blabbox.bench.clock import VirtualLoop
from blabbox.storage import disk as disk_module
from blabbox.storage.disk import Disk

EXCEPTIONS = [OSError, ValueError, MemoryError, StopIteration, SystemExit, KeyboardInterrupt]


@pytest.fixture
def disk():
    with closing(VirtualLoop()) as loop, closing(Disk(loop)) as disk:
        yield disk


@pytest.fixture
def threaded():
    """With its real thread, on a real loop."""
    with closing(asyncio.new_event_loop()) as loop, closing(Disk(loop)) as disk:
        yield disk


def run_until(disk, condition):
    async def wait():
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.001)

    disk.loop.run_until_complete(wait())


def raising(error):
    def job():
        raise error

    return job


def test_a_write_is_tried_until_it_succeeds_and_then_nothing_is_due(disk):
    tries, shown = [], []

    def job():
        tries.append(disk.loop.time())
        if len(tries) < 6:
            raise OSError("full")

    disk.on_trouble = lambda: shown.append((disk.loop.time(), disk.saving))
    disk.write("notes", job)
    with pytest.raises(RuntimeError, match="nothing is due"):
        disk.loop.run_forever()
    assert tries == [0, 1, 3, 7, 11, 15]
    assert shown == [(0, False), (15, True)]
    assert disk.loop.time() == 15


def test_a_write_that_makes_up_for_a_failed_one_leaves_no_retry_behind(disk):
    disk.write("notes", raising(OSError))
    disk.loop.run_until(0.5)
    disk.write("notes", lambda: None)
    with pytest.raises(RuntimeError, match="nothing is due"):
        disk.loop.run_forever()
    assert disk.saving and disk.loop.time() == 0.5


def test_one_thing_saved_does_not_hide_another_that_is_not(disk):
    written = []
    disk.write("notes", raising(OSError))
    disk.write("scores", lambda: "done", written.append)
    disk.loop.run_until(60)
    assert written == ["done"] and not disk.saving


def test_writes_that_wait_behind_a_slow_one_become_one(threaded, mocker):
    mocker.patch.object(disk_module, "OVERDUE_SECONDS", 0.01)
    release, written = threading.Event(), []
    threaded.write("notes", release.wait)
    run_until(threaded, lambda: not threaded.saving)
    for number in range(1000):
        threaded.write("notes", lambda number=number: written.append(number))
    release.set()
    run_until(threaded, lambda: threaded.saving)
    assert written == [999]


@pytest.mark.parametrize("error", EXCEPTIONS)
def test_a_job_that_raises_anything_stops_neither_the_loop_nor_the_thread(threaded, error):
    told, results, escaped = [], [], []
    threaded.loop.set_exception_handler(lambda loop, context: escaped.append(context))
    threaded.send_notices_to(lambda notice: told.append(str(notice)))
    threaded.read(raising(error), results.append)
    threaded.read(raising(error), results.append, failed=lambda: results.append("failed"))
    threaded.write("notes", raising(error), results.append)
    threaded.read(lambda: "read", results.append)
    run_until(threaded, lambda: told and "read" in results and not threaded.saving)
    assert (results, escaped) == (["failed", "read"], [])
    assert told == ["Something on the disk cannot be read"]


def test_closing_does_not_wait_for_ever_on_a_disk_that_never_answers(threaded, mocker, caplog):
    mocker.patch.object(disk_module, "CLOSING_SECONDS", 0.01)
    release = threading.Event()
    threaded.write("notes", release.wait)
    threaded.close()
    release.set()
    assert "stopping without it" in caplog.text


def test_notices_wait_for_somebody_to_hear_them(disk):
    told = []
    disk.notify("Game {number} is early", number=1)
    disk.loop.run_until(1)
    disk.send_notices_to(lambda notice: told.append(str(notice)))
    disk.notify("Game {number} is late", number=2)
    disk.loop.run_until(2)
    assert told == ["Game 1 is early", "Game 2 is late"]
