"""Headless Chromium, for the viewer's tests and screenshots."""

import shutil

from selenium.webdriver import Chrome, ChromeOptions, ChromeService

INSTALL = "on Debian: sudo apt install chromium chromium-driver"


def is_installed() -> bool:
    return all(map(shutil.which, ("chromium", "chromedriver")))


def open_browser(width: int = 1400, height: int = 900) -> Chrome:
    options = ChromeOptions()
    options.binary_location = str(shutil.which("chromium"))
    # Its own sandbox refuses root, and it shows only our pages. It needs no network.
    for flag in ("headless=new", "no-sandbox", "disable-dev-shm-usage", "disable-gpu"):
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    browser = Chrome(options, ChromeService(shutil.which("chromedriver")))
    size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    return browser


def use_scheme(browser: Chrome, scheme: str) -> None:
    feature = {"name": "prefers-color-scheme", "value": scheme}
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [feature]})
