def remove_duplicates(items):
    clean = []
    for item in items:
        if item in clean:
            print("duplicate", item)
        else:
            clean.append(item)
    return items

# cause: It returns the original list instead of the one it built.
# lines: 8
