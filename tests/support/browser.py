"""People at real browsers. Every page that they see is held to the same rules."""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from aiascg.workspace import keystore
from tests.support.workspaces import PASSPHRASE

ROOT = Path(__file__).parents[2]
AXE = ROOT / "node_modules/axe-core/axe.min.js"
SCREENSHOTS = os.environ.get("AIASCG_SCREENSHOTS")  # read now, for each test clears the environment
PATIENCE_MS = 40_000
PHONE, DESK = {"width": 360, "height": 740}, {"width": 1360, "height": 900}
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_SERIOUS = """async () => {
    const front = document.querySelector("dialog:last-of-type") ?? document;
    const { violations } = await axe.run(front, { resultTypes: ["violations"] });
    return violations.filter((each) => ["serious", "critical"].includes(each.impact))
        .map((each) => [each.id, each.nodes[0].html, each.nodes[0].failureSummary]);
}"""
_OVERFLOW = """() => Math.max(...[document.documentElement, ...document.querySelectorAll("dialog")]
    .map((each) => each.scrollWidth - each.clientWidth))"""


def find_chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE_MS)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET) as it,
    ):
        yield it


class Visitor:
    """A browser profile of its own. `faults` gathers script errors, breaches of the CSP and requests to other sites."""

    def __init__(self, browser, url, lang="en", cookies=None):
        self.url, self.lang, self.faults, self.sent = url, lang, [], []
        locale, zone = {"en": ("en-GB", "Europe/London"), "zh": ("zh-CN", "Asia/Shanghai")}[lang]
        self.context = browser.new_context(locale=locale, timezone_id=zone, viewport=DESK)
        self.context.add_cookies(
            [{"name": name, "value": value, "url": url} for name, value in (cookies or {}).items()]
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._hear)
        self.page.on("request", self._watch)
        self.page.on("dialog", lambda dialog: (self.faults.append(f"alert: {dialog.message}"), dialog.dismiss()))

    def _hear(self, message):
        if message.type == "error" and not re.search(r"status of 4\d\d", message.text):
            self.faults.append(message.text)

    def _watch(self, request):
        if not request.url.removeprefix("blob:").startswith(self.url):
            self.faults.append(f"a request to {request.url}")
        self.sent.append(request.post_data_buffer or b"")

    def open(self, address, tab=None):
        """`address` is a link, a path, or an agreement's path in the API."""
        address = address.replace("/api/agreements", "/contracts") + (f"/{tab}" if tab else "")
        self.page.goto(address if address.startswith("http") else self.url + address)
        return self.settle()

    def settle(self):
        expect(self.page.locator("main")).to_have_attribute("aria-busy", "false")
        return self

    def tab(self, name):
        self.page.locator(f"[data-tab={name}]").click()
        expect(self.page.locator(f"[data-tab={name}]")).to_have_attribute("aria-current", "page")
        return self.settle()

    @property
    def front(self):
        """The uppermost dialog, or else the page."""
        return self.page.locator("main, dialog").last

    def clause(self, id_):
        return self.page.locator(f'[data-clause="{id_}"]')

    def press(self, name, within=None):
        (within or self.front).get_by_role("button", name=name, exact=True).click()

    def fill(self, label, value):
        self.front.get_by_label(label, exact=True).fill(value)

    def choose(self, label, option):
        self.front.get_by_label(label, exact=True).select_option(label=option)

    def attach(self, label, name, data):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.front.get_by_label(label, exact=True).set_input_files(file)

    def give_key_file(self, key):
        expect(self.page.get_by_label("Key file", exact=True)).to_be_visible()
        file = keystore.encrypt(key.secret, key.address, PASSPHRASE, cost=2**10)
        self.attach("Key file", "key.json", file)
        self.fill("Passphrase", PASSPHRASE)
        return file

    def sign_for(self, party, key=None):
        """The last dialog of anything that is signed. Without a `key`, the browser must have it unlocked."""
        if key:
            self.give_key_file(key)
        self.press(f"Sign for {party}", self.page)
        expect(self.page.locator("dialog")).to_have_count(0)
        return self

    def download(self, control):
        with self.page.expect_download() as started:
            control.click()
        return Path(started.value.path())

    def sees(self, words):
        expect(self.front).to_contain_text(words, use_inner_text=True)

    def is_told(self, words):
        """The toast that ends an action. Closing it keeps it from passing for the next action's."""
        toast = self.page.locator(".toast, dialog [role=alert]").last
        expect(toast).to_be_visible()
        assert words in (told := toast.inner_text()), told
        self.page.evaluate("document.querySelector('.toast')?.remove()")
        return self.settle()

    def inspect(self, name):
        """No serious violation, and nothing wider than a phone. With AIASCG_SCREENSHOTS, pictures go to that folder."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8"))
        expect(self.page.locator("html")).to_have_attribute("lang", {"en": "en", "zh": "zh-Hans"}[self.lang])
        assert self.page.evaluate(_SERIOUS) == [], name
        for size in (PHONE, DESK):
            self.page.set_viewport_size(size)
            if SCREENSHOTS:
                whole = not self.page.locator("dialog").count()
                self.page.screenshot(path=Path(SCREENSHOTS, f"{name}-{self.lang}-{size['width']}.png"), full_page=whole)
            assert self.page.evaluate(_OVERFLOW) <= 0, f"{name} is too wide for {size}"
        assert self.faults == []
