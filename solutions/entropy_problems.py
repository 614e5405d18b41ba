"""Problems on entropy and information gain, to work by hand."""

import math

from numpy.random import Generator

from autograder.author import Chapter, Choice, Problem, table

from ._sheet_tools import listed, pick, whole
from ._sheet_tools_trees import (
    LOGARITHMS,
    STORIES,
    bits,
    bits_left,
    bits_left_sum,
    bits_sum,
    gain,
    number_dropping_hints,
    shares_of,
    shuffled,
    tfrac,
)

chapter = Chapter(
    "entropy_problems",
    title="Entropy and information gain",
    number=8,
    lesson="chapters/entropy.html",
    optional=True,
    intro="""
    Measure a label's uncertainty, price a code, and score some questions, all with pencil and
    calculator. Keep at least three decimals as you go. The data is made up.
    """,
)
IN_NATS = "You used natural logarithms. Bits need logarithms to base 2."
IN_DIGITS = "You used logarithms to base 10, as a calculator's log key does. Bits need base 2."
NO_MINUS = "The minus sign is missing. The logarithm of a share is negative, and surprise is not."


def _wrong_logarithms(value: float) -> dict[str, float]:
    return {IN_NATS: value * math.log(2), IN_DIGITS: value * math.log10(2), NO_MINUS: -value}


@chapter.problem(points=2, section="Entropy", redraw=True)
def entropy_of_a_bird_count(rng: Generator) -> Problem:
    """Surprise at the bird table."""
    birds = shuffled(rng, ["robin", "sparrow", "wren"])
    total = pick(rng, [10, 12, 16, 20])
    counts = shares_of(rng, total, 3)
    surprises = [math.log2(total / count) for count in counts]
    entropy = bits(counts)
    terms = [rf"{tfrac(c, total)} \times {s:.4f}" for c, s in zip(counts, surprises, strict=True)]
    weighted = "That is this bird's term in the entropy. Its surprise is not weighted by its share."
    plain = "You took a plain average of the surprises. Weight each by how often it happens."
    return Problem(
        f"""
        You count {total} visits to a bird table, and then pick one of the visits at random.

        {table(["Bird", "Visits"], zip(map(str.capitalize, birds), counts, strict=True))}

        Find the `surprise` of learning that the bird was a {birds[0]}, and the `entropy` of the
        kind of bird. Give both in bits. {LOGARITHMS}
        """,
        answer={
            "surprise": number_dropping_hints(
                surprises[0],
                0.02,
                _wrong_logarithms(surprises[0]) | {weighted: surprises[0] * counts[0] / total},
            ),
            "entropy": number_dropping_hints(
                entropy, 0.01, _wrong_logarithms(entropy) | {plain: math.fsum(surprises) / 3}
            ),
        },
        solution=rf"""
        A {birds[0]} has probability ${tfrac(counts[0], total)}$. Turn that upside down and take the
        logarithm: its surprise is $\log_2 {tfrac(total, counts[0])} = {surprises[0]:.4f}$ bits.
        In the same way a {birds[1]} has a surprise of {surprises[1]:.4f}, and a {birds[2]}
        {surprises[2]:.4f}.

        Entropy is the surprise that you expect, so each bird counts as often as it comes:

        $H = {" + ".join(terms)} = {entropy:.4f}$ bits.

        As a check, three classes can never have more than $\log_2 3 = 1.585$ bits.
        """,
    )


@chapter.problem(points=2, section="Entropy as code length", redraw=True)
def digits_above_the_floor(rng: Generator) -> Problem:
    """How good is this code?"""
    counts = sorted(shares_of(rng, 20, 4), reverse=True)
    states = shuffled(rng, ["Idle", "Rising", "Falling", "Loading"])
    words = ["0", "10", "110", "111"]
    shares = [count / 20 for count in counts]
    length = sum(count * len(word) for count, word in zip(counts, words, strict=True)) / 20
    entropy = bits(counts)
    rows = zip(states, shares, [f"`{word}`" for word in words], strict=True)
    terms = [rf"{p:g} \times {len(word)}" for p, word in zip(shares, words, strict=True)]
    surprises = " ".join(rf"- {p:g} \log_2 {p:g}" for p in shares)
    plain = "You took a plain average of the four lengths. Common words are sent more often."
    equal = "That would be the floor if the four states were equally likely. Use their shares."
    return Problem(
        f"""
        A crane sends reports of its state down a wire, in this prefix code. Treat the reports as
        independent draws.

        {table(["State", "Probability", "Code word"], rows)}

        What is the average `length` of a report, in digits? A cleverer code could give one word
        to a long block of reports. What is the `floor`, in digits per report, that such codes can
        approach but never go below? {LOGARITHMS}
        """,
        answer={
            "length": number_dropping_hints(length, 0.01, {plain: 2.25}),
            "floor": number_dropping_hints(entropy, 0.01, _wrong_logarithms(entropy) | {equal: 2}),
        },
        solution=rf"""
        Each word counts as often as it is sent, so the average length is

        $L = {" + ".join(terms)} = {length:.2f}$.

        By the source coding theorem, the floor is the entropy. It is the same kind of average,
        with each state's surprise in place of the length of its word:

        $H = {surprises} = {entropy:.4f}$.

        So no code can save more than {length - entropy:.4f} digits a report. This one would be
        perfect only if each word were exactly as long as its state is surprising.
        """,
    )


@chapter.problem(points=3, section="Information gain", redraw=True)
def gain_of_a_split(rng: Generator) -> Problem | None:
    """The gain of a split."""
    story = pick(rng, STORIES)
    feature = next(iter(story.features))
    rows = [story.row(rng) for _ in range(10)]
    split, counts = story.split(rows, feature), story.counts(rows)
    branches = list(split.values())
    if len(split) < 3 or bits_left(branches) < 0.1 or gain(branches) < 0.08:
        return None
    before, after = bits(counts), bits_left(branches)
    total = math.fsum(map(bits, branches))
    plain = "You took a plain average of the branches. Weight each by its share of the rows."
    added = "You added the branches' entropies. Weight each by its share of the rows first."
    left = "That is the uncertainty that is left. The gain is the part that was removed."
    backwards = "You subtracted the wrong way round. A gain is never negative."
    lines = [f"- {v} has {b[0]} Yes and {b[1]} No: $H = {bits_sum(b)}$." for v, b in split.items()]
    working = "\n".join(lines)
    return Problem(
        rf"""
        {story.opening} The label $Y$ is {story.label}, and the feature $X$ is {feature}.

        {story.shown(rows, [feature])}

        Find the entropy $H(Y)$ `before` we ask about {feature}, the conditional entropy
        $H(Y \mid X)$ `after` we ask, and the information `gain`. Give all three in bits.
        {LOGARITHMS}
        """,
        answer={
            "before": number_dropping_hints(before, 0.005, _wrong_logarithms(before)),
            "after": number_dropping_hints(
                after, 0.005, _wrong_logarithms(after) | {plain: total / 3, added: total}
            ),
            "gain": number_dropping_hints(
                before - after,
                0.005,
                {
                    left: after,
                    plain: before - total / 3,
                    backwards: after - before,
                    IN_NATS: (before - after) * math.log(2),
                },
            ),
        },
        solution=rf"""
        The whole table has {counts[0]} Yes and {counts[1]} No, so $H(Y) = {bits_sum(counts)}$.

        Now sort the rows by {feature}, and treat each branch as a little table of its own.

        {working}

        A random row is likelier to land in a large branch, so weight each by its rows:

        $H(Y \mid X) = {bits_left_sum(branches)}$.

        The gain is the uncertainty that has gone:
        $\mathrm{{IG}}(X) = {before:.4f} - {after:.4f} \approx {before - after:.3f}$ bits.
        """,
    )


@chapter.problem(points=3, section="Gain ratio", redraw=True)
def best_by_gain_ratio(rng: Generator) -> Problem | None:
    """Gain for each bit spent."""
    names = ["Region", "Device", "Tariff"]
    sizes, gains = [], []
    for count in shuffled(rng, [2, 3, 4]):
        # Branches hold pairs of customers, which keeps the shares kind.
        pairs = sorted(shares_of(rng, 8, count), reverse=True)
        labels = iter(shuffled(rng, [0, 1] * 8))
        left = [sum(next(labels) for _ in range(2 * size)) for size in pairs]
        sizes.append([2 * size for size in pairs])
        gains.append(round(gain([[k, 2 * n - k] for k, n in zip(left, pairs, strict=True)]), 2))
    costs = [bits(branches) for branches in sizes]
    ratios = [g / cost for g, cost in zip(gains, costs, strict=True)]
    _, second, best = sorted(range(3), key=lambda i: round(ratios[i], 9))
    if min(gains) < 0.05 or len(set(gains)) < 3 or ratios[best] - ratios[second] < 0.01:
        return None
    greediest, asked = gains.index(max(gains)), whole(rng, 0, 2)
    # Neither the highest gain nor the fewest branches should be a safe guess.
    if (greediest == best and whole(rng, 0, 2)) or (len(sizes[best]) == 2 and whole(rng, 0, 1)):
        return None
    rows = [[names[i], listed(sizes[i]), f"{gains[i]:.2f}"] for i in range(3)]
    working = "\n".join(
        f"- {names[i]}: $H(X) = {bits_sum(sizes[i])}$, so the ratio is "
        f"${gains[i]:.2f} / {costs[i]:.4f} = {ratios[i]:.4f}$."
        for i in range(3)
    )
    by_gain = "That feature has the highest gain. Now divide each gain by its split information."
    equal = "You charged for equal branches. Split information depends on the branches' sizes."
    by_count = "You divided by the number of branches. Divide by the entropy of their sizes."
    moral = (
        "It also has the highest gain, and its lead survives the charge."
        if greediest == best
        else f"{names[greediest]} gains more, but pays for it by chopping the rows more finely."
    )
    return Problem(
        f"""
        A phone company has 16 customers in a table, and half of them have left. It scores three
        features as questions for predicting who leaves.

        {table(["Feature", "Rows in each branch", "Gain, in bits"], rows)}

        Using these gains, find the gain `ratio` of {names[asked]}. Which feature is the `winner`
        by gain ratio? {LOGARITHMS}
        """,
        answer={
            "ratio": number_dropping_hints(
                ratios[asked],
                0.003,
                {
                    equal: gains[asked] / math.log2(len(sizes[asked])),
                    by_count: gains[asked] / len(sizes[asked]),
                    IN_NATS: ratios[asked] / math.log(2),
                },
            ),
            "winner": Choice(
                names, names[best], {} if greediest == best else {names[greediest]: by_gain}
            ),
        },
        solution=f"""
        The gain ratio divides a gain by the split information $H(X)$. That is the entropy of the
        *sizes* of the branches, so the labels play no part in it.

        {working}

        {names[best]} has the highest ratio. {moral}
        """,
    )


chapter.written(
    "why_gain_loves_ticket_numbers",
    points=3,
    title="The perfect question",
    section="A question that cheats",
    prompt="""
    A help desk has 64 tickets, each with its own number. Half were urgent. A colleague finds that
    no feature has a higher information gain than the ticket's number, and wants it at the root of
    a tree. In a few sentences, say what its gain is and why, and what the tree would do with
    tomorrow's tickets. Then work out its gain ratio, and say whether the ratio is sure to keep
    it out of the tree.
    """,
    rubric={
        "Says that the gain is the whole 1 bit, because a branch with one row is always pure": 1,
        "Says that a new ticket has a number with no branch, so the question predicts nothing": 1,
        "Finds a ratio of 1/6, and says that it still wins if the other ratios are lower": 1,
    },
    answer=r"""
    The label starts with 1 bit. Each number has a branch with one ticket, which is pure whatever
    its label, so nothing is left and the gain is the whole bit. But tomorrow's tickets have new
    numbers, with no branch, so the tree can only fall back on one fixed guess. It has memorized
    the table. The split information is $\log_2 64 = 6$ bits, so the gain ratio is $1/6$. That is a
    heavy charge, yet the number still wins if every honest feature has a ratio below $1/6$. The
    safe course is to leave it out of the features.
    """,
)
