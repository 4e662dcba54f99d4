"""Firefox's remote debugging protocol, which about:debugging uses. Playwright can't see into an extension's pages."""

import json
import socket


class Debugger:
    def __init__(self, port):
        self._socket = socket.create_connection(("127.0.0.1", port), timeout=180)
        self._stream = self._socket.makefile("rwb")
        self._receive(lambda greeting: True)

    def close(self):
        self._stream.close()
        self._socket.close()

    def install(self, folder):
        """As "Load Temporary Add-on" does."""
        self._ask(self._ask("root", "getRoot")["addonsActor"], "installTemporaryAddon", addonPath=str(folder))

    def tab(self, url):
        """The console of the last tab at the address, if there is one."""
        tabs = [tab for tab in self._ask("root", "listTabs")["tabs"] if tab["url"] == url]
        return self._ask(tabs[-1]["actor"], "getTarget")["frame"]["consoleActor"] if tabs else None

    def browser(self):
        """The console of the browser's own window."""
        process = self._ask("root", "getProcess", id=0)["processDescriptor"]
        return self._ask(process["actor"], "getTarget")["process"]["consoleActor"]

    def evaluate(self, console, script, argument=None):
        """Like Playwright's `evaluate`, for values that are JSON."""
        text = f"""(async () => {{
            const given = ({script});
            return {{ value: await (typeof given === "function" ? given({json.dumps(argument)}) : given) }};
        }})().catch((error) => ({{ error: String(error) }})).then(JSON.stringify)"""
        started = self._ask(console, "evaluateJSAsync", text=text, mapped={"await": True})
        finished = self._receive(lambda packet: packet.get("resultID") == started["resultID"])
        assert not finished.get("hasException"), finished["exceptionMessage"]
        result = finished["result"]
        if not isinstance(result, str):  # A long string comes as a handle.
            result = self._ask(result["actor"], "substring", start=0, end=result["length"])["substring"]
        outcome = json.loads(result)
        assert "error" not in outcome, outcome["error"]
        return outcome.get("value")

    def _ask(self, actor, request, **fields):
        packet = json.dumps({"to": actor, "type": request, **fields}).encode()
        self._stream.write(b"%d:%s" % (len(packet), packet))
        self._stream.flush()
        reply = self._receive(lambda packet: packet["from"] == actor and "type" not in packet)  # Events have a type.
        assert "error" not in reply, reply
        return reply

    def _receive(self, is_wanted):
        while True:
            length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
            if is_wanted(packet := json.loads(self._stream.read(int(length)))):
                return packet
