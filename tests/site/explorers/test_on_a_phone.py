"""Every explorer on a small touch screen."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.site.conftest import AXE
from tests.site.explorers.tools import button, centre, figures, readout, swipe
from web.extension.explorers import TITLES

WIDTH, HEIGHT, SITE_HEADER = 390, 700, 56
PHONE = {"viewport": {"width": WIDTH, "height": HEIGHT}, "has_touch": True, "is_mobile": True}
CONTROLS = "button:enabled, input, select, .draggable, .explorer-pegs"
# From the top of the controls to the foot of the headline figures, with every panel between.
SIZE_AND_READOUT = """() => {
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  const height = box(".explorer-readout dl").bottom - box(".explorer-controls").top;
  const { innerText } = document.querySelector(".explorer-readout");
  return [document.documentElement.scrollWidth, height, innerText];
}"""
# Only the styles know of the theme, so one round of taps serves both, and the second theme
# needs only the rules that look at colour.
VIOLATIONS = """async () => {
  const results = [];
  const colour = { runOnly: ["color-contrast", "link-in-text-block"] };
  for (const [theme, rules] of [["dark", colour], ["light", {}]]) {
    document.documentElement.dataset.theme = theme;
    results.push(...(await axe.run({ ...rules, resultTypes: ["violations"] })).violations);
  }
  return results;
}"""


def assert_on_one_screen(page):
    """Returns the readout too, which saves a call to the browser."""
    width, height, text = page.evaluate(SIZE_AND_READOUT)
    assert width == WIDTH and height <= HEIGHT - SITE_HEADER
    return text


def assert_accessible(page):
    page.add_script_tag(url=AXE.as_uri())
    assert page.evaluate(VIOLATIONS) == []


def try_out(control, kind):
    """Use a control in each way that might make the explorer larger."""
    if kind == "select-one":
        yield control.select_option(index=1 if control.input_value() == "Nothing" else 0)
        return
    if kind == "range":
        yield control.press("End")
        yield control.tap()
    yield control.tap(position={"x": 15, "y": 15})


@pytest.mark.parametrize("name", TITLES)
def test_every_control_shares_a_screen_with_its_effect(show, name):
    page = show(name, **PHONE)
    assert assert_on_one_screen(page) == readout(page)
    controls = page.locator(CONTROLS).filter(visible=True)
    readouts, i = {readout(page)}, 0
    while i < len(kinds := controls.evaluate_all("(all) => all.map((each) => each.type)")):
        for _ in try_out(controls.nth(i), kinds[i]):
            readouts.add(assert_on_one_screen(page))
        i += 1
    assert len(readouts) > 2
    assert not any(word in text for text in readouts for word in ["NaN", "undefined", "Infinity"])
    assert_accessible(page)


@pytest.mark.parametrize("control", [".draggable", "[type=range]"])
@pytest.mark.parametrize(("across", "down", "groups"), [(220, 0, "90"), (-5, -100, "10")])
def test_a_finger_drags_sideways_but_scrolls_upright(show, control, across, down, groups):
    page = show("groups", **PHONE)
    x, y = centre(page.locator(control))
    scrolled = page.evaluate("scrollY")
    swipe(page, x - 35, y, across, down)
    page.wait_for_function(f"scrollY {'>' if down else '==='} {scrolled}")
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", groups)


def test_a_tap_moves_a_slider(show):
    page = show("groups", **PHONE)
    page.get_by_role("slider").tap(position={"x": 5, "y": 15})
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "1")


def test_a_finger_drags_a_point_upright_or_taps_a_peg_for_it(show):
    page = show("shatter", **PHONE)
    swipe(page, *centre(button(page, "Point B")), 0, -56)
    expect(button(page, "Point B, 6 across and 4 up")).to_be_visible()
    page.touchscreen.tap(*centre(page.locator(".explorer-pegs")))
    expect(button(page, "Point B, 4 across and 4 up")).to_be_visible()


def test_a_double_tap_makes_one_split_but_draws_two_samples(show):
    page = show("build-tree", **PHONE)
    button(page, "Weather?").dblclick()
    assert figures(page)[2] == "4"
    page = show("bias-variance", **PHONE)
    page.get_by_role("button", name="Draw 1", exact=True).dblclick()
    assert "3 samples" in readout(page)


def test_the_largest_tree_scrolls_in_its_own_box(show):
    page = show("grid", **PHONE)
    for row, column in itertools.product(range(4), repeat=2):
        if (row + column) % 2 != (column >= 2):
            button(page, f"Row {row}, column {column}").tap()
    assert figures(page)[1] == "31"
    assert page.locator(".explorer-tree").evaluate("(t) => t.scrollWidth <= t.clientWidth")
    assert_on_one_screen(page)
    assert_accessible(page)


def test_the_leaf_to_split_stays_in_view_as_a_poor_tree_grows(show):
    page = show("build-tree", **PHONE)
    page.locator(".explorer-controls").evaluate("(controls) => controls.scrollIntoView()")
    offers = page.locator(".explorer-offers button")
    while offers.count():
        expect(page.locator(".node[aria-pressed=true]")).to_be_in_viewport(ratio=0.9)
        offers.last.press("Enter")
        assert_on_one_screen(page)
    assert int(figures(page)[2]) > 12
