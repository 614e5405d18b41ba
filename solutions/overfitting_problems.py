"""Problems on overfitting and pruning, to work by hand."""

from fractions import Fraction

from numpy.random import Generator

from autograder.author import Chapter, Choice, Problem, table

from ._sheet_tools import pick, whole
from ._sheet_tools_trees import counted, number_dropping_hints, shares_of, shuffled
from ._sheet_tree_pictures import Node, drawn

chapter = Chapter(
    "overfitting_problems",
    title="Overfitting and pruning",
    number=12,
    lesson="chapters/overfitting.html",
    optional=True,
    intro="""
    Catch a tree overfitting, see what noise costs, and prune in two ways, all with pencil and
    calculator. Keep at least three decimals as you go. The data is made up.
    """,
)
FEATURES = ("Link", "Prize", "Shouts", "Typos")
LABELS = ("Bad", "OK")
Counts = tuple[int, int]


@chapter.problem(points=2, section="What overfitting means", redraw=True)
def rival_that_proves_overfitting(rng: Generator) -> Problem:
    """Find the witness."""
    accused, rival, simple, wild, better = shuffled(rng, ["Ash", "Birch", "Elm", "Oak", "Yew"])
    e_in, e_out = whole(rng, 6, 12), whole(rng, 22, 28)
    errors = {
        accused: (e_in, e_out),
        rival: (e_in + whole(rng, 1, 4), e_out - whole(rng, 1, 4)),
        simple: (e_out + whole(rng, 0, 3), e_out + whole(rng, 4, 5)),
        wild: (e_in - whole(rng, 1, 6), e_out + whole(rng, 1, 8)),
        better: (e_in - whole(rng, 1, 4), e_out - whole(rng, 1, 7)),
    }
    rows = [[name, *(f"{e / 100:.2f}" for e in errors[name])] for name in sorted(errors)]
    gap = (e_out - e_in) / 100
    backwards = "You subtracted the wrong way round. Take the training error from the true error."
    return Problem(
        f"""
        Five trees come from one hypothesis set. The data is simulated, so we know their true
        errors as well as their errors on the training set that they share.

        {table(["Tree", "Training error", "True error"], rows)}

        What is the generalization `gap` of {accused}? By the lesson's definition, which `rival`
        proves that {accused} overfits?
        """,
        answer={
            "gap": number_dropping_hints(gap, 0.002, {backwards: -gap}),
            "rival": Choice(
                sorted(set(errors) - {accused}),
                rival,
                {
                    simple: "That tree has a small gap, but it is worse in truth.",
                    wild: "That tree fits the training rows better, and is worse in truth.",
                    better: "That tree is better on both counts, so the ranking is right.",
                },
            ),
        },
        solution=f"""
        The gap is true error less training error:
        ${e_out / 100:.2f} - {e_in / 100:.2f} = {gap:.2f}$. That alone proves nothing, since a
        positive gap is normal.

        We need a rival that the training error ranks the wrong way round: one with a training
        error above {e_in / 100:.2f}, and yet a true error below {e_out / 100:.2f}. Only {rival}
        has both. {better} is better in truth too, but the training error already says so.
        """,
    )


@chapter.problem(points=2, section="Too little and too much", redraw=True)
def cost_of_memorized_noise(rng: Generator) -> Problem:
    """Paying for noise twice."""
    percent, lonely = whole(rng, 6, 30), pick(rng, range(20, 90, 10))
    eta, share = percent / 100, lonely / 100
    single = 2 * eta * (1 - eta)
    overall = share * single + (1 - share) * eta
    once = "That allows for only one label being flipped. The stored one and the new one both can."
    both = "You counted the case in which both labels are flipped. Then they agree again."
    one_way = "That is one way to disagree. The flip can be in the stored label or in the new one."
    clean = "You took the large leaves to be perfect. They still miss each flipped new label."
    plain = "You took a plain average. Weight each kind of leaf by the new rows that reach it."
    return Problem(
        f"""
        A faulty scanner flips each yes-or-no label with probability {eta:g}, independently, in
        training rows and new rows alike. In a certain tree, the target is the same throughout
        each leaf. Of the new rows, {lonely}% land in leaves that repeat the label of a single
        training row. Take that row to be as likely to be flipped as any other. The rest land in
        large leaves, which outvote the flips and give the target's label.

        A prediction is an error if it differs from the new row's scanned label. What is the chance
        of an error in a `single`-row leaf? What is the tree's expected error `overall`?
        """,
        answer={
            "single": number_dropping_hints(
                single,
                0.002,
                {once: eta, both: 2 * eta - eta * eta, one_way: eta * (1 - eta)},
            ),
            "overall": number_dropping_hints(
                overall,
                0.002,
                {clean: share * single} | ({plain: (single + eta) / 2} if lonely != 50 else {}),
            ),
        },
        solution=rf"""
        A single-row leaf errs when exactly one of two labels is flipped: the one that it stored,
        or the new one. If both are, they agree. So its error is
        $2 \times {eta:g} \times {1 - eta:g} = {single:.4f}$.

        A large leaf errs only when the new label is flipped, with probability {eta:g}. Weight the
        two kinds by the rows that reach them:

        ${share:g} \times {single:.4f} + {1 - share:g} \times {eta:g} = {overall:.4f}$.

        No classifier can get below {eta:g}. The rest is the cost of memorizing the noise.
        """,
    )


def _pooled(groups: list[Counts]) -> Counts:
    return sum(bad for bad, _ in groups), sum(ok for _, ok in groups)


def _majority(counts: Counts) -> int:
    return int(counts[1] > counts[0])


def _leaf(counts: Counts, prefix: str = "") -> Node:
    return Node(prefix + LABELS[_majority(counts)], note=f"{counts[0]} Bad, {counts[1]} OK")


def _ask(feature: str, yes: Node, no: Node) -> Node:
    return Node(f"{feature}?", {"yes": yes, "no": no})


@chapter.problem(points=3, section="Reduced-error pruning", redraw=True)
def pruning_on_validation_rows(rng: Generator) -> Problem | None:
    """Prune from the bottom up."""
    root, *names = shuffled(rng, FEATURES)[:3]
    training: list[Counts] = []
    for _ in names:
        bad, ok = (whole(rng, 2, 9), whole(rng, 0, 1)), (whole(rng, 0, 1), whole(rng, 2, 9))
        training += shuffled(rng, [bad, ok])
    groups = [_pooled(training[:2]), _pooled(training[2:]), _pooled(training)]
    if any(bad == ok for bad, ok in groups):
        return None
    held = [(whole(rng, 0, 4), whole(rng, 0, 4)) for _ in training]

    def as_leaf(start: int, end: int) -> int:
        return _pooled(held[start:end])[1 - _majority(_pooled(training[start:end]))]

    grown = [as_leaf(0, 1) + as_leaf(1, 2), as_leaf(2, 3) + as_leaf(3, 4)]
    cut = [as_leaf(0, 2), as_leaf(2, 4), as_leaf(0, 4)]
    grown.append(min(grown[0], cut[0]) + min(grown[1], cut[1]))

    def leaves_left(margin: int) -> int:
        stays = [leaf + margin > tree for leaf, tree in zip(cut, grown, strict=True)]
        return 2 + stays[0] + stays[1] if stays[2] else 1

    leaves, wrong = leaves_left(0), min(grown[2], cut[2])
    if leaves != 2 and whole(rng, 0, 2):
        return None
    ends = [_leaf(counts, f"{i}: ") for i, counts in enumerate(training, 1)]
    tree = _ask(root, _ask(names[0], *ends[:2]), _ask(names[1], *ends[2:]))
    working = "\n".join(
        f"- {name}: its subtree{', as pruned so far,' if name == root else ''} makes "
        f"{counted(kept, 'mistake')}. Its training rows are {group[0]} Bad and {group[1]} OK, so a "
        f"leaf would say {LABELS[_majority(group)]}, and make {lost}. "
        + ("The question stays." if lost > kept else "The leaf does no worse, so prune.")
        for name, group, kept, lost in zip([*names, root], groups, grown, cut, strict=True)
    )
    tie = "You kept a question that only ties with a leaf. On a tie, the leaf wins."
    stale = "You judged the root by the unpruned tree. Prune its children first, and count again."
    unpruned = "That is the count before pruning. Count again with the new leaves in place."
    slips = {tie: leaves_left(1)} if leaves_left(1) != leaves else {}
    if leaves > 1 and cut[2] <= grown[0] + grown[1]:
        slips[stale] = 1
    before = grown[0] + grown[1]
    return Problem(
        f"""
        This tree sorts messages into Bad and OK. Each numbered leaf shows its prediction, and
        under that the labels of its *training* rows.

        {drawn(tree)}

        Here are the labels of the *validation* rows that reach each leaf.

        {table(["Leaf", *LABELS], [[i, *counts] for i, counts in enumerate(held, 1)])}

        Apply reduced-error pruning, children before parents. A new leaf predicts the commonest
        training label at its node, and replaces the subtree if it does no worse on the validation
        rows. How many `leaves` are left, and how many validation `mistakes` do they make?
        """,
        answer={
            "leaves": number_dropping_hints(leaves, None, slips),
            "mistakes": number_dropping_hints(
                wrong, None, {unpruned: before} if before != wrong else {}
            ),
        },
        solution=f"""
        The training rows choose each label, and the validation rows judge it. As they stand, the
        four leaves make {", ".join(str(as_leaf(i, i + 1)) for i in range(3))} and {as_leaf(3, 4)}
        validation mistakes. Now work upwards.

        {working}

        That leaves {"1 leaf" if leaves == 1 else f"{leaves} leaves"} and
        {counted(wrong, "mistake")}, against 4 leaves and {counted(before, "mistake")} at the start.
        """,
    )


@chapter.problem(points=3, section="Cost-complexity pruning", redraw=True)
def weakest_link_of_a_tree(rng: Generator) -> Problem | None:
    """The weakest link."""
    names = shuffled(rng, FEATURES)
    sides = [whole(rng, 0, 1), *shuffled(rng, [0, 1]), *shuffled(rng, [0, 1])]
    counts: list[Counts] = []
    for side, size in zip(sides, shares_of(rng, 30, 5), strict=True):
        stray = whole(rng, 0, 1)
        counts.append((stray, size + 2 - stray) if side else (size + 2 - stray, stray))
    below = dict(zip(names, [counts, counts[:3], counts[1:3], counts[3:]], strict=True))
    saved = {name: min(_pooled(c)) - sum(map(min, c)) for name, c in below.items()}
    rents = {name: Fraction(saved[name], 40 * (len(c) - 1)) for name, c in below.items()}
    weakest, second, *_ = sorted(names, key=rents.__getitem__)
    size, alpha = len(below[weakest]), float(rents[weakest])
    # Without the last test, the answer would nearly always be a question at the bottom.
    if not 0 < rents[weakest] < rents[second] or (size == 2 and whole(rng, 0, 3)):
        return None
    ends = list(map(_leaf, counts))
    left = _ask(names[1], ends[0], _ask(names[2], *ends[1:3]))
    tree = _ask(names[0], left, _ask(names[3], *ends[3:]))
    steps = [
        [name, min(_pooled(c)), sum(map(min, c)), len(c) - 1, round(float(rents[name]), 5)]
        for name, c in below.items()
    ]
    least = min(names, key=saved.__getitem__)
    total = "That subtree saves few mistakes in all. Compare what each saves for each extra leaf."
    every_leaf = "You divided by all the subtree's leaves. One leaf remains after pruning."
    no_share = "That is a count of mistakes. Divide by the size of the whole training set."
    own_rows = "You divided by the rows at that node. Divide by the size of the whole training set."
    slips = {every_leaf: saved[weakest] / 40 / size, no_share: 40 * alpha}
    if size < 5:
        slips[own_rows] = 40 * alpha / sum(_pooled(below[weakest]))
    return Problem(
        rf"""
        This tree sorts messages into Bad and OK. Each leaf shows its prediction, and under that
        the labels of its training rows. There are 40 rows in all.

        {drawn(tree)}

        A tree costs $R(T) + \alpha\,|T|$, where $R(T)$ is its training error as a share of the 40
        rows, and $|T|$ is its number of leaves. As the rent $\alpha$ rises from 0, which `question`
        is the first to be replaced, with all that is below it, by a leaf with its majority label?
        At what `rent` does that leaf cost the same as the subtree?
        """,
        answer={
            "question": Choice(FEATURES, weakest, {least: total} if least != weakest else {}),
            "rent": number_dropping_hints(alpha, 0.001, slips),
        },
        solution=rf"""
        At each question, pool the rows below it, and count the mistakes that one leaf would make.
        Subtract those of the subtree. Divide by 40 to get the error that the subtree saves, and
        then by the number of extra leaves that it needs. That is the highest rent that it can pay.

        {table(["Question", "Mistakes of a leaf", "Of the subtree", "Extra leaves", "Rent"], steps)}

        The weakest link is {weakest}, with
        $\alpha = {saved[weakest]} / (40 \times {size - 1}) = {round(alpha, 5):g}$.
        """,
    )


chapter.plot(
    "plot_of_error_against_leaves",
    points=4,
    title="Watch a tree overfit",
    section="Accuracy against size",
    prompt="""
    Make the lesson's noisy world. Scatter points uniformly over the unit square, give class 1 to
    those whose two features both exceed 0.35, and flip each label with probability 0.15. Draw 200
    training points and 5,000 fresh ones.

    Fit scikit-learn's `DecisionTreeClassifier` with each `max_leaf_nodes` from 2 to 50. Plot the
    training error and the error on the fresh points against that limit. Add a line for the best
    possible true error, and write on the plot where the tree underfits and where it overfits.
    """,
    rubric={
        "The axes and both curves are labelled, and the training error falls towards 0": 1,
        "The error on fresh points dips at a few leaves, and then rises": 1,
        "A horizontal line marks the best possible true error, 0.15": 1,
        "Underfitting is marked to the left of the dip, and overfitting to the right": 1,
    },
    answer="""
    The training error falls towards 0. The error on fresh points is lowest at about three leaves,
    a little above 0.15, and climbs as further leaves fit the flipped labels.

    ```python
    import matplotlib.pyplot as plt
    import numpy as np
    from sklearn.tree import DecisionTreeClassifier

    rng = np.random.default_rng(0)
    X = rng.random((5200, 2))
    y = (X > 0.35).all(axis=1) ^ (rng.random(5200) < 0.15)
    sizes = range(2, 51)
    trees = [
        DecisionTreeClassifier(max_leaf_nodes=size, random_state=0).fit(X[:200], y[:200])
        for size in sizes
    ]
    for name, rows in {"Training": slice(200), "Fresh": slice(200, None)}.items():
        plt.plot(sizes, [1 - tree.score(X[rows], y[rows]) for tree in trees], label=name)
    plt.axhline(0.15, color="grey", linestyle="--", label="Best possible")
    plt.text(2.5, 0.28, "Underfits")
    plt.text(35, 0.2, "Overfits")
    plt.xlabel("Limit on leaves")
    plt.ylabel("Error")
    plt.legend()
    ```
    """,
)
