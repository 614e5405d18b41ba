"""Problems on running ID3, to work by hand."""

from collections import Counter

from numpy.random import Generator

from autograder.author import Chapter, Choice, Problem, table

from ._sheet_tools import listed, pick, whole
from ._sheet_tools_trees import (
    LOGARITHMS,
    STORIES,
    Row,
    Story,
    bits,
    bits_left,
    bits_left_sum,
    bits_sum,
    number_dropping_hints,
    shares_of,
    shuffled,
    tfrac,
)
from ._sheet_tree_pictures import Node, drawn

chapter = Chapter(
    "id3_problems",
    title="Growing a tree with ID3",
    number=9,
    lesson="chapters/id3.html",
    optional=True,
    intro="""
    Run ID3 with pencil and calculator: first its awkward cases, then one step, then a whole tree.
    Keep at least three decimals as you go. The data is made up.
    """,
)


@chapter.problem(points=2, section="Values that a node has never seen")
def label_without_a_branch(rng: Generator) -> Problem | None:
    """No branch to follow."""
    labels = ["Bike", "Bus", "Walk"]
    ends = [*shuffled(rng, labels)[:2], *shuffled(rng, labels)[:2]]
    sizes = [whole(rng, 2, 9) for _ in ends]
    totals: Counter[str] = Counter()
    for label, size in zip(ends, sizes, strict=True):
        totals[label] += size
    (overall, most), (_, fewer) = totals.most_common(2)
    local = ends[2 + (sizes[3] > sizes[2])]
    if most == fewer or sizes[2] == sizes[3] or (local == overall and whole(rng, 0, 3)):
        return None
    leaves = [Node(label, note=f"{size} rows") for label, size in zip(ends, sizes, strict=True)]
    near = Node("Bag", {"Light": leaves[0], "Heavy": leaves[1]})
    far = Node("Sky", {"Sunny": leaves[2], "Cloudy": leaves[3]})
    options = [*labels, "No label"]
    stuck = {"No label": "The tree does answer. Every question keeps a default for this case."}
    too_high = "That is the majority of the whole table. Use the rows of the node where you stop."
    too_low = "That is the label of the largest leaf. Add up the leaves that share a label."
    largest = ends[sizes.index(max(sizes))]
    return Problem(
        f"""
        This tree predicts how someone travels to work. Every leaf is pure, and shows how many
        training rows reached it. Each question has the default that ID3 would give it.

        {drawn(Node("Distance", {"Near": near, "Far": far}))}

        Which label, if any, does the tree give to each of these journeys?

        - The `first`: Distance is Far, Bag is {pick(rng, ["Light", "Heavy"])} and Sky is Snowy.
        - The `second`: Distance is Medium, Bag is Light and Sky is Sunny.
        """,
        answer={
            "first": Choice(
                options, local, stuck | ({overall: too_high} if overall != local else {})
            ),
            "second": Choice(
                options, overall, stuck | ({largest: too_low} if largest != overall else {})
            ),
        },
        solution=f"""
        A row goes down as far as it can. Where its value has no branch, it gets the majority label
        of the training rows that reached *that* node.

        The first journey follows Far, and stops at Sky. The rows there are {sizes[2]} {ends[2]}
        and {sizes[3]} {ends[3]}, so it gets {local}.

        The second stops at the root, so its Bag and Sky are never looked at. All the rows reach
        the root: {listed(f"{count} {label}" for label, count in totals.items())}. So it gets
        {overall}.
        """,
    )


@chapter.problem(points=2, section="When to stop", redraw=True)
def error_that_id3_cannot_remove(rng: Generator) -> Problem | None:
    """A table that contradicts itself."""
    story = pick(rng, STORIES)
    features = list(story.features)[:2]
    total = pick(rng, [20, 25, 40])
    groups = [[yes := whole(rng, 0, size), size - yes] for size in shares_of(rng, total, 6)]
    mixed = [group for group in groups if min(group)]
    if not 2 <= len(mixed) <= 4:
        return None
    wrong = sum(map(min, mixed))
    rows = [[*x.values(), *g] for x, g in zip(story.inputs(features), groups, strict=True)]
    perfect = "ID3 fits perfectly only if no two rows have the same features and different labels."
    all_mixed = "You counted every row of the mixed groups. A leaf still gets its majority right."
    accuracy = "That is the accuracy. The error is the share of the rows that come out wrong."
    return Problem(
        f"""
        {story.opening} There are {total} {story.noun}s, and just two features. Each line counts
        the {story.noun}s with those features, by their label, {story.label}.

        {table([*features, "Yes", "No"], rows)}

        ID3 grows a tree on all {total} rows. It carries on even through a gain of 0, until a
        node is pure or no feature can split it. What is the tree's training error, as a share of
        the rows?
        """,
        answer=number_dropping_hints(
            wrong / total,
            0.005,
            {perfect: 0, all_mixed: sum(map(sum, mixed)) / total, accuracy: 1 - wrong / total},
        ),
        solution=f"""
        There is no need to work out a single gain. Rows on one line of the table have the same
        features, so no question can part them. And ID3 keeps splitting a mixed node for as long
        as it holds more than one line. So whichever question comes first, each mixed line ends
        up alone in a leaf, and all the other leaves are pure.

        Such a leaf gives a majority label, and is wrong on the rest. The {len(mixed)} mixed lines
        have minorities of {listed(map(min, mixed))}, so the error is
        ${tfrac(wrong, total)} = {wrong / total:.3f}$. No function of these features can do better.
        """,
    )


@chapter.problem(points=3, section="One level down", redraw=True)
def next_question_of_id3(rng: Generator) -> Problem | None:
    """The next question."""
    story = pick(rng, STORIES)
    root, *others = story.features
    value, all_yes, all_no = shuffled(rng, story.features[root])
    here = [story.row(rng) | {root: value} for _ in range(6)]
    gains = {name: story.gain(here, name) for name in others}
    _, second, best = sorted(others, key=gains.__getitem__)
    if gains[best] - gains[second] < 0.05 or any(len(story.split(here, f)) < 2 for f in others):
        return None
    settled = [(all_yes, "Yes"), (all_no, "No")] * 3
    rows = shuffled(rng, here + [story.row(rng) | {root: v, story.label: y} for v, y in settled])
    at_root = {name: story.gain(rows, name) for name in others}
    runner_up = max(others, key=at_root.__getitem__)
    if at_root[runner_up] >= story.gain(rows, root) or (runner_up == best and whole(rng, 0, 3)):
        return None
    counts = story.counts(here)
    splits = {name: story.split(here, name) for name in others}
    after = bits_left(list(splits[best].values()))
    working = "\n".join(
        f"- {name}: {'; '.join(f'{v} has {y} Yes and {n} No' for v, (y, n) in split.items())}. "
        f"That leaves ${bits_left_sum(list(split.values()))}$."
        for name, split in splits.items()
    )
    reused = "That feature does well on the whole table. Score each afresh, on this branch's rows."
    all_rows = "That is its gain on the whole table. Use only the rows that reach this node."
    left = "That is the entropy that is left. Subtract it from the entropy of this node."
    parent = "You started from the entropy of the whole table. Start from that of this node."
    slips = {all_rows: at_root[best], left: after}
    if counts[0] != counts[1]:
        slips[parent] = bits(story.counts(rows)) - after
    return Problem(
        f"""
        {story.opening} The label is {story.label}.

        {story.shown(rows, list(story.features))}

        ID3 has put {root} at the root. Which `feature` does it ask about next in the {value}
        branch, and what is that question's information `gain` there, in bits? {LOGARITHMS}
        """,
        answer={
            "feature": Choice(others, best, {runner_up: reused} if runner_up != best else {}),
            "gain": number_dropping_hints(gains[best], 0.005, slips),
        },
        solution=rf"""
        Keep only rows {listed(i for i, row in enumerate(rows, 1) if row[root] == value)}, where
        {root} is {value}. They hold {counts[0]} Yes and {counts[1]} No, so this node has
        $H = {bits_sum(counts)}$.

        For each candidate, find the entropies of its branches, and weight them by their rows.

        {working}

        {best} leaves the least, so it gains the most:
        ${bits(counts):.4f} - {after:.4f} \approx {gains[best]:.3f}$ bits.
        """,
    )


def _grow(story: Story, rows: list[Row], features: list[str], path: str) -> tuple[Node, list[str]]:
    """ID3's tree for rows with no contradictions, and a line of working for each question."""
    yes, no = story.counts(rows)
    if not yes or not no:
        return Node(rows[0][story.label]), []
    gains = {f: story.gain(rows, f) for f in features if len(story.split(rows, f)) > 1}
    best = max(gains, key=gains.__getitem__)
    scores = listed(f"{name} {gain:.3f}" for name, gain in gains.items())
    why = f"the gains are {scores}" if len(gains) > 1 else "only one candidate is left"
    tie = ", the first of those that tie" if list(gains.values()).count(gains[best]) > 1 else ""
    lines = [f"- {path or 'The root'} ({yes} Yes, {no} No): {why}. Ask about {best}{tie}."]
    branches = {}
    for value in story.split(rows, best):
        below = [row for row in rows if row[best] == value]
        branches[value], more = _grow(story, below, features, f"{path}, {value}".lstrip(", "))
        lines += more
    return Node(best, branches), lines


@chapter.problem(points=3, section="The algorithm", redraw=True)
def whole_tree_by_id3(rng: Generator) -> Problem | None:
    """Grow the whole tree."""
    story = pick(rng, STORIES)
    features = shuffled(rng, list(story.features)[:3])
    inputs = shuffled(rng, story.inputs(features))[:7]
    rows = [x | {story.label: pick(rng, ["Yes", "No"])} for x in inputs]
    _, second, best = sorted(story.gain(rows, name) for name in features)
    if best - second < 0.05:
        return None
    tree, lines = _grow(story, rows, features, "")
    leaves = len(tree.leaves)
    if leaves > 5 or tree.depth < 2:
        return None
    # The feature with three values wins too often to make a fair choice.
    if len(story.features[tree.text]) == 3 and whole(rng, 0, 1):
        return None
    lowest = min(features, key=lambda name: story.gain(rows, name))
    start, working = bits(story.counts(rows)), "\n".join(lines)
    least = "That feature gains the least. ID3 takes the one that leaves the least entropy."
    nodes = "That is the number of nodes. Count only those that ask nothing."
    each_row = "That is one leaf for each row. ID3 stops as soon as a node's labels agree."
    levels = "You counted the leaf as well. Depth counts only the questions on the longest path."
    return Problem(
        f"""
        {story.opening} The label is {story.label}.

        {story.shown(rows, features)}

        Grow a tree with ID3 until every leaf is pure. A question gets a branch only for the values
        that occur in its own rows. If gains tie, the column further to the left wins.
        {LOGARITHMS}

        Which feature is at the `root`? How many `leaves` does the tree have, and what is its
        `depth`?
        """,
        answer={
            "root": Choice(features, tree.text, {lowest: least}),
            "leaves": number_dropping_hints(leaves, None, {nodes: tree.size, each_row: 7}),
            "depth": number_dropping_hints(tree.depth, None, {levels: tree.depth + 1}),
        },
        solution=f"""
        A pure node becomes a leaf. At every other node, work out the gains afresh on the rows
        that reach it. At the root, for instance, we start from {start:.4f} bits, and {tree.text}
        leaves ${bits_left_sum(list(story.split(rows, tree.text).values()))}$. The gain is the
        difference.

        {working}

        {drawn(tree)}

        The tree has {leaves} leaves, and its longest path asks {tree.depth} questions.
        """,
    )


chapter.written(
    "why_two_id3_trees_differ",
    points=3,
    title="Two programs, two trees",
    section="Ties",
    prompt="""
    Two students each write ID3 correctly, and run it on the same table. Both trees get every
    training row right, but they ask different questions near the leaves. One student says, "It
    makes no difference. Both fit the table, so they are the same function." In a few sentences,
    explain how the trees can differ, why that tends to happen near the leaves, and whether the
    student is right.
    """,
    rubric={
        "Says that features tied for the highest gain, and the tie was broken differently": 1,
        "Says that few rows reach a deep node, so features often split them equally well": 1,
        "Says that the trees can disagree on inputs that are not in the table": 1,
    },
    answer="""
    ID3 may take any feature with the highest gain, so two correct programs can break a tie in
    different ways. Ties are common near the leaves, where only a few rows remain: two rows with
    different labels are separated perfectly by every feature on which they differ. The student is
    wrong. The trees agree on the table, but a new input can have a combination of the tied
    features that no training row at that node had, and then they may give different labels.
    """,
)
