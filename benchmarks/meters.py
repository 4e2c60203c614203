"""Wall time and peak memory, of a new process or of a step in a running one. Memory is read from Linux's /proc."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple

# A child's peak memory starts from its parent's, so a bare interpreter of 8 MB stands between.
_LAUNCHER = """
import os, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.executable, [sys.executable, *sys.argv[1:]], os.environ), 0)
print("\\n", time.perf_counter() - began, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status))
"""


class Cost(NamedTuple):
    seconds: float
    peak_mb: float


def of_process(arguments: Sequence[str], statuses: Sequence[int] = (0,)) -> tuple[Cost, str]:
    """Runs `python` with the arguments, and returns its output too."""
    done = subprocess.run([sys.executable, "-S", "-c", _LAUNCHER, *arguments], capture_output=True, encoding="utf-8")
    output, _, last = done.stdout.rstrip().rpartition("\n")
    seconds, peak, status = map(float, last.split())
    assert status in statuses, (arguments, done.stderr)
    return Cost(seconds, peak), output


def _family(process: Path) -> Iterator[Path]:
    yield process
    with suppress(OSError):
        for children in process.glob("task/*/children"):
            for child in children.read_text().split():
                yield from _family(Path("/proc", child))


def _peaks(root: Path) -> Iterator[float]:
    for process in _family(root):
        with suppress(OSError, IndexError):  # it has just ended
            yield int((process / "status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def of_step(step: Callable[[], object], pid: int) -> Cost:
    """The peak is that of the process, or of the largest of its workers, during the step."""
    root, peaks, done = Path(f"/proc/{pid}"), [], Event()
    for process in _family(root):
        with suppress(OSError):
            (process / "clear_refs").write_text("5")  # which sets the peak back to the present size

    def watch() -> None:
        while not done.wait(0.2):  # for a worker that ends before the step does
            peaks.extend(_peaks(root))

    Thread(target=watch, daemon=True).start()
    began = time.perf_counter()
    try:
        step()
    finally:
        seconds = time.perf_counter() - began
        done.set()
    return Cost(seconds, max([*peaks, *_peaks(root)]))
