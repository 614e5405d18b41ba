"""What a reader does with an explorer."""


def figures(page):
    return page.get_by_role("status").locator("dd").all_inner_texts()


def numbers(page):
    return [float(text.removesuffix("%")) for text in figures(page)]


def readout(page):
    return page.get_by_role("status").inner_text()


def button(page, name):
    return page.get_by_role("button", name=name)


def press(page, slider, *keys):
    for key in keys:
        page.get_by_role("slider", name=slider).press(key)


def drag_to_right_end(page, target):
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] + 40, box["y"] + box["height"] / 2, steps=3)
    page.mouse.up()


def swipe(page, x, y, across, down):
    screen = page.context.new_cdp_session(page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 5]):
        finger = {"x": x + across * step / 5, "y": y + down * step / 5}
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    page.wait_for_timeout(100)  # A finger that lifts on the move flings, and a tap only stops that.
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def centre(target):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
