"""Calls a running server as any client would."""

import json
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

DRAFT = {
    "title": "How do I sum each group of a pandas DataFrame in Python?",
    "body": "<p>My pandas table has a row for each sale.</p><pre><code>df.groupby('shop').sum()</code></pre>",
}


@dataclass
class Reply:
    status: int
    headers: Message
    content: bytes

    @property
    def json(self):
        assert self.headers.get_content_type() == "application/json"
        return json.loads(self.content)

    @property
    def names(self):
        assert self.status == 200, self.content
        return [tag["name"] for tag in self.json["tags"]]

    @property
    def error(self):
        assert set(self.json) == {"error"} and set(self.json["error"]) == {"code", "message"}
        return self.status, self.json["error"]["code"]


def call(method, url, content=None, headers=None):
    """Content that is an iterator goes in chunks."""
    address = urlsplit(url)
    connection = HTTPConnection(address.netloc, timeout=30)
    try:
        connection.request(method, url.removeprefix(f"http://{address.netloc}") or "/", content, headers or {})
        response = connection.getresponse()
        return Reply(response.status, response.headers, response.read())
    finally:
        connection.close()


def post(url, message, headers=None):
    return call("POST", url, json.dumps(message).encode(), {"Content-Type": "application/json", **(headers or {})})


def log_entries(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def alike(reply):
    """Equal to the same reply from a batch of another size, in which the last digit of a number may differ."""
    if isinstance(reply, dict):
        return {name: alike(value) for name, value in reply.items()}
    if isinstance(reply, list):
        return [alike(item) for item in reply]
    return pytest.approx(reply, abs=0.002) if isinstance(reply, float) else reply
