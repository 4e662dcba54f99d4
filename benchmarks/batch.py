"""Times the commands as a user runs them: on one core against two, and on a usual input against ten times as much.

    uv run --extra train python -m benchmarks.batch FILE

FILE is JSON Lines of tagged questions with bodies, gzipped, and should hold 40,000 or more so that none repeats.
Memory is the peak of all a command's processes together, counting shared pages once. That needs Linux.
"""

import argparse
import gzip
import subprocess
import sys
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from benchmarks.servers import TAGWISE

USUAL = {"tag": 4000, "audit": 1200, "evaluate": 300}  # Questions.
PARAGRAPH = "I group a pandas DataFrame by month, and the sum of each group is wrong.\n\n    df.groupby('m').sum()\n\n"


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--scale", type=float, default=1, help="multiplies every size; 0.1 makes a quick check")
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        folder = Path(name)

        def cost(command: str, times: int, *flags: str) -> Cost:
            source = folder / "input"
            if command == "suggest":
                source.write_text(PARAGRAPH * 15 * times)
                return measure("suggest", source, "--explain")
            with gzip.open(options.file) as lines, source.open("wb") as file:
                file.writelines(islice(cycle(lines), round(USUAL[command] * times * options.scale)))
            option, name = ("--report", "report.html") if command == "evaluate" else ("--out", f"{command}.csv")
            return measure(command, source, option, folder / name, *flags)

        print("| Command | Usual input | Ten times as much | Time, as a multiple |\n| --- | --- | --- | --- |")
        costs = {}
        for command in ("suggest", "tag", "audit", "evaluate"):
            flags = ["--cores", "2"] if command in ("tag", "audit") else []
            usual, large = costs[command] = cost(command, 1, *flags), cost(command, 10, *flags)
            print(f"| `{command}` | {usual} | {large} | {large.seconds / usual.seconds:.1f} |", flush=True)

        print("\n| Command | Questions | One core | Two cores | Speed-up | Questions a second |")
        print("| --- | --- | --- | --- | --- | --- |")
        for command in ("tag", "audit"):
            for times, two in zip((1, 10), costs[command], strict=True):
                one, questions = cost(command, times, "--cores", "1"), round(USUAL[command] * times * options.scale)
                speed = f"{one.seconds / two.seconds:.2f} | {questions / two.seconds:,.0f}"
                print(f"| `{command}` | {questions:,} | {one} | {two} | {speed} |", flush=True)


def measure(*arguments: str | Path) -> Cost:
    start, peak = time.perf_counter(), 0
    command = psutil.Popen([TAGWISE, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while True:
        with suppress(psutil.TimeoutExpired):
            if command.wait(0.25):
                sys.exit(f"This failed: tagwise {' '.join(map(str, arguments))}")
            return Cost(time.perf_counter() - start, peak / 1e6)
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(each.memory_full_info().pss for each in [command, *command.children(recursive=True)]))


if __name__ == "__main__":
    main()
