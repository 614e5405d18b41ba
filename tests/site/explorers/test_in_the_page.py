"""Each explorer in Chromium, by mouse, keyboard and touch, on a page of its own."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.site.explorers.tools import button, drag_to_right_end, figures, numbers, press, readout
from web.extension.explorers import ROOT, TITLES

WEB = ROOT / "web"
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
# Only the styles know of the theme, so one round of taps serves both.
IN_BOTH_THEMES = """async () => {{
  const results = [];
  for (const theme of ["dark", "light"]) {{
    document.documentElement.dataset.theme = theme;
    results.push({});
  }}
  return results;
}}"""
WIDTHS = IN_BOTH_THEMES.format("document.documentElement.scrollWidth")
VIOLATIONS = IN_BOTH_THEMES.format("(await axe.run({ resultTypes: ['violations'] })).violations")


def test_groups(show):
    page = show("groups")
    assert figures(page)[0] == "1.59"
    press(page, "Groups", "ArrowRight", "ArrowRight")
    assert figures(page)[0] == "1.39"
    lessons_draw = figures(page)
    button(page, "New sample").click()
    assert figures(page) != lessons_draw
    page.get_by_label("This sample").press("ArrowRight")
    assert "On average" in readout(page)
    valley = numbers(page)[1]
    drag_to_right_end(page, page.locator(".draggable"))
    e_in, e_out, gap = numbers(page)
    assert e_in == 0 and valley < e_out == gap
    assert "memorized" in readout(page)


def test_folds(show):
    page = show("folds")
    errors = page.locator(".explorer-folds b")
    assert errors.all_inner_texts() == ["0.3554", "0.3313", "0.5045", "0.4591"]
    assert "extrapolate" in readout(page)
    button(page, "Fold 2").press("Enter")
    expect(button(page, "Fold 2")).to_be_focused()
    assert "interpolate. Its error is 0.3313" in readout(page)
    button(page, "Fold 4").click()
    press(page, "Folds k", "ArrowLeft")
    expect(button(page, "Fold 3")).to_have_attribute("aria-pressed", "true")
    press(page, "Noise", "End")
    drag_to_right_end(page, page.locator(".draggable"))
    assert figures(page)[1] == ">10,000"
    page.get_by_label("Shuffled").click()
    assert figures(page)[2] == "3"


def test_bias_variance(show):
    page = show("bias-variance")
    assert figures(page)[1] == "0.00"
    for _ in range(4):
        button(page, "Draw 1,000").click()
    assert numbers(page) == pytest.approx([0.27, 0.24, 0.51], abs=0.03)
    page.get_by_label("ax", exact=True).press("ArrowRight")
    assert numbers(page)[:2] == pytest.approx([0.21, 1.68], rel=0.1)
    press(page, "Points n", "End")
    assert numbers(page)[1] < 0.05
    button(page, "Reset").press("Space")
    assert "1 sample of 20 points" in readout(page)


def test_noise(show):
    page = show("noise")
    assert numbers(page) == [0.5, 1.5, 1]
    first = readout(page)
    button(page, "New noise").click()
    assert readout(page) != first
    press(page, "Weights d", "End")
    assert numbers(page) == [0, 2, 2]
    drag_to_right_end(page, page.locator(".draggable"))
    assert numbers(page) == [0.8, 1.2, 0.4]
    press(page, "Noise", "Home")
    assert numbers(page) == [0, 0, 0]


def test_entropy(show):
    page = show("entropy")
    assert numbers(page) == [1.75, 2, 1.75]
    button(page, "Nine in ten").click()
    assert numbers(page) == [0.469, 1, 1]
    press(page, "Sunny", "Home")
    assert figures(page) == ["0.000"] * 3
    press(page, "Rainy", "Home")
    assert "no days" in readout(page)
    for kind in ["Cloudy", "Rainy", "Snowy"]:
        drag_to_right_end(page, page.get_by_role("slider", name=kind))
    assert numbers(page) == [1.585, 1.585, 1.667]


def test_build_tree(show):
    page = show("build-tree")
    expect(button(page, "Weather?")).to_contain_text("gain 0.4000")
    button(page, "Weather?").click()
    assert figures(page) == ["0.6000", "8 of 10", "4"]
    for tied in ["Temperature?", "Humidity?"]:
        expect(button(page, tied)).to_contain_text("gain 0.9183")
    button(page, "0.81 bits").click()
    expect(button(page, "Wind?")).to_contain_text("gain 0.8113")
    button(page, "Wind?").press("Enter")
    # The focus moves on to the first question for the next mixed leaf.
    page.keyboard.press("Enter")
    assert figures(page) == ["0.0000", "10 of 10", "8"]
    assert "the highest gain gives 8" in readout(page)
    button(page, "Undo").click()
    assert figures(page)[2] == "6"
    button(page, "Start again").click()
    assert figures(page) == ["1.0000", "5 of 10", "1"]


def test_grid(show):
    page = show("grid")
    assert figures(page) == ["0.5000", "3", "16 of 16"]
    button(page, "Row 1, column 0").click()
    assert figures(page) == ["0.4922", "9", "16 of 16"]
    press(page, "Depth limit", "Home", "ArrowRight")
    assert figures(page) == ["0.4922", "3", "15 of 16"]
    button(page, "Row 1, column 0: 1, a mistake").press("Space")
    expect(button(page, "Row 1, column 0: 0")).to_be_focused()
    button(page, "XOR").click()
    assert figures(page)[2] == "8 of 16"


def test_tree_size(show):
    page = show("tree-size")
    page.get_by_label("Test", exact=True).click()
    mistakes = round(180 * (1 - numbers(page)[1] / 100))
    expect(page.get_by_text(f"{mistakes} mistakes")).to_be_visible()
    first = figures(page)
    button(page, "New deal").press("Enter")
    assert figures(page) != first
    page.get_by_label("Mean of 50").click()
    small = numbers(page)
    drag_to_right_end(page, page.locator(".draggable"))
    large = numbers(page)
    assert large[0] > small[0] + 10 and large[1] < small[1] - 3
    press(page, "Nodes", "Home")
    assert numbers(page)[:2] == pytest.approx([50, 50], abs=4)


@pytest.mark.parametrize(("across", "down", "groups"), [(140, 0, "90"), (-5, -140, "10")])
def test_a_finger_drags_a_plot_sideways_but_scrolls_the_page_upright(show, across, down, groups):
    page = show("groups", **PHONE)
    plot = page.locator(".draggable")
    plot.scroll_into_view_if_needed()
    box, scrolled = plot.bounding_box(), page.evaluate("scrollY")
    x, y = box["x"] + box["width"] - 140, box["y"] + 150
    screen = page.context.new_cdp_session(page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 5]):
        finger = {"x": x + across * step / 5, "y": y + down * step / 5}
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function(f"scrollY {'>' if down else '==='} {scrolled}")
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", groups)


@pytest.mark.parametrize("name", TITLES)
def test_on_a_phone_every_control_leaves_it_tidy_and_accessible(show, name):
    page = show(name, **PHONE)
    page.add_script_tag(path=WEB / "node_modules" / "axe-core" / "axe.min.js")
    readouts, controls, i = {readout(page)}, page.locator("button, input"), 0
    while i < controls.count():
        controls.nth(i).tap(position={"x": 15, "y": 15})
        readouts.add(readout(page))
        assert page.evaluate(WIDTHS) == [375, 375]
        i += 1
    assert len(readouts) > 2
    assert not any(word in text for text in readouts for word in ["NaN", "undefined", "Infinity"])
    assert page.evaluate(VIOLATIONS) == [[], []]


def test_the_largest_tree_fits_a_phone(show):
    page = show("grid", **PHONE)
    for row, column in itertools.product(range(4), repeat=2):
        if (row + column) % 2 != (column >= 2):
            button(page, f"Row {row}, column {column}").tap()
    assert figures(page)[1] == "31"
    assert page.locator(".explorer-tree").evaluate("(t) => t.scrollWidth <= t.clientWidth")


def test_a_narrower_window_redraws_the_plots(show):
    page = show("noise", viewport={"width": 1280, "height": 720})  # a tab of its own to resize
    page.set_viewport_size({"width": 500, "height": 700})
    page.wait_for_function("document.querySelector('.axis').getBBox().width > 350")


def test_nothing_shows_in_print_or_without_javascript(show):
    expect(show("grid", java_script_enabled=False).locator(".explorer")).to_be_hidden()
    page = show("grid", java_script_enabled=True)  # a tab of its own to print
    expect(page.locator(".explorer")).to_be_visible()
    page.emulate_media(media="print")
    expect(page.locator(".explorer")).to_be_hidden()
