"""A student's phone: real Chromium, which is given a link to a saved page."""

import os
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

_CHROMIUM, _DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
_QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-quic"
needs_browser = pytest.mark.skipif(
    not (_CHROMIUM and _DRIVER), reason="playing the web page needs chromium and chromedriver on the PATH"
)


class _StaticHost(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(self.server.page)

    def log_message(self, *_):
        pass


class Phone:
    def __init__(self):
        self._host = ThreadingHTTPServer(("127.0.0.1", 0), _StaticHost)
        threading.Thread(target=self._host.serve_forever, args=(0.05,), daemon=True).start()
        options = webdriver.ChromeOptions()
        options.binary_location = _CHROMIUM
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # for whom Chromium has no sandbox
        for flag in [
            "--headless",
            "--disable-gpu",
            "--lang=en-US",
            *_QUIET.split(),
            *["--no-sandbox"] * is_root,
        ]:
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(options, webdriver.ChromeService(_DRIVER))
        self.resize(360, 640)

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < height}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

    def open(self, path):
        self._host.page = path.read_bytes()
        self.driver.get(f"http://127.0.0.1:{self._host.server_port}/{path.name}")

    def close(self):
        self.driver.quit()
        self._host.shutdown()
        self._host.server_close()

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.ask(
            "[...document.querySelectorAll(arguments[0])].map((each) => each.textContent)", selector
        )

    def ask(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def tap(self, place):
        self.find(f".machine:nth-child({place + 1})").click()

    def press(self, keys):
        self.find("body").send_keys(keys)

    def hand_in(self, nickname):
        """Returns the line."""
        WebDriverWait(self.driver, 20, 0.05).until(lambda _: self.find("#nickname").is_displayed())
        self.find("#nickname").send_keys(nickname)
        self.find("#copy").click()
        return self.find("#line").get_property("value")

    def errors(self):
        """Since the last call. Anything that the page tried to load is one, as its policy forbids that."""
        return [entry["message"] for entry in self.driver.get_log("browser")]
