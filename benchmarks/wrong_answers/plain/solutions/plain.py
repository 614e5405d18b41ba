from autograder.author import Chapter

chapter = Chapter("plain", title="Plain Python lists")


def distinct(rng, n, low=1, high=40):
    return (rng.permutation(high - low)[:n] + low).tolist()


def people_aged(rng, ages):
    return [("abcdefghijkl"[i], age) for i, age in zip(rng.permutation(12), ages)]


@chapter.exercise(points=3, example=([2, 5, 9], 6))
def insertion_point(items, x):
    """Return the position at which x should be inserted to keep the list sorted.

    `items` is a list of integers in ascending order, perhaps empty or with repeats. If `x` is
    already there, return the position of its first occurrence.
    """
    for i, item in enumerate(items):
        if item >= x:
            return i
    return len(items)


@insertion_point.cases("x falls between two items")
def between(rng):
    yield [1, 3], 2
    yield [1, 1, 3], 2
    for n in (2, 3, 5, 8, 10):
        items = sorted(2 * v for v in distinct(rng, n, -10, 20))
        yield items, items[rng.integers(n - 1)] + 1


@insertion_point.cases("x is already in the list")
def present(rng):
    yield [1, 2, 2, 3], 2
    for n in (1, 3, 5, 9):
        items = sorted(rng.integers(0, 7, n).tolist())
        yield items, items[rng.integers(n)]


@insertion_point.cases("x belongs at either end, or the list is empty")
def ends(rng):
    yield [], 4
    for n in (1, 3, 6):
        items = sorted(distinct(rng, n))
        yield items, items[0] - 2
        yield items, items[-1] + 2


@chapter.exercise(points=3, example=([3, 1, 3, 2, 1],))
def remove_duplicates(items):
    """Return a list with the first occurrence of each value, in the original order.

    `items` is a list of integers, perhaps empty.
    """
    result = []
    for item in items:
        if item not in result:
            result.append(item)
    return result


@remove_duplicates.cases("no value is repeated")
def no_repeats(rng):
    for n in (0, 1, 2, 4, 7):
        yield (distinct(rng, n),)


@remove_duplicates.cases("repeats stand next to each other")
def runs(rng):
    yield ([1, 1],)
    for n in (1, 2, 3, 4):
        yield ([v for v in distinct(rng, n) for _ in range(rng.integers(2, 5))],)


@remove_duplicates.cases("repeats are scattered")
def scattered(rng):
    yield ([2, 1, 2],)
    for n in (6, 8, 10, 14):
        yield (rng.integers(-1, 4, n).tolist(),)


@chapter.exercise(points=3, example=([("a", 30), ("b", 20), ("c", 25)],))
def sort_by_age(people):
    """Return a list of the (name, age) pairs, from youngest to oldest.

    `people` is a list of pairs, perhaps empty. Ages are integers from 0 to 110. People of the
    same age keep their original order. Do not use `sorted` or `list.sort`.
    """
    result = []
    for person in people:
        i = len(result)
        while i > 0 and result[i - 1][1] > person[1]:
            i -= 1
        result.insert(i, person)
    return result


@sort_by_age.cases("there are at most two people")
def few(rng):
    yield ([("a", 30), ("b", 20)],)
    for n in (0, 1, 2, 2):
        yield (people_aged(rng, distinct(rng, n)),)


@sort_by_age.cases("all the ages differ")
def different(rng):
    yield ([("a", 30), ("b", 20), ("c", 10)],)
    yield (people_aged(rng, [104, 0, 9, 35]),)
    for n in (3, 4, 6, 9):
        yield (people_aged(rng, distinct(rng, n, 0, 111)),)


@sort_by_age.cases("some people share an age")
def ties(rng):
    yield ([("b", 20), ("a", 20), ("c", 10)],)
    for n in (4, 6, 9):
        yield (people_aged(rng, rng.integers(18, 21, n).tolist()),)


@chapter.exercise(points=3, example=([4, 9, 1, 7], 2))
def top_k(values, k):
    """Return a list of the k largest values, largest first.

    `values` is a list of integers, and repeats count separately. `k` is 0 or more. If there are
    fewer than `k` values, return all of them, largest first.
    """
    return sorted(values, reverse=True)[:k]


@top_k.cases("the values are positive and all differ")
def simple(rng):
    yield [1, 3, 2], 2
    for n in (2, 4, 6, 9):
        yield distinct(rng, n), int(rng.integers(1, n))


@top_k.cases("values are repeated or negative")
def awkward(rng):
    yield [5, 1, 5], 2
    yield [-3, -1, -2], 2
    for n in (5, 7, 10):
        yield rng.integers(-4, 3, n).tolist(), n - 2


@top_k.cases("k is 0, or at least the length of the list")
def extremes(rng):
    yield [], 1
    for n, k in ((2, 0), (3, 3), (2, 3), (4, 7)):
        yield distinct(rng, n), k


@chapter.exercise(points=3, example=([2, 5, 2, 7], 2))
def count_value(items, target):
    """Return how many items of the list equal the target.

    `items` is a list of integers, perhaps empty. Return 0 if the target is not there.
    """
    return sum(1 for item in items if item == target)


@count_value.cases("the target is absent")
def absent(rng):
    for n in (0, 1, 3, 8):
        yield distinct(rng, n + 1, 2, 20)[1:], 1


@count_value.cases("the target occurs once")
def once(rng):
    for n in (1, 3, 6):
        items = distinct(rng, n)
        yield items, items[0]
        yield items, items[-1]


@count_value.cases("the target occurs several times")
def several(rng):
    yield [2, 2], 2
    yield [0, 1, 0], 0
    for n in (3, 5, 8, 12):
        target = int(rng.integers(-2, 4))
        yield rng.permutation(rng.integers(-2, 4, n).tolist() + [target] * 2).tolist(), target
