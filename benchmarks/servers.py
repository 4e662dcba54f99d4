"""Functions as real processes on loopback, and drafts to send them. Memory is read from /proc, so Linux only."""

import json
import os
import socket
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from statistics import mean, median

from tagwise.corpus.read import read_questions

Draft = dict[str, object]

HOST = "127.0.0.1"
TAGWISE = str(Path(sys.executable).with_name("tagwise"))
TAGWISE_SERVE = [TAGWISE, "serve"]


def read_drafts(paths: Sequence[Path]) -> list[Draft]:
    return [{"title": q.title, "body": q.body, "format": q.body_format} for q in read_questions(paths, Counter())]


def usual_drafts(drafts: Sequence[Draft]) -> list[Draft]:
    """Those with an HTML body so short that ten of them stay within the limits."""
    return [draft for draft in drafts if draft["format"] == "html" and 0 < len(str(draft["body"])) < 9000]


def growth(drafts: Sequence[Draft], time_of: Callable[[Draft], float]) -> float:
    """The time for ten bodies joined into one draft, over the mean time for each alone. It is the median of many."""
    usual = usual_drafts(drafts)
    tens = [usual[start : start + 10] for start in range(0, len(usual) - 9, 10)]
    joined = [ten[0] | {"body": "".join(str(draft["body"]) for draft in ten)} for ten in tens]
    return median(time_of(long) / mean(map(time_of, ten)) for long, ten in zip(joined, tens, strict=True))


def encode(draft: Draft) -> bytes:
    return json.dumps(draft).encode()


@dataclass
class Server:
    port: int
    pid: int
    start_seconds: float = 0  # From starting the process to its first answer.

    def post(self, content: bytes, path: str = "/") -> tuple[int, bytes]:
        with closing(HTTPConnection(HOST, self.port, timeout=60)) as connection:
            connection.request("POST", path, content, {"Content-Type": "application/json"})
            response = connection.getresponse()
            return response.status, response.read()

    def answer(self, content: bytes, path: str = "/") -> bytes:
        status, reply = self.post(content, path)
        if status != 200:
            sys.exit(f"The function answered {status}: {reply.decode()}")
        return reply

    def worker_megabytes(self, measure: str = "VmRSS") -> float:
        [worker] = Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text().split()
        status = dict(line.split(":", 1) for line in Path(f"/proc/{worker}/status").read_text().splitlines())
        return int(status[measure].split()[0]) * 1024 / 1e6


@contextmanager
def running(command: Sequence[str], first_request: bytes) -> Iterator[Server]:
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    # Eight threads and cached bytecode, as in a deployment.
    ignored = ("PYTHONDONTWRITEBYTECODE", "TAGWISE_ENDPOINT", "TAGWISE_API_KEY")
    environment = {name: value for name, value in os.environ.items() if name not in ignored} | {"THREADS": "8"}
    started = time.perf_counter()
    with subprocess.Popen(
        [*command, f"--port={port}"], env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        try:
            server = Server(port, process.pid)
            while not server.start_seconds:
                try:
                    server.answer(first_request)
                    server.start_seconds = time.perf_counter() - started
                except ConnectionRefusedError:
                    if process.poll() is not None:
                        sys.exit(f"This did not start; run it to see why: {' '.join(command)}")
                    time.sleep(0.002)
            yield server
        finally:
            process.terminate()
