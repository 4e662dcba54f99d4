"""The time and memory of `tagwise evaluate`, with and without its report, on some questions and ten times as many.

python -m benchmarks.evaluate QUESTIONS...
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

TAGWISE = Path(sys.executable).with_name("tagwise")


def main(
    files: list[Path],
    usual: Annotated[int, typer.Option(help="Questions in the smaller run. The files need ten times as many.")] = 1_500,
) -> None:
    print("| Questions | Report | Seconds | CPU seconds | Peak MB |\n" + "|---" * 5 + "|")
    with TemporaryDirectory() as folder:
        for report in ([], ["--report", f"{folder}/report.html"]):
            for questions in (usual, 10 * usual):
                figures = measure([TAGWISE, "evaluate", *files, "--most", str(questions), *report])
                print(f"| {questions:,} | {'yes' if report else 'no'} | {figures} |", flush=True)


def measure(command: list[str | Path]) -> str:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("tagwise evaluate failed.")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return f"{time.perf_counter() - start:.1f} | {usage.ru_utime + usage.ru_stime:.1f} | {peak / 1e6:.0f}"


if __name__ == "__main__":
    typer.run(main)
