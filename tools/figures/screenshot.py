"""The viewer, as the README shows it."""

import sys
import tempfile
from pathlib import Path

from tools import browser
from tools.figures.data import run_warpbook
from warpbook._errors import Status
from warpbook._paths import ROOT


def take() -> None:
    if not browser.is_installed():
        sys.exit(f"The viewer's screenshot needs Chromium ({browser.INSTALL}).")
    with tempfile.TemporaryDirectory() as scratch, browser.open_browser(1300, 800) as chromium:
        page = Path(scratch) / "page.html"
        run_warpbook("run", "docs/examples/reverse.cu", "--html", page, status=Status.FAULT)
        chromium.get(page.as_uri())
        chromium.save_screenshot(ROOT / "docs" / "viewer.png")
