"""Use the built site in Firefox and in WebKit, as a student would. Run `make browsers`.

Playwright drives only its own builds of these two, so this goes through Selenium.
"""

import argparse
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 240  # Seconds. Python starts slowly on a busy machine.
ANSWER = (
    "entropy = lambda y: -sum(np.mean(y == k) * np.log2(np.mean(y == k)) for k in np.unique(y))"
)
ENDLESS = "entropy = lambda y: print('going round') or any(iter(int, 1))"
# WebDriver cannot see a download in WebKit, so keep the file as the page makes it.
KEEP_FILE = """const make = URL.createObjectURL;
URL.createObjectURL = (file) => (file.text().then((text) => (window.kept = text)), make(file));"""


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"{name} is not installed. See docs/maintaining.md.")


def firefox(folder: str) -> Any:
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or program("firefox-esr")
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", folder)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(folder: str) -> Any:
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


class Student:
    def __init__(self, driver: Any, site: str) -> None:
        self.driver, self.site = driver, site

    def until(self, condition: Callable[[], Any]) -> Any:
        wait = WebDriverWait(self.driver, PATIENCE, 0.3, [StaleElementReferenceException])
        return wait.until(lambda _: condition())

    def find(self, selector: str) -> Any:
        element = self.until(lambda: self.driver.find_element("css selector", selector))
        script = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
        self.driver.execute_script(script, element)
        return element

    def sees(self, selector: str, text: str) -> None:
        self.until(lambda: text in self.find(selector).get_attribute("textContent"))

    def press(self, selector: str, label: str) -> None:
        buttons = self.find(selector).find_elements("css selector", "button")
        next(b for b in buttons if b.get_attribute("textContent") == label).send_keys(Keys.ENTER)

    def write(self, bench: str, code: str) -> None:
        editor = self.find(f"{bench} .cm-content")
        editor.click()
        editor.send_keys(Keys.CONTROL, "a")
        editor.send_keys(code)

    def reads_a_lesson(self) -> None:
        self.driver.get(f"{self.site}chapters/entropy.html")
        assert self.until(lambda: self.find("mjx-container").size["width"])
        assert self.find("figure img").get_property("naturalWidth")

    def moves_an_explorer(self) -> None:
        before = self.find(".explorer [role=status]").text
        self.find(".explorer :is([role=slider], [type=range])").send_keys(Keys.ARROW_UP * 3)
        self.until(lambda: self.find(".explorer [role=status]").text != before)

    def stops_an_endless_loop(self) -> None:
        self.driver.get(f"{self.site}chapters/entropy_workbook.html")
        self.write(BENCH, ENDLESS)
        self.press(BENCH, "Run")
        self.sees(f"{BENCH} [aria-label=Printed]", "going round")
        self.press(BENCH, "Stop")
        self.sees(BENCH, "Stopped")

    def checks_an_answer(self) -> None:
        self.write(BENCH, ANSWER)
        self.press(BENCH, "Check")
        self.sees(f"{BENCH} .workbench-badge", "✓ Right")

    def reloads(self) -> None:
        self.driver.refresh()
        self.sees(f"{BENCH} .workbench-badge", "✓ Right")
        self.sees(f"{BENCH} .cm-content", ANSWER)

    def downloads(self) -> None:
        self.driver.execute_script(KEEP_FILE)
        self.press(".workbench-transfer", "Download my work")
        assert ANSWER in self.until(lambda: self.driver.execute_script("return window.kept"))


BENCH = "[aria-label='Exercise entropy']"
STEPS = (
    Student.reads_a_lesson,
    Student.moves_an_explorer,
    Student.stops_an_endless_loop,
    Student.checks_an_answer,
    Student.reloads,
    Student.downloads,
)


class QuietHost(SimpleHTTPRequestHandler):
    def log_message(self, *arguments: Any) -> None:
        pass


def main() -> None:
    browsers = {"firefox": firefox, "webkit": webkit}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, default=Path("_build/html"))
    parser.add_argument("--only", choices=browsers)
    options = parser.parse_args()
    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHost, directory=options.site))
    threading.Thread(target=host.serve_forever, daemon=True).start()
    for name in [options.only] if options.only else browsers:
        with tempfile.TemporaryDirectory() as folder, browsers[name](folder) as driver:
            driver.set_window_size(1280, 900)
            student = Student(driver, f"http://127.0.0.1:{host.server_port}/")
            for step in STEPS:
                print(
                    f"{name} {driver.capabilities['browserVersion']}: {step.__name__}", flush=True
                )
                try:
                    step(student)
                except Exception:
                    driver.save_screenshot(options.site.parent / f"{name}.png")
                    raise
    print("Every step passed.")


if __name__ == "__main__":
    main()
