import json
from threading import Semaphore
from types import SimpleNamespace

from flask import Request

from tagwise.service.http.access import Access
from tagwise.service.http.function import SuggestFunction
from tests.service.client import DRAFT


def test_a_bug_gives_json_and_a_log_that_places_it_without_quoting_the_draft(capsys):
    def faulty_backend(requests):
        raise KeyError(requests)

    function = SuggestFunction(SimpleNamespace(answer=faulty_backend), Access(), Semaphore())
    response = function(Request.from_values(method="POST", json=DRAFT))
    entry = json.loads(capsys.readouterr().out)
    assert (response.status_code, response.json["error"]["code"], entry["severity"]) == (500, "internal", "ERROR")
    assert "faulty_backend" in entry["cause"] and "KeyError" in entry["cause"]
    assert DRAFT["title"] not in str(entry) + response.get_data(as_text=True)
