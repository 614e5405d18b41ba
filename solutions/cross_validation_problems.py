"""Problems to work by hand: Cross-validation."""

from itertools import accumulate

from numpy.random import Generator

from autograder.author import Chapter, Choice, Problem, table

from ._sheet_tools import listed, pick, whole
from ._sheet_tools_theory import (
    INTRO,
    added,
    equals,
    frac,
    mean,
    mean_square,
    num,
    number_joining_hints,
    number_line,
    sample,
    yes_no,
)

chapter = Chapter(
    "cross_validation_problems",
    number=4,
    title="Cross-validation",
    lesson="chapters/cross_validation.html",
    optional=True,
    intro=INTRO,
)


@chapter.problem(points=3, section="Take turns", redraw=True)
def fold_error_by_hand(rng: Generator) -> Problem | None:
    """Three folds by hand."""
    ys = [whole(rng, 2, 12) for _ in range(6)]
    folds = [ys[start : start + 2] for start in (0, 2, 4)]
    guesses = [(sum(ys) - sum(fold)) / 4 for fold in folds]
    if any(2 * guess % 1 for guess in guesses):
        return None
    misses = [[y - guess for y in fold] for fold, guess in zip(folds, guesses, strict=True)]
    errors = [mean(miss**2 for miss in pair) for pair in misses]
    j, overall = whole(rng, 0, 2), mean(errors)
    leak = "You predicted the mean of all six labels. A fold's model must not see that fold."
    one = {
        leak: mean((y - mean(ys)) ** 2 for y in folds[j]),
        "That is the fold's total loss. Average over its rows.": 2 * errors[j],
        "You trained on the held-out fold. Train on the rows outside it.": (
            (folds[j][0] - folds[j][1]) ** 2 / 4
        ),
    }
    every = {
        leak: mean((y - mean(ys)) ** 2 for y in ys),
        "You added the errors of the folds. Average them.": 3 * overall,
        "That is the best fold. Every fold takes its turn, and counts equally.": min(errors),
    }
    rows = [
        [listed(fold), f"${sum(ys) - sum(fold)}/4 {equals(guess)}$", f"${mean_square(pair)}$"]
        for fold, guess, pair in zip(folds, guesses, misses, strict=True)
    ]
    return Problem(
        f"""
        On six days a shop sold {listed(ys)} bicycles. A learner always predicts the mean of the
        labels that it was trained on. Cross-validate it with three folds, unshuffled: fold 1 is the
        first two days, fold 2 the next two, and fold 3 the last two.

        Using mean squared error, find the `fold error` when fold {j + 1} is held out, and the
        `cv error` over all three folds.
        """,
        answer={
            "fold error": number_joining_hints(errors[j], 0.05, one),
            "cv error": number_joining_hints(overall, 0.05, every),
        },
        solution=rf"""
        The labels add up to {sum(ys)}. Take away the held-out pair, and average the other four to
        get that fold's prediction. Then score it on the pair that it never saw.

        {table(["Held out", "Prediction", "MSE on the pair"], rows)}

        So fold {j + 1} has an error of {num(errors[j])}. One fold alone is a lottery, so average:

        $$E_\text{{cv}} = {frac(added(errors), 3)} {equals(overall)}.$$
        """,
    )


@chapter.problem(points=2, section="Letting scikit-learn do it", redraw=True)
def grid_search_winner(rng: Generator) -> Problem | None:
    """Read a grid search."""
    errors = {
        f"Degree {degree}": [whole(rng, 5, 60) for _ in range(3)]
        for degree in sorted(sample(rng, range(1, 8), 4))
    }
    best, second, third, worst = sorted(errors, key=lambda name: sum(errors[name]))
    lucky = min(errors, key=lambda name: min(errors[name]))
    if len({sum(row) for row in errors.values()}) < 4 or min(errors[lucky]) == min(errors[best]):
        return None
    if lucky == worst or sum(errors[second]) - sum(errors[best]) < 3:
        return None
    error = mean(errors[best]) / 10
    degrees = dict.fromkeys([second, third], "Another degree does better over the three folds.") | {
        lucky: "That degree has the best single fold. The search compares the means of the folds.",
        worst: "That has the most negative mean, and so the largest error. Higher is better.",
    }
    mistakes = {
        "That is the score. Flip its sign to get an error.": -error,
        "You added the folds. Average them.": 3 * error,
        "That is the winner's best fold. Average all three.": min(errors[best]) / 10,
    }
    rows = [[name, *(f"${-e / 10}$" for e in row)] for name, row in errors.items()]
    means = [
        [name, f"${-sum(row) / 10}/3 {equals(-mean(row) / 10)}$"] for name, row in errors.items()
    ]
    return Problem(
        f"""
        A grid search tries four polynomials, with `scoring="neg_mean_squared_error"`. These are the
        scores on the three held-out folds.

        {table(["Model", "Fold 1", "Fold 2", "Fold 3"], rows)}

        Which is the `winner`? What is its `cv error`, as a mean squared error?
        """,
        answer={
            "winner": Choice(list(errors), best, degrees),
            "cv error": number_joining_hints(error, 0.01, mistakes),
        },
        solution=f"""
        The search averages each row, and keeps the *highest* mean, which is the one nearest to 0.

        {table(["Model", "Mean score"], means)}

        {best} wins. {lucky} has the best single score, but one fold can be lucky. A score here is
        the negative of an error, so the winner's cross-validation error is {num(error)}. As the
        best of four, that is likely to be a little optimistic.
        """,
    )


@chapter.problem(points=3, section="What the estimate estimates", redraw=True)
def memorizer_leave_one_out(rng: Generator) -> Problem | None:
    """Leave one out, then leak it back."""
    n = whole(rng, 6, 8)
    gaps = [whole(rng, 2, 4)]
    while len(gaps) < n - 1:
        gaps.append(pick(rng, [gap for gap in (2, 3, 4) if gap != gaps[-1]]))
    xs = list(accumulate(gaps, initial=whole(rng, 20, 26)))
    cut = whole(rng, 2, n - 2)
    labels = [(i >= cut) != (whole(rng, 1, 4) == 1) for i in range(n)]
    nearest = [min((abs(x - xs[j]), j) for j in range(n) if xs[j] != x)[1] for x in xs]
    missed = [labels[i] != labels[j] for i, j in enumerate(nearest)]
    wrong = sum(missed)
    copied = sorted(sample(rng, range(n), whole(rng, 2, 3)))
    left, size = sum(missed[i] for i in range(n) if i not in copied), n + len(copied)
    if not 0 < left < wrong < n - 1:
        return None
    mistakes = {
        "That is the training error. A held-out melon cannot be its own neighbour.": 0,
        "That is the accuracy. Count the wrong answers.": 1 - wrong / n,
        "You divided by the size of a training part. Average over all the folds.": wrong / (n - 1),
    }
    held_out = "Only one copy is held out at a time. Which training row is nearest to it now?"
    twins = {
        held_out: (2 * wrong - left) / size,
        "That is the error from before. A doubled row now has a nearer neighbour.": wrong / n,
        "You divided by the old number of rows. Each copy is a fold too.": left / n,
        "Only the rows that have a twin are sure to be right.": 0,
    }
    rows = [
        [f"{xs[i]}, {yes_no(labels[i])}", f"{xs[j]}, {yes_no(labels[j])}", int(missed[i])]
        for i, j in enumerate(nearest)
    ]
    return Problem(
        f"""
        The picture shows the ages of {n} melons in days, and whether each was ripe. A learner
        copies the label of the training melon that is nearest in age.

        {number_line(xs, labels)}

        With zero-one loss, what is its leave-one-out `error`, from 0 to 1? By accident, the
        melons aged {listed(xs[i] for i in copied)} are then entered twice, which makes {size} rows.
        What error does leave-one-out report with those rows `doubled`?
        """,
        answer={
            "error": number_joining_hints(wrong / n, 0.005, mistakes),
            "doubled": number_joining_hints(left / size, 0.005, twins),
        },
        solution=f"""
        Hide each melon in turn, and find the nearest of the *others*.

        {table(["Held out", "Nearest other", "Loss"], rows)}

        There are {n} folds, so the error is ${wrong}/{n} {equals(wrong / n)}$.

        A doubled row that is held out leaves its twin in the training part, at a distance of 0 and
        with the same label. So both copies have a loss of 0. The other melons keep their losses,
        and the reported error falls to ${left}/{size} {equals(left / size)}$.

        The learner is no better than before: the answers have leaked. With every row entered twice,
        it would seem to make no mistakes at all.
        """,
    )


@chapter.problem(points=3, section="The best score is too good", redraw=True)
def nested_search_cost(rng: Generator) -> Problem:
    """What does an honest score cost?"""
    outer, inner = sample(rng, [3, 4, 5, 10], 2)
    depths, sizes = whole(rng, 3, 7), whole(rng, 2, 5)
    n = outer * inner * 5 * whole(rng, 2, 8)
    settings, part = depths * sizes, n - n // outer
    search, rows = settings * inner + 1, part - part // inner
    fits = {
        "You left out the refit that ends each search.": outer * (search - 1),
        "The winner is refitted once in every outer fold.": outer * (search - 1) + 1,
        "That is one search. Each outer fold runs its own.": search,
        "A grid tries every combination, so multiply the numbers of values.": (
            outer * ((depths + sizes) * inner + 1)
        ),
    }
    counts = {
        "That is what the search is given. It holds out an inner fold of those rows.": part,
        "The search never sees the outer fold. Take that away first.": n - n // inner,
        "An inner fold is a share of the rows that remain, not of the whole table.": (
            part - n // inner
        ),
        "That is the size of an inner fold. A model trains on the rest.": part // inner,
    }
    return Problem(
        f"""
        A grid search tries every combination of {depths} values of one hyperparameter and {sizes}
        of another, by {inner}-fold cross-validation. Then it refits the winner to all the rows that
        it was given. You judge this whole search by nested cross-validation, with {outer} outer
        folds, on a table of {n} rows.

        How many `fits` does that take in all? (Do not count a final model for the whole table.) On
        how many `rows` is each model of the inner cross-validation trained?
        """,
        answer={
            "fits": number_joining_hints(outer * search, None, fits),
            "rows": number_joining_hints(rows, None, counts),
        },
        solution=rf"""
        Work from the inside out. One search has ${depths} \times {sizes} = {settings}$ settings.
        It fits each {inner} times, and refits the winner, which makes
        ${settings} \times {inner} + 1 = {search}$ fits.
        Every outer fold runs the search afresh, so there are
        ${outer} \times {search} = {outer * search}$ fits.

        An outer fold locks away {n // outer} rows for judging, and gives the search {part}. An
        inner fold holds out ${part}/{inner} = {part // inner}$ of those for choosing, which leaves
        ${part} - {part // inner} = {rows}$ to train on.
        """,
    )


chapter.written(
    "find_the_three_leaks",
    title="Review a study",
    points=4,
    section="Leakage",
    prompt="""
    A study has five blood samples from each of 40 patients, with 2,000 measurements in each sample.
    Its authors write:

    > We kept the 30 measurements that best matched the diagnosis across all 200 samples. We then
    > tried 50 classifiers, by five-fold cross-validation on shuffled samples. The best scored 96%,
    > so we expect 96% accuracy on new patients.

    Give three separate reasons why 96% is likely to be too high, and a cure for each.
    """,
    rubric={
        "Says that the measurements were selected using the labels of held-out rows": 1,
        "Says that one patient's samples fall in both the training part and the held-out fold": 1,
        "Says that the best of 50 scores is flattered by luck": 1,
        "Gives a working cure for each fault that it names, and for at least two": 1,
    },
    answer="""
    1. The 30 measurements were chosen by looking at every label, so each held-out fold has already
       helped to build the model. Put the selection in a pipeline, so that it is redone on each
       training part.
    2. Shuffling puts a patient's samples on both sides of the split, so a model can score by
       recognizing the patient. The future holds *new* patients, so keep each one's samples in one
       fold, with `GroupKFold`.
    3. The best of 50 scores is partly the luckiest. Judge the whole search on patients that it
       never saw, with a test set or nested cross-validation.
    """,
)
