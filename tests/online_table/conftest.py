import os
import shutil
from contextlib import ExitStack

import pytest
from hosting import CODE, NETWORK_NAME, Server
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 60_000
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 300}}  # What the browser's bars leave.
SCREENS = {False: DESKTOP, True: PHONE, "sideways": SIDEWAYS}
HURRY = (
    "{ const wait = setTimeout; setTimeout = (then, ms, ...all) => wait(then, ms / 20, ...all) }"
)
# Each window would load two pages for its address bar. This list replaces Playwright's own, so it
# repeats those of its entries that keep the browser off the network, and a new page from lagging.
UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,HttpsUpgrades,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch"
)


@pytest.fixture
def server(tmp_path):
    """A server that has yet to start, so that rooms can be staged first."""
    with ExitStack() as stack:
        server = Server(tmp_path, stack)
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)("no Chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        flags = (
            f"--disable-features={UNWANTED}",
            f"--host-resolver-rules=MAP {NETWORK_NAME} 127.0.0.1",
        )
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def visit(browser, server):
    """Opens a room in a new browser, or in a new tab `beside` a page, as a player or a stranger.

    A page that is given as `again` is used as it is, which is quicker than a new one.

    The page's timers stand still if it is `frozen`, until the test runs its clock. Otherwise its
    pauses are cut short.
    """
    errors, contexts = [], []

    def new_page(phone=False, beside=None, frozen=False):
        context = beside.context if beside else browser.new_context(**SCREENS[phone])
        contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(error))
        if frozen:
            page.clock.install(time=0)
            page.clock.pause_at(3600)
        else:
            page.add_init_script(HURRY)
        return page

    def visit(name=None, code=CODE, *, via=server, again=None, **kind):
        page = again or new_page(**kind)
        if name:
            page.add_init_script(f"sessionStorage['seat {code}'] ??= '{name}'")
        page.goto(f"{via.url}/?room={code}" if code else via.url)
        if code:
            expect(page.locator("#room")).to_have_attribute("aria-busy", "false")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []
