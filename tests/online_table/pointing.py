"""Pressing places on the screen, whatever has come to be there."""

from playwright.sync_api import expect


def button(page, name):
    """Find a button once the page has its last answer, as it ignores a press until then."""
    ready = page.locator("body:not(:has([aria-busy=true]))")
    return ready.get_by_role("button", name=name, exact=True)


def spot_of(locator):
    expect(locator).to_be_enabled()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def press(page, spot, count=1):
    """A tap, or else a click, which as `count` 2 is the second half of a double click."""
    if page.evaluate("navigator.maxTouchPoints"):
        page.touchscreen.tap(*spot)
    else:
        page.mouse.move(*spot)
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)


def answered(page):
    """Wait until the server has answered all that was pressed, and see that it took it."""
    expect(page.locator("#room")).to_have_attribute("aria-busy", "false")
    assert page.locator("#notice").text_content() == ""


def settled(page):
    """Wait until no button is held back for being new, so that only the layout protects."""
    expect(page.locator("[aria-disabled]")).to_have_count(0)
