"""How soon the review page of a 300-clause contract is on screen, in Chromium against `aiascg serve`.

python benchmarks/pages.py [--json]
"""

import argparse
import json
import shutil
import statistics
import tempfile
from collections import defaultdict

from playwright.sync_api import sync_playwright
from web import Client, cpu_seconds, long_contract, served

from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted import people

ROUNDS = 3
# A new window keeps Chromium busy with its own toolbar for a second or two, on more CPU than the page takes.
WINDOWS = {"the window at rest": 3_000, "the window still opening": 0}
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
# Each time is taken just after the frame that shows it, and counts from the start of the navigation.
STOPWATCH = """
const painted = (selector) => new Promise((resolve) => {
    const observer = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() / 1000)));
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true });
});
window.times = { on_screen_s: painted(".clause"), complete_s: painted("main[aria-busy=false]") };
"""


def load(page, url, pid):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")

    def cpu():
        metrics = {each["name"]: each["value"] for each in devtools.send("Performance.getMetrics")["metrics"]}
        return cpu_seconds(pid), metrics["ThreadTime"]

    before, found = cpu_seconds(pid), {}
    page.goto(url, wait_until="commit")
    for stage in ("on_screen", "complete"):
        found[f"{stage}_s"] = page.evaluate(f"window.times.{stage}_s")
        server, browser = cpu()
        found |= {f"{stage}_server_cpu_s": server - before, f"{stage}_page_cpu_s": browser}
    assert page.locator(".clause").count() > 300
    return found


def measure(browser, workspace, url, pid):
    """Each load is of a revision that nobody has looked at yet."""
    owner = people.owner(workspace)
    client = Client(url, people.new_token(workspace, owner, "benchmark", 1).token)
    deal = client.wait_for(client.ask("/agreements", {"text": long_contract(300)}))
    loads, revision = defaultdict(list), 1
    for window, pause_ms in [*WINDOWS.items()] * ROUNDS:
        with browser.new_context(viewport={"width": 1360, "height": 900}) as context:
            context.add_init_script(STOPWATCH)
            context.request.get(people.link_to(url, people.new_link(workspace, owner)))
            for visit in ("first visit", "later visit"):
                wording = {"30.2": f"The Buyer shall pay USD {700 + revision} by 8 May 2027."}
                client.connection.close()
                revision = client.ask(f"{deal}/edits", {"base": revision, "wording": wording})["revision"]
                with context.new_page() as page:
                    page.wait_for_timeout(pause_ms)
                    address = url + deal.replace("agreements", "contracts") + "/review"
                    loads[f"{visit}, {window}"].append(load(page, address, pid))
    client.connection.close()
    return {
        name: {figure: round(statistics.median(each[figure] for each in times), 3) for figure in times[0]}
        for name, times in loads.items()
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Workspace(folder) as workspace,
        served(folder) as (url, pid),
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET) as browser,
    ):
        found = measure(browser, workspace, url, pid)
    if options.json:
        print(json.dumps(found, indent=2))
    for name, row in () if options.json else found.items():
        print(f"{name:38}", "  ".join(f"{key} {value}" for key, value in row.items()))


if __name__ == "__main__":
    main()
