"""Each explorer in Chromium, by mouse and keyboard, on a page of its own."""

import re

import pytest
from playwright.sync_api import expect

from tests.site.explorers.tools import button, drag_to_right_end, figures, numbers, press, readout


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


def test_shuffled_folds_are_the_lessons(show):
    page = show("folds")
    page.get_by_label("Shuffled").click()
    for error in ["0.2656", "0.2998", "0.0098"]:
        assert figures(page)[1] == error
        press(page, "Degree", "ArrowRight")
    for fold in page.locator(".explorer-folds button").all():
        fold.press("Enter")
        assert "extrapolate" not in readout(page)


def test_a_thousand_free_lines_come_within_their_stated_margin_of_the_exact_variance(show):
    page = show("bias-variance")
    page.get_by_label("ax + b").click()
    button(page, "Draw 1,000").click()
    assert "exact: 1.68" in readout(page)
    margin = float(re.search(r"about (\S+) either way", readout(page))[1])
    assert abs(numbers(page)[1] - 1.68) < margin < 0.25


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


def test_melons(show):
    page = show("melons")
    assert figures(page) == ["0.00", "0.33", "0.69"]
    assert "picks “ripe if hollow”" in readout(page)
    drag_to_right_end(page, page.locator(".draggable"))
    assert numbers(page) == pytest.approx([0.25, 0.25, 0.05], abs=0.03)
    assert "“ripe if flat or hollow”. That is the best" in readout(page)
    first = page.locator("svg").first.inner_html()
    button(page, "New melons").press("Enter")
    assert page.locator("svg").first.inner_html() != first


def test_shatter(show):
    page = show("shatter")
    assert figures(page) == ["14 of 16", "2", "No"]
    expect(page.get_by_role("img", name="Yes for A, C: no line fits")).to_be_visible()
    for key in ["ArrowRight", "ArrowUp"] * 2:
        button(page, "Point A").press(key)
    assert figures(page)[0] == "12 of 16" and "in a row" in readout(page)
    button(page, "Point A").press("ArrowUp")
    expect(page.get_by_role("img", name="Yes for A: no line fits")).to_be_visible()
    assert "in the triangle" in readout(page)
    page.get_by_label("Three").click()
    assert figures(page) == ["8 of 8", "0", "Yes"]
    expect(button(page, "Point D")).to_be_hidden()
    # A takes the peg of the absent D, but not that of C.
    for key in ["ArrowUp", "ArrowRight", "ArrowRight", *["ArrowLeft"] * 3]:
        button(page, "Point A").press(key)
    page.get_by_label("Four").click()
    expect(button(page, "Point A, 2 across and 6 up")).to_be_visible()
    expect(button(page, "Point D, 2 across and 2 up")).to_be_visible()
    drag_to_right_end(page, button(page, "Point B"))
    expect(button(page, "Point B, 7 across and 2 up")).to_be_visible()


def test_factory(show):
    page = show("factory")
    cells = page.locator("td b")
    assert cells.all_inner_texts() == ["931", "49", "5", "15"]
    assert figures(page) == ["0.234", "0.946", "0.980"]
    drag_to_right_end(page, page.locator(".draggable"))
    assert cells.all_inner_texts() == ["475", "25", "125", "375"]
    for rate in ["Detection", "False alarm"]:
        press(page, rate, "Home")
    assert figures(page) == ["none", "0.500", "0.500"]


def test_diary(show):
    page = show("diary")
    assert figures(page) == ["7 of 10", "4", "0 of 36"]
    assert page.locator(".node small").all_inner_texts() == ["3 of 4", "1 of 2", "2 of 3", "1 of 1"]
    assert "the same function" in readout(page)
    page.get_by_label("First ask").select_option("Weather")
    assert figures(page) == ["8 of 10", "3", "0 of 36"]
    page.get_by_label("If Rainy").select_option("Wind")
    maps = []
    for question in ["Humidity", "Temperature"]:
        page.get_by_label("If Sunny").select_option(question)
        assert figures(page)[0] == "10 of 10"
        maps.append(page.get_by_role("table").inner_text())
    assert maps[0] != maps[1] and [each.count("✓") for each in maps] == [10, 10]


def test_turn(show):
    page = show("turn")
    assert figures(page)[:2] == ["17", "9"]
    page.get_by_role("slider").fill("45")
    assert figures(page) == ["3", "2", "1"]


def test_ballot(show):
    page = show("ballot")
    assert len(set(figures(page))) == 1
    press(page, "Trees", "End")
    _, mean_tree, vote = numbers(page)
    assert vote < mean_tree - 2
    voted = page.locator("svg").first.inner_html()
    page.get_by_label("Newest tree").click()
    assert page.locator("svg").first.inner_html() != voted


def test_coverage(show):
    page = show("coverage")
    held, simple, _ = figures(page)
    assert simple == "41.3%" and "from 1.000 to 1.000" in readout(page)
    page.get_by_label("Wilson", exact=True).click()
    assert "from 0.932 to 1.000" in readout(page)
    assert int(figures(page)[0].split()[0]) > int(held.split()[0]) + 10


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
