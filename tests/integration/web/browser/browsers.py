"""Start headless Chromium or Firefox under WebDriver."""

import os
from pathlib import Path

from tests.support import need_module, need_program

BROWSERS = ("chromium", "firefox")
NO_BACKGROUND_TRAFFIC = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-proxy-server",
]


def launch(name: str, downloads: Path, *, scripts: bool = True, dark: bool = False):
    need_module("selenium")
    return {"chromium": _chromium, "firefox": _firefox}[name](downloads, scripts, dark)


def _chromium(downloads, scripts, dark):
    from selenium import webdriver

    options = _common(webdriver.ChromeOptions())
    options.binary_location = need_program("chromium", "chromium-browser", "google-chrome")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    scheme = f"--blink-settings=preferredColorScheme={0 if dark else 1}"
    for argument in (
        "--headless",
        "--disable-dev-shm-usage",
        scheme,
        *as_root,
        *NO_BACKGROUND_TRAFFIC,
    ):
        options.add_argument(argument)
    preferences = {
        "download.default_directory": str(downloads),
        "profile.default_content_setting_values.automatic_downloads": 1,
        "profile.managed_default_content_settings.javascript": 1 if scripts else 2,
    }
    options.add_experimental_option("prefs", preferences)
    return webdriver.Chrome(options, webdriver.ChromeService(need_program("chromedriver")))


def _firefox(downloads, scripts, dark):
    from selenium import webdriver

    options = _common(webdriver.FirefoxOptions())
    program = Path(need_program("firefox", "firefox-esr"))
    behind_wrapper = program.with_name("FirefoxApp") / "firefox"  # where conda-forge has it
    options.binary_location = str(behind_wrapper if behind_wrapper.exists() else program)
    options.add_argument("--headless")
    preferences = {
        "browser.download.dir": str(downloads),
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
        "javascript.enabled": scripts,
        "layout.css.prefers-color-scheme.content-override": 0 if dark else 1,
        "network.proxy.type": 0,
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(need_program("geckodriver")))


def _common(options):
    options.enable_bidi = True
    return options
