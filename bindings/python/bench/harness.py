"""Times a statement and a baseline, and prints a row of the benchmark table."""

import time
import timeit
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass
class Benchmark:
    """A statement to run for each of some cases. `names` is what a case unpacks into."""

    statement: str
    names: str
    cases: Sequence[Any]
    scope: dict[str, Any]

    def create_timer(self) -> timeit.Timer:
        loop = f"for {self.names} in cases: {self.statement}"
        return timeit.Timer(
            loop, timer=time.thread_time, globals={**self.scope, "cases": self.cases}
        )


def _time_round(timer: timeit.Timer) -> float:
    calls, elapsed = 0, 0.0
    while elapsed < 0.004:
        batch = max(calls, 1)
        elapsed += timer.timeit(batch)
        calls += batch
    return elapsed / calls


def _format_time(seconds: float) -> str:
    scale, unit = (1e9, "ns") if seconds < 1e-6 else (1e6, "us") if seconds < 1e-3 else (1e3, "ms")
    return (
        f"{seconds * scale:.3g} {unit}"
        if seconds * scale < 999
        else f"{seconds * scale:.0f} {unit}"
    )


def _format_ratio(ratio: float) -> str:
    return f"{ratio:.3g}x" if ratio < 100 else f"{ratio:.0f}x"


def print_row(
    name: str, measured: str, baseline: str, baseline_time: str, ratio: str, target: str
) -> None:
    times = f"{measured:>9} | {baseline:<30} | {baseline_time:>9}"
    print(f"| {name:<52} | {times} | {ratio:>8} | {target:<11} |", flush=True)


@dataclass
class Table:
    filter: str

    def is_selected(self, name: str) -> bool:
        return self.filter in f"Python, {name}"

    def compare(
        self,
        name: str,
        measured: Benchmark,
        baseline_name: str,
        baseline: Benchmark,
        target: float = 0,
    ) -> None:
        """Times the two in alternating rounds and keeps the best of each."""
        if not self.is_selected(name):
            return
        timers = measured.create_timer(), baseline.create_timer()
        rounds: list[list[float]] = []
        start = time.monotonic()
        while len(rounds) < 3 or (len(rounds) < 15 and time.monotonic() - start < 1):
            rounds.append([_time_round(timer) for timer in timers])
        measured_time = min(times[0] for times in rounds) / len(measured.cases)
        baseline_time = min(times[1] for times in rounds) / len(baseline.cases)
        ratio = baseline_time / measured_time
        target_text = (_format_ratio(target) if target else "") + (
            " MISS" if ratio < target else ""
        )
        times = _format_time(measured_time), baseline_name, _format_time(baseline_time)
        print_row(f"Python, {name}", *times, _format_ratio(ratio), target_text)
