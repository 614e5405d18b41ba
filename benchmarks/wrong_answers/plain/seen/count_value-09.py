def count_value(items, target):
    text = str(items)
    return text.count(str(target))

# cause: It counts substrings of the list's text, so 1 also matches inside 12 or -1.
# lines: 2, 3
