"""The page in Firefox. Playwright drives only a build of its own, so this speaks Marionette."""

import json
import socket
import subprocess
import time

import pytest
from browsing import book, program

from corefscore import report

PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
PATIENCE = 120


class Firefox:
    def __init__(self, connection):
        self._stream = connection.makefile("rwb")
        self._receive()
        self.send("NewSession", capabilities={})

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)) not in (b":", b""):
            length += byte
        return json.loads(self._stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert error is None
        return result

    def value_of(self, expression):
        return self.send("ExecuteScript", script=f"return {expression}", args=[])["value"]

    def wait_for(self, expression):
        return wait_for(lambda: self.value_of(expression))

    def text(self, selector):
        return self.wait_for(f"document.querySelector({selector!r})?.textContent")

    def click(self, selector):
        self.text(selector)
        (element,) = self.send("FindElement", using="css selector", value=selector)[
            "value"
        ].values()
        self.send("ElementClick", id=element)

    def type(self, keys):
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])


def wait_for(value_of):
    deadline = time.monotonic() + PATIENCE
    while not (value := value_of()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


@pytest.fixture
def firefox(write):
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    profile = write("profile/user.js", "".join(lines)).parent
    path = program("FIREFOX", "firefox-esr", "firefox")
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port_file = profile / "MarionetteActivePort"
            port = wait_for(lambda: port_file.exists() and port_file.read_text())
            with socket.create_connection(("127.0.0.1", int(port)), PATIENCE) as connection:
                yield Firefox(connection)
        finally:
            process.terminate()


def test_every_view_works_and_back_returns_to_the_place(firefox, write, tmp_path):
    key, response = book(1000)
    report(write("key", key), write("a", response), output=tmp_path / "report.html")
    firefox.send("Navigate", url=(tmp_path / "report.html").as_uri())
    assert "scores" in firefox.text(".findings")
    assert firefox.value_of("document.querySelector('.gain .track').clientWidth") > 50

    firefox.click("#views a:nth-child(2)")
    firefox.click(".list a")
    firefox.text(".text .row")
    firefox.type("nnn")
    assert firefox.text("#error-position") == "error 3 of 10"
    height_of_error = "document.querySelector('.badge.current')?.getBoundingClientRect().top"
    height = firefox.wait_for(height_of_error)
    assert 0 < height < firefox.value_of("window.innerHeight")

    firefox.click(".inspector a")
    assert "999 links" in firefox.text(".card:nth-child(2)")
    for command in ("Back", "Refresh"):
        firefox.send(command)
        assert firefox.text("#error-position") == "error 3 of 10"
        assert firefox.wait_for(height_of_error) == pytest.approx(height, abs=2)

    firefox.type("/w999")
    assert firefox.text("mark") == "w999"
