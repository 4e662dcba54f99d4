"""The function's speed and memory, side by side with one that only parses the same HTML.

    uv run --group test python -m benchmarks.speed QUESTIONS... [--most N] [--starts N]

Only questions with an HTML body are used. Requests go one at a time, on a new connection each, and the functions take
turns on every draft, so that whatever else the machine does slows both alike. TAGWISE_MODEL chooses the model.
The other function parses with Beautiful Soup and lxml, which is faster than the parser that Tagwise can use.
"""

import argparse
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from benchmarks.servers import HOST, TAGWISE_SERVE, Draft, Server, encode, growth, read_drafts, running, usual_drafts
from tagwise.service.http.limits import MAX_BATCH_DRAFTS

FRAMEWORK = [str(Path(sys.executable).with_name("functions-framework")), f"--host={HOST}"]
PARSE_ONLY = [*FRAMEWORK, f"--source={Path(__file__).with_name('parse_only.py')}", "--target=parse"]
DEPLOYED = [*FRAMEWORK, f"--source={Path(__file__).parents[1] / 'functions/suggest/main.py'}", "--target=suggest"]
FIVE_TAGS: Draft = {"threshold": 0, "limit": 5}
EXPLAIN: Draft = {"explain": True}
BLOCK = 480  # A whole number of batches of every size that is timed.


def milliseconds(server: Server, draft: Draft, path: str = "/") -> float:
    content = encode(draft)
    started = time.perf_counter()
    server.answer(content, path)
    return 1000 * (time.perf_counter() - started)


def start_milliseconds(command: list[str], draft: Draft) -> float:
    with running(command, encode(draft)) as server:
        return 1000 * server.start_seconds


def batch_milliseconds(server: Server, drafts: list[Draft], size: int) -> float:
    """The time for all the drafts, in batches of that size."""
    batches = (drafts[start : start + size] for start in range(0, len(drafts), size))
    return sum(milliseconds(server, {"drafts": batch}, "/batch") for batch in batches)


def draft_milliseconds(server: Server, drafts: list[Draft]) -> list[float]:
    """Milliseconds a draft: posted alone, then in batches of 3, of 30 and of the most allowed."""
    totals = [0.0] * 4
    for start in range(0, len(drafts), BLOCK):  # In turns, but with enough between them to empty the caches.
        block = drafts[start : start + BLOCK]
        alone = sum(milliseconds(server, draft) for draft in block)
        batched = (batch_milliseconds(server, block, size) for size in (3, 30, MAX_BATCH_DRAFTS))
        totals = [total + more for total, more in zip(totals, (alone, *batched), strict=True)]
    return [total / len(drafts) for total in totals]


def p99(times: tuple[float, ...]) -> float:
    return quantiles(times, n=100, method="inclusive")[98]


def row(name: str, ours: float, other: float, digits: int = 2) -> None:
    print(f"| {name} | {ours:.{digits}f} | {other:.{digits}f} | {ours / other:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("questions", nargs="+", type=Path)
    parser.add_argument("--most", type=int, help="use only the first N questions")
    parser.add_argument("--starts", type=int, default=11, help="how often to start each function")
    options = parser.parse_args()
    drafts = [draft for draft in read_drafts(options.questions) if draft["format"] == "html" and draft["body"]]
    drafts = drafts[: options.most]
    usual = usual_drafts(drafts)
    if len(usual) < 10:
        sys.exit("At least ten questions with an HTML body are needed.")

    with running(DEPLOYED, encode(drafts[0])) as ours, running(PARSE_ONLY, encode(drafts[0])) as bare:
        pairs = [(milliseconds(bare, draft), milliseconds(ours, draft)) for draft in drafts]
        parsing, suggesting = zip(*pairs, strict=True)
        # In turns, but half the drafts apart, so that neither is helped by the other having just read the same one.
        shifted = drafts[len(drafts) // 2 :] + drafts[: len(drafts) // 2]
        pairs = [
            (milliseconds(ours, draft | FIVE_TAGS), milliseconds(ours, other | FIVE_TAGS | EXPLAIN))
            for draft, other in zip(drafts, shifted, strict=True)
        ]
        plain, explained = map(median, zip(*pairs, strict=True))
        alone, in_threes, in_thirties, batched = draft_milliseconds(ours, usual)
        our_growth, bare_growth = (growth(drafts, partial(milliseconds, server)) for server in (ours, bare))
        explained_growth = growth(drafts, lambda draft: milliseconds(ours, draft | EXPLAIN))
        memory = ours.worker_megabytes("VmHWM"), bare.worker_megabytes("VmHWM")

    commands = (DEPLOYED, TAGWISE_SERVE, PARSE_ONLY)
    starts = [[start_milliseconds(command, drafts[0]) for command in commands] for _ in range(options.starts)]
    deployed_start, serve_start, bare_start = map(median, zip(*starts, strict=True))

    size = median(len(str(draft["body"])) for draft in drafts)
    print(f"{len(drafts):,} drafts, with a median of {size:,.0f} characters of HTML\n")
    print("| | Tagwise | Parsing only | Ratio |\n|---|---|---|---|")
    row("Median request, ms", median(suggesting), median(parsing))
    row("99th percentile, ms", p99(suggesting), p99(parsing))
    row("Start to first answer under functions-framework, ms", deployed_start, bare_start, 0)
    row("Start to first answer with `tagwise serve`, ms", serve_start, bare_start, 0)
    row("Peak worker memory, MB", *memory, 0)
    row("Time at ten times the size, as a multiple", our_growth, bare_growth, 1)
    print(f"\nThe 99th percentile is {p99(suggesting) / median(suggesting):.1f} times the median.")
    print(f"Explaining five tags takes {explained:.2f} ms: {explained / plain:.2f} times as long.")
    print(f"With evidence, ten times the size takes {explained_growth:.1f} times as long.")
    print(f"POST /batch answers {1000 / batched:.0f} drafts a second: {alone / batched:.2f} times the rate of POST /.")
    print(f"A batch of 30 takes {10 * in_thirties / in_threes:.1f} times as long as one of 3.")


if __name__ == "__main__":
    main()
