"""Problems on counting hypotheses and on greedy search, to work by hand."""

import math

from numpy.random import Generator

from autograder.author import Chapter, Problem, table

from ._sheet_tools import listed, pick, whole
from ._sheet_tools_trees import (
    LOGARITHMS,
    STORIES,
    bits_left,
    bits_left_sum,
    counted,
    gain,
    number_dropping_hints,
    shuffled,
)

chapter = Chapter(
    "inductive_bias_problems",
    title="Inductive bias",
    number=11,
    lesson="chapters/inductive_bias.html",
    optional=True,
    intro="""
    Count the functions that fit, put a price on a node, and watch greed go wrong, all with pencil
    and calculator. Keep at least three decimals as you go. The data is made up.
    """,
)
BASE_TWO = "You used logarithms to base 2. The Occam bound uses natural logarithms."
BASE_TEN = "You used logarithms to base 10. The Occam bound uses the ln key."
NO_DELTA = "You left out the term for the confidence. It has to be paid for too."
NO_LABELS = "You counted only the questions as letters. A node can also be one of the two labels."
WORDS = (
    "Recall that there are at most $(d + 2)^s$ trees of up to $s$ nodes on $d$ features. "
    r"For a perfect fit, the bound is $(\ln |\mathcal{H}| + \ln (1/\delta)) / n$, "
    r"with confidence $1 - \delta$."
)


@chapter.problem(points=2, section="The data cannot decide", redraw=True)
def functions_that_fit_the_table(rng: Generator) -> Problem:
    """Let the functions vote."""
    story = pick(rng, STORIES)
    features = list(story.features)[:3]
    new, *inputs = shuffled(rng, story.inputs(features))
    seen = [
        x | {story.label: ("Yes", "No")[i % 2]} for i, x in enumerate(inputs[: whole(rng, 4, 7)])
    ]
    rows = shuffled(rng, seen + shuffled(rng, seen)[: whole(rng, 1, 2)])
    free = 12 - len(seen)
    repeats = "You counted a repeated row twice. It fixes the label of only one input."
    unseen = "That is the number of unseen inputs. Each of them can be labelled in two ways."
    every = "That is every function. Keep only those that agree with the table."
    agreed = "The table does not force this label. A function can fit it and still say No here."
    values = listed(f"{name} ({', '.join(story.features[name])})" for name in features)
    return Problem(
        f"""
        {story.opening} The features and their values are {values}.

        {story.shown(rows, features)}

        Think of all the functions that give Yes or No to every possible input. How many are
        `consistent` with this table? Each of those now votes on the input
        ({", ".join(new.values())}). How many `votes` does Yes get?
        """,
        answer={
            "consistent": number_dropping_hints(
                2**free, None, {repeats: 2 ** (12 - len(rows)), unseen: free, every: 2**12}
            ),
            "votes": number_dropping_hints(2 ** (free - 1), None, {agreed: 2**free}),
        },
        solution=rf"""
        There are $3 \times 2 \times 2 = 12$ possible inputs. The table has {len(rows)} rows, but
        only {len(seen)} different inputs, and it fixes the labels of those. Each of the other
        {free} can be labelled either way, so $2^{free} = {2**free}$ functions are consistent.

        The new input is not in the table. Fixing its label as Yes leaves {free - 1} inputs free,
        so Yes gets $2^{free - 1} = {2 ** (free - 1)}$ votes. No gets just as many. To break the
        tie we need something besides the data: an inductive bias.
        """,
    )


@chapter.problem(points=2, section="Occam's razor", redraw=True)
def promise_of_a_small_tree(rng: Generator) -> Problem | None:
    """What does a perfect fit promise?"""
    d, s = whole(rng, 5, 14), pick(rng, range(7, 23, 2))
    n, confidence = pick(rng, range(150, 550, 50)), pick(rng, [90, 95, 99])
    odds = 100 // (100 - confidence)
    trees, doubt = s * math.log(d + 2), math.log(odds)
    bound = (trees + doubt) / n
    sign = "You subtracted the term for the confidence. More confidence must loosen the bound."
    return Problem(
        f"""
        A garage records {d} yes-or-no features of each car, and whether it passes its test. Before
        seeing any data, you decide to allow only trees with at most {s} nodes. One of them turns
        out to get all {n} training rows right. The rows were drawn independently.

        What upper limit does the Occam bound put on that tree's true error, with {confidence}%
        confidence? {WORDS}
        """,
        answer=number_dropping_hints(
            bound,
            0.002,
            {
                BASE_TWO: bound / math.log(2),
                BASE_TEN: bound / math.log(10),
                NO_DELTA: trees / n,
                NO_LABELS: (s * math.log(d) + doubt) / n,
                sign: (trees - doubt) / n,
            },
        ),
        solution=rf"""
        Each node is one of {d} questions or one of 2 labels, so there are at most
        ${d + 2}^{{{s}}}$ trees. We need only the logarithm of that number:
        ${s} \ln {d + 2} = {trees:.3f}$.

        For {confidence}% confidence, $\delta = {1 / odds:g}$, and
        $\ln (1/\delta) = \ln {odds} = {doubt:.3f}$. Share both costs among the rows:

        $E_\text{{out}} \le ({trees:.3f} + {doubt:.3f}) / {n} = {bound:.4f}$.

        Most of that pays for the choice of trees. Confidence is cheap by comparison.
        """,
    )


@chapter.problem(points=2, section="Occam's razor", redraw=True)
def nodes_that_the_rows_can_buy(rng: Generator) -> Problem | None:
    """How large a tree can you afford?"""
    d, n = pick(rng, [6, 8, 10, 14, 18, 23, 30]), pick(rng, range(400, 2100, 100))
    percent, confidence = pick(rng, [4, 5, 8, 10]), pick(rng, [90, 95, 99])
    odds, budget = 100 // (100 - confidence), n * percent // 100
    doubt, price = math.log(odds), math.log(d + 2)
    exact = (budget - doubt) / price
    most = int(exact)
    if not 0.1 < exact - most < 0.9 or most < 3:
        return None
    up = "You rounded up, which takes the bound past the target. Check by putting your limit in."
    return Problem(
        f"""
        You are about to draw {n} independent rows, each with {d} yes-or-no features and one of two
        labels. First you must set a limit of $s$ nodes. If a tree within the limit fits every
        row, you want the Occam bound to promise a true error of at most {percent / 100:g}, with
        {confidence}% confidence.

        What is the largest whole number $s$, odd or even, for which the bound does so? {WORDS}
        """,
        answer=number_dropping_hints(
            most,
            None,
            {
                up: most + 1,
                BASE_TWO: int((budget - math.log2(odds)) / math.log2(d + 2) + 1e-9),
                BASE_TEN: int((budget - math.log10(odds)) / math.log10(d + 2) + 1e-9),
            },
        ),
        solution=rf"""
        With $\delta = {1 / odds:g}$, we need
        $(s \ln {d + 2} + \ln {odds}) / {n} \le {percent / 100:g}$.

        Read this as a budget. The rows give us ${n} \times {percent / 100:g} = {budget}$ to spend.
        The confidence costs $\ln {odds} = {doubt:.3f}$, and each node costs
        $\ln {d + 2} = {price:.3f}$. So

        $s \le ({budget} - {doubt:.3f}) / {price:.3f} \approx {exact:.2f}$.

        Round down, since one more node would break the promise. The limit is {most}.
        """,
    )


@chapter.problem(points=3, section="Greed can miss the smallest tree", redraw=True)
def price_of_a_rumour(rng: Generator) -> Problem | None:
    """The staircase light."""
    each = whole(rng, 3, 6)
    settings = [("Off", "Off", "Dark"), ("Off", "On", "Lit"), ("On", "Off", "Lit")]
    settings.append(("On", "On", "Dark"))
    home = [whole(rng, 0, each) for _ in settings]
    sides = {"in": home, "out": [each - count for count in home]}
    branches = [[side[1] + side[2], side[0] + side[3]] for side in sides.values()]
    present = [sum(count > 0 for count in side) for side in sides.values()]
    # In a mixed branch, each setting that occurs ends in a leaf of its own.
    sizes = [2 * p - 1 if min(b) else 1 for p, b in zip(present, branches, strict=True)]
    nodes = 1 + sum(sizes)
    if nodes <= 7 or gain(branches) < 0.05:
        return None
    rows = [[*s, count, each - count] for s, count in zip(settings, home, strict=True)]
    working = "\n".join(
        f"- With the cat {side}, "
        + (
            f"{p} settings of the switches occur. ID3 needs {counted(p - 1, 'question')} and {p} "
            f"leaves to sort them out, which is {size} nodes."
            if size > 1
            else "the labels all agree, so that is 1 leaf."
        )
        for side, p, size in zip(sides, present, sizes, strict=True)
    )
    (lit_in, dark_in), (lit_out, dark_out) = branches
    switch = "That is the gain of a switch. ID3 also scores the cat, and takes the highest gain."
    together = "That is what the two switches gain together. ID3 scores one feature at a time."
    left = "That is the entropy that is left. Subtract it from the entropy of the whole table."
    smallest = "That is the smallest tree that fits. ID3 is greedy, and starts somewhere else."
    leaves = "That is the number of leaves. Count the questions too."
    return Problem(
        f"""
        A staircase is Lit when exactly one of its two switches is on, and Dark otherwise. On
        {4 * each} evenings you note three features: the Top switch, the Foot switch, and whether
        the Cat is in or out. The label is Stairs. The last two columns count the evenings.

        {table(["Top", "Foot", "Stairs", "Cat in", "Cat out"], rows)}

        ID3 grows a tree until every leaf is pure, carrying on even through a gain of 0. What is the
        information `gain` of its first question, in bits? How many `nodes` are in its tree, leaves
        included? (Ties make no difference to either answer.) {LOGARITHMS}
        """,
        answer={
            "gain": number_dropping_hints(
                gain(branches), 0.005, {switch: 0, together: 1, left: bits_left(branches)}
            ),
            "nodes": number_dropping_hints(nodes, None, {smallest: 7, leaves: (nodes + 1) // 2}),
        },
        solution=rf"""
        Half of the evenings are Lit, so we start with 1 bit. Either position of either switch is
        also Lit half of the time, so each switch alone gains 0.

        The cat is in on {lit_in} Lit and {dark_in} Dark evenings, and out on {lit_out} Lit and
        {dark_out} Dark. Weighting those two entropies leaves ${bits_left_sum(branches)}$. So ID3
        asks about the cat, for a gain of
        $1 - {bits_left(branches):.4f} \approx {gain(branches):.3f}$ bits.

        It then has to fall back on the switches.

        {working}

        With the root, that makes $1 + {sizes[0]} + {sizes[1]} = {nodes}$ nodes. A tree that ignored
        the cat would fit with 7, but ID3 looks only one step ahead.
        """,
    )


chapter.written(
    "why_the_few_must_be_chosen_first",
    points=3,
    title="A set of one",
    section="What is so special about short?",
    prompt="""
    Ada writes down 50 enormous trees before she sees any data, and one of them then fits all 300
    training rows. Ben grows an enormous tree *from* those rows, which fits them too, and declares
    it the only member of his hypothesis set. Each quotes the Occam bound, Ada with 50 hypotheses
    and Ben with 1. In a few sentences, say whether each is entitled to, and why. If a large tree
    can earn such a guarantee, why do we prefer small ones?
    """,
    rubric={
        "Accepts Ada's bound: it needs a small set fixed in advance, and not small trees": 1,
        "Rejects Ben's bound, because his set was chosen by the rows that are meant to test it": 1,
        "Says that small trees are a bet that real patterns are short, so that one will fit": 1,
    },
    answer="""
    Ada is entitled to her bound. The proof needs only a small set that was fixed before the data
    was seen, and never mentions the size of a tree. Ben is not. His tree was built to fit those
    rows, so its fit is no evidence, and he must count every tree that his learner might have
    returned. We prefer small trees because the bound helps only if some member of the set fits.
    Fifty arbitrary trees almost never will, so Ada was very lucky. Small trees are also few, and
    we bet that real patterns are often short when written in our features.
    """,
)
