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
