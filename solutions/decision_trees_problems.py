"""Problems on reading, scoring and counting trees, to work by hand."""

import math
from collections import Counter

from numpy.random import Generator

from autograder.author import Chapter, Problem, table

from ._sheet_tools import listed, pick, whole
from ._sheet_tools_trees import (
    STORIES,
    Row,
    Story,
    counted,
    number_dropping_hints,
    shares_of,
    shuffled,
    tfrac,
)
from ._sheet_tree_pictures import Node, drawn

chapter = Chapter(
    "decision_trees_problems",
    title="Decision trees",
    number=7,
    lesson="chapters/decision_trees.html",
    optional=True,
    intro="""
    Read a tree, score a split, and count what a tree can say, all with pencil and calculator.
    The data is made up.
    """,
)


def _tree_of_five_leaves(rng: Generator, story: Story) -> Node:
    def ask(feature: str, children: list[Node]) -> Node:
        return Node(feature, dict(zip(story.features[feature], children, strict=True)))

    def last(feature: str) -> Node:
        return ask(feature, shuffled(rng, [Node("Yes"), Node("No")]))

    def leaf() -> Node:
        return Node(pick(rng, ["Yes", "No"]))

    root, *others = story.features
    first, second, _ = shuffled(rng, others)
    if whole(rng, 0, 1):
        return ask(root, shuffled(rng, [last(first), last(second), leaf()]))
    deep = ask(first, shuffled(rng, [last(second), leaf()]))
    return ask(root, shuffled(rng, [deep, leaf(), leaf()]))


def _follow(node: Node, row: Row) -> tuple[str, str]:
    """The answers on the way down, and the label at the end."""
    answers = []
    while node.branches:
        answers.append(row[node.text])
        node = node.branches[answers[-1]]
    return ", ".join(answers), node.text


@chapter.problem(points=2, section="A plan for asking questions", redraw=True)
def rows_down_a_tree(rng: Generator) -> Problem:
    """Send the rows down the tree."""
    story = pick(rng, STORIES)
    tree = _tree_of_five_leaves(rng, story)
    asked = [name for name in story.features if any(n.text == name for n in tree.walk())]
    rows = shuffled(rng, story.inputs(asked))[:5]
    wrong = whole(rng, 1, 4)
    steps = []
    for i, is_wrong in enumerate(shuffled(rng, [i < wrong for i in range(5)])):
        path, label = _follow(tree, rows[i])
        rows[i][story.label] = {"Yes": "No", "No": "Yes"}[label] if is_wrong else label
        steps.append([i + 1, path, label, "Wrong" if is_wrong else "Right"])
    levels = "You counted the leaf as well. Depth counts only the questions on the longest path."
    right = "That is the share that the tree gets right. The error is the share that it gets wrong."
    count = "That is the number of mistakes. Divide it by the number of rows."
    return Problem(
        f"""
        {story.opening} This tree predicts the label {story.label}.

        {drawn(tree)}

        {story.shown(rows, asked)}

        What is the tree's `depth`? What is its `error` on these five rows, as a share of them?
        """,
        answer={
            "depth": number_dropping_hints(tree.depth, None, {levels: tree.depth + 1}),
            "error": number_dropping_hints(wrong / 5, 0.01, {right: 1 - wrong / 5, count: wrong}),
        },
        solution=f"""
        The longest path from the root to a leaf asks {tree.depth} questions, so the depth
        is {tree.depth}. The leaf asks nothing, and does not count.

        Start each row at the root, and look only at the features that the tree asks about.

        {table([story.noun.capitalize(), "Path", "Prediction", "Verdict"], steps)}

        The tree makes {counted(wrong, "mistake")}, so its error is
        ${tfrac(wrong, 5)} = {wrong / 5}$.
        """,
    )


@chapter.problem(points=2, section="A second question", redraw=True)
def accuracy_of_three_leaves(rng: Generator) -> Problem | None:
    """What is one question worth?"""
    total = pick(rng, [25, 40, 50])
    times, drinks = ["Morning", "Noon", "Evening"], ["Tea", "Coffee", "Juice"]
    cells = shares_of(rng, total, 9)
    leaves = [cells[0:3], cells[3:6], cells[6:9]]
    totals = [sum(column) for column in zip(*leaves, strict=True)]
    if any(counts.count(max(counts)) > 1 for counts in [*leaves, totals]):
        return None
    before, after = max(totals) / total, sum(map(max, leaves)) / total
    if after == before:
        return None
    plain = "You took a plain average of the leaves' accuracies. A large leaf must count for more."
    error = "That is the share of mistakes. Accuracy is the share that come out right."
    guess = "That is the score of a random guess. A leaf does better by giving its commonest label."
    working = "\n".join(
        f"- {time}: say {drinks[leaf.index(max(leaf))]}, and get {max(leaf)} of {sum(leaf)} right."
        for time, leaf in zip(times, leaves, strict=True)
    )
    rows = [[time, *leaf] for time, leaf in zip(times, leaves, strict=True)]
    average = math.fsum(max(leaf) / sum(leaf) for leaf in leaves) / 3
    return Problem(
        f"""
        A café wants to predict what a customer will drink. It has counted {total} orders.

        {table(["Time", *drinks], rows)}

        Every leaf gives its majority label. Find the training accuracy `before` any question,
        when the tree is a single leaf, and `after` one question about Time.
        """,
        answer={
            "before": number_dropping_hints(before, 0.005, {error: 1 - before, guess: 1 / 3}),
            "after": number_dropping_hints(after, 0.005, {plain: average, error: 1 - after}),
        },
        solution=f"""
        The columns add up to {listed(totals)}. A single leaf says
        {drinks[totals.index(max(totals))]}, the commonest, and scores
        ${tfrac(max(totals), total)} = {before:.3f}$.

        After the question, each time of day has a leaf of its own.

        {working}

        Accuracy counts rows, so add up the majorities and divide once:
        $({" + ".join(str(max(leaf)) for leaf in leaves)}) / {total} = {after:.3f}$.
        """,
    )


@chapter.problem(points=2, section="A tree is a function", redraw=True)
def inputs_that_get_yes(rng: Generator) -> Problem:
    """A leaf is a block of inputs."""
    story = pick(rng, STORIES)
    tree = _tree_of_five_leaves(rng, story)
    ends = [_follow(tree, row) for row in story.inputs(list(story.features))]
    blocks = Counter(path for path, label in ends if label == "Yes")
    yes = blocks.total()
    values = [[name, ", ".join(values)] for name, values in story.features.items()]
    leaves = "You counted the leaves. One leaf covers every input that follows its path."
    unused = "You left out the feature that the tree never asks about. It still tells inputs apart."
    return Problem(
        f"""
        An input is one value for each of these four features.

        {table(["Feature", "Values"], values)}

        {drawn(tree)}

        To how many of all the possible inputs does this tree say Yes?
        """,
        answer=number_dropping_hints(yes, None, {leaves: len(blocks), unused: yes // 2}),
        solution=rf"""
        There are $3 \times 2 \times 2 \times 2 = 24$ inputs, and each reaches exactly one leaf.
        A path fixes the features that it asks about, and leaves the others free. So each branch
        of the root takes 8 inputs, and every further question halves the block.

        {table(["Path to a Yes", "Inputs"], blocks.items())}

        Blocks never overlap, so the tree says Yes to {yes} inputs in all.
        """,
    )


@chapter.problem(points=3, section="Why not try every tree?", redraw=True)
def trees_on_two_features(rng: Generator) -> Problem:
    """Count the trees."""
    first, second = shuffled(rng, ["Colour", "Shape", "Size", "Skin"])[:2]
    labels, a, b = whole(rng, 2, 5), whole(rng, 2, 4), whole(rng, 2, 3)
    on_first, on_second = labels + labels**a, labels + labels**b
    both = labels + on_second**a + on_first**b
    no_leaf = "You left out the trees that are a single leaf."
    added = "You added the choices for the branches. Each is filled separately, so they multiply."
    one_root = "You counted the trees for only one of the roots. Either feature can come first."
    return Problem(
        f"""
        A packing shed sorts fruit into {labels} grades, which are the labels. The feature {first}
        has {a} values, and {second} has {b}. A question has one branch for each value, and no
        path asks the same question twice. A leaf may give any grade, and a single leaf is a tree.
        Trees that are drawn differently count as different, even if they always agree.

        How many trees are there if only `one` feature, {first}, may be asked about? How many are
        there if `both` may be? A tree need not use every feature that it is allowed.
        """,
        answer={
            "one": number_dropping_hints(
                on_first, None, {no_leaf: labels**a, added: labels + labels * a}
            ),
            "both": number_dropping_hints(
                both,
                None,
                {
                    no_leaf: both - labels,
                    added: labels + on_second * a + on_first * b,
                    one_root: labels + on_second**a,
                },
            ),
        },
        solution=f"""
        With {first} alone, a tree is one of {labels} leaves, or it asks the question and gives
        each of {a} branches any of {labels} labels. That makes
        ${labels} + {labels}^{a} = {on_first}$ trees. In the same way {second} alone gives
        ${labels} + {labels}^{b} = {on_second}$.

        With both, sort the trees by their roots. There are {labels} single leaves. If the root is
        {first}, each of its {a} branches holds any of the {on_second} trees on {second}. If it is
        {second}, each of its {b} branches holds any of the {on_first} trees on {first}. In all,

        ${labels} + {on_second}^{a} + {on_first}^{b} = {both}$.

        The count for one feature is raised to a power to get the count for two. That is why we
        cannot try every tree.
        """,
    )


chapter.written(
    "why_rising_accuracy_proves_little",
    points=3,
    title="It went up every time",
    section="What a rising score proves",
    prompt="""
    A friend grows a tree on 20 rows, with a majority label at every leaf. "I added five questions,
    one by one," she says. "The training accuracy never fell, and it rose from 0.55 to 0.95. So the
    tree has found a real pattern." In a few sentences, explain why the accuracy could not have
    fallen, why its rise does not prove her claim, and what she should do to find out.
    """,
    rubric={
        "Says that new leaves could keep the old label, and their own majorities do no worse": 1,
        "Says that accuracy tends to rise even on random labels, as small leaves fit luck": 1,
        "Proposes scoring the tree on rows that played no part in growing it": 1,
    },
    answer="""
    When a leaf is split, each new leaf could keep the old label, and nothing would change. It
    takes its own majority label instead, which is right at least as often. So the accuracy cannot
    fall, whatever the labels are. Five questions cut 20 rows into very small groups, which are
    often lopsided by luck, so she would probably see a rise even with labels from a tossed coin.
    She should score the tree on rows that it has never seen, and check that it beats a single leaf
    there.
    """,
)
