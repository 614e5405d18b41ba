"""Problems on choosing a model and reporting on it, to work by hand."""

import math

from numpy.random import Generator

from autograder.author import Chapter, Choice, Problem, table

from ._sheet_tools import pick, whole
from ._sheet_tools_trees import number_dropping_hints, shuffled, tfrac

chapter = Chapter(
    "capstone_problems",
    title="Capstone",
    number=14,
    lesson="chapters/capstone.html",
    optional=True,
    intro="""
    Make the decisions of a study with pencil and calculator: which model, how cautious, and how
    sure. Keep at least three decimals as you go. The data is made up.
    """,
)
Z = 1.96


@chapter.problem(points=2, section="Not all mistakes cost the same", redraw=True)
def cheapest_crack_detector(rng: Generator) -> Problem | None:
    """Accurate, or cheap?"""
    names = ["Small tree", "Large tree", "Random forest", "Logistic model"]
    order, price = shuffled(rng, range(4)), pick(rng, [4, 5, 8, 10, 15])
    few_misses = sorted(shuffled(rng, range(1, 13))[:4])
    many_alarms = sorted(shuffled(rng, range(2, 61))[:4], reverse=True)
    misses, alarms = [few_misses[i] for i in order], [many_alarms[i] for i in order]
    costs = [price * m + a for m, a in zip(misses, alarms, strict=True)]
    wrong = [m + a for m, a in zip(misses, alarms, strict=True)]
    best, accurate, keenest = costs.index(min(costs)), wrong.index(min(wrong)), order.index(0)
    if costs.count(costs[best]) > 1 or best == accurate or (best == keenest and whole(rng, 0, 2)):
        return None
    if wrong.count(wrong[accurate]) > 1:
        return None
    hints = {
        names[keenest]: "That model finds the most cracks, but false alarms have a price too.",
        names[accurate]: "That model makes the fewest mistakes, but they do not all cost the same.",
    }
    hints.pop(names[best], None)
    rows = [[names[i], 40 - misses[i], alarms[i]] for i in range(4)]
    working = "\n".join(
        rf"- {names[i]}: ${price} \times {misses[i]} + {alarms[i]} = {costs[i]}$." for i in range(4)
    )
    swapped = "You swapped the two prices. It is the missed crack that costs more."
    count = "That is the number of mistakes. Multiply each kind by its price."
    return Problem(
        f"""
        Four models inspect the same 300 validation welds, of which 40 are cracked. A missed crack
        costs {price}, a false alarm costs 1, and a right answer costs nothing.

        {table(["Model", "Cracks found", "False alarms"], rows)}

        Which `model` has the lowest total cost on these welds, and what is that `cost`?
        """,
        answer={
            "model": Choice(names, names[best], hints),
            "cost": number_dropping_hints(
                costs[best],
                None,
                {swapped: misses[best] + price * alarms[best], count: wrong[best]},
            ),
        },
        solution=f"""
        A model misses those of the 40 cracks that it does not find. Charge {price} for each, and
        add the false alarms.

        {working}

        The {names[best].lower()} is cheapest, at {costs[best]}. Accuracy would have chosen the
        {names[accurate].lower()}, which makes only {wrong[accurate]} mistakes, but more of those
        are the expensive kind.
        """,
    )


@chapter.problem(points=2, section="Not all mistakes cost the same", redraw=True)
def threshold_from_two_costs(rng: Generator) -> Problem | None:
    """When to raise the alarm."""
    alarm, miss = pick(rng, [20, 30, 40, 50, 60]), pick(rng, range(100, 450, 50))
    threshold = alarm / (alarm + miss)
    percent = round(100 * threshold) + pick(rng, [-1, 1]) * whole(rng, 2, 9)
    if percent < 2:
        return None
    q = percent / 100
    costs = {
        "Send an engineer": (100 - percent) * alarm / 100,
        "Leave it alone": percent * miss / 100,
    }
    best, other = sorted(costs, key=costs.__getitem__)
    swapped = "You swapped the costs. A costly miss should make the alarm easier to raise."
    ratio = "You divided one cost by the other. A false alarm is paid for only if all is well."
    half = "One half is the threshold only when the two mistakes cost the same."
    dearer = "That choice costs more on average. Weigh each mistake's cost by its chance."
    return Problem(
        f"""
        A model gives the probability $q$ that a pump is about to fail. Take it to be the true
        probability. Sending an engineer to a sound pump wastes £{alarm}. Leaving a failing pump
        alone costs £{miss}. A right decision costs nothing.

        At what `threshold` on $q$ do the two actions have the same expected cost? Which `action`
        is cheaper on average for a pump with $q = {q:g}$, and what is its expected `cost`, in
        pounds?
        """,
        answer={
            "threshold": number_dropping_hints(
                threshold, 0.002, {swapped: 1 - threshold, ratio: alarm / miss, half: 0.5}
            ),
            "action": Choice(list(costs), best, {other: dearer}),
            "cost": number_dropping_hints(costs[best], 0.05, {dearer: costs[other]}),
        },
        solution=rf"""
        Sending an engineer is a mistake with probability $1 - q$, so on average it costs
        ${alarm}(1 - q)$. Leaving the pump is a mistake with probability $q$, and costs ${miss}q$.
        The two are equal when $q = {tfrac(alarm, alarm + miss)} = {threshold:.4f}$.

        For this pump, sending costs ${alarm} \times {1 - q:g} = {alarm * (1 - q):.2f}$, and leaving
        it costs ${miss} \times {q:g} = {miss * q:.2f}$. So {best.lower()}, as the threshold
        tells us: {q:g} is {"above" if q > threshold else "below"} it.
        """,
    )


@chapter.problem(points=2, section="Tune a tree", redraw=True)
def size_within_one_standard_error(rng: Generator) -> Problem | None:
    """Too close to call."""
    root, top = pick(rng, [10, 15, 20, 25]), pick(rng, range(780, 930, 10))
    sizes, peak = [2, 3, 5, 8, 12, 20, 30], whole(rng, 3, 6)
    p = top / 1000
    error = math.sqrt(p * (1 - p)) / root
    scores = [top]
    for _ in range(peak):
        scores.insert(0, scores[0] - whole(rng, 2, round(1000 * error)))
    for _ in range(6 - peak):
        scores.append(scores[-1] - whole(rng, 2, 9))
    bar = p - error
    chosen = next(i for i, score in enumerate(scores) if score / 1000 >= bar)
    if not 0 < chosen < peak or any(abs(score / 1000 - bar) < 0.002 for score in scores):
        return None
    rows = [[size, f"{score / 1000:.3f}"] for size, score in zip(sizes, scores, strict=True)]
    variance = "That is the variance. The standard error is its square root."
    one_row = "That is the spread for a single row. Allow for the number of rows."
    doubled = "That is the half-width of a 95% interval. The rule uses just one standard error."
    highest = "That size has the highest score. The rule takes the simplest that is close enough."
    beyond = "That size scores more than one standard error below the best."
    return Problem(
        rf"""
        You cross-validate trees of seven sizes on {root**2} rows.

        {table(["Leaves", "Accuracy"], rows)}

        Find the standard `error` of the best accuracy $p$, taking it to be
        $\sqrt{{p\,(1 - p)}} / \sqrt{{n}}$ with $n = {root**2}$. How many `leaves` does the
        one-standard-error rule choose?
        """,
        answer={
            "error": number_dropping_hints(
                error, 0.001, {variance: error**2, one_row: error * root, doubled: Z * error}
            ),
            "leaves": number_dropping_hints(
                sizes[chosen], None, {highest: sizes[peak], beyond: sizes[chosen - 1]}
            ),
        },
        solution=rf"""
        The best accuracy is {p:.3f}, with {sizes[peak]} leaves. Its standard error is
        $\sqrt{{{p:g} \times {1 - p:g}}} / {root} = {error:.4f}$.

        So any score of at least ${p:g} - {error:.4f} = {bar:.4f}$ is too close to the best to
        take the difference seriously. Read down from the smallest tree. The first to clear that
        bar has {sizes[chosen]} leaves, with {scores[chosen] / 1000:.3f}, so we take it.
        """,
    )


def _wilson(found: int, n: int) -> tuple[float, float]:
    centre, spread = found + Z**2 / 2, Z * math.sqrt(found * (n - found) / n + Z**2 / 4)
    return (centre - spread) / (n + Z**2), (centre + spread) / (n + Z**2)


@chapter.problem(points=3, section="An honest error bar", redraw=True)
def error_bar_on_a_detection_rate(rng: Generator) -> Problem:
    """A rate that you could sign."""
    n, missed = pick(rng, [20, 25, 30, 40, 50]), whole(rng, 1, 6)
    healthy, alarms = pick(rng, range(100, 260, 20)), whole(rng, 8, 25)
    found = n - missed
    low, high = _wilson(found, n)
    rate, centre = found / n, found + Z**2 / 2
    spread = Z * math.sqrt(found * missed / n + Z**2 / 4)
    naive = Z * math.sqrt(rate * (1 - rate) / n)
    overall = _wilson(found + healthy - alarms, n + healthy)
    rows = [["Blighted", found, missed], ["Healthy", alarms, healthy - alarms]]
    wald = "That is the rate give or take 1.96 standard errors, which is not the Wilson interval."
    all_rows = (
        "That is for the accuracy on all the plants. A detection rate uses the blighted ones."
    )
    return Problem(
        rf"""
        A model looks for blight in potato plants. You open the test set, once, and find this.

        {table(["Truth", "Alarm", "No alarm"], rows)}

        Find the `lower` and `upper` ends of the 95% Wilson interval for the detection rate, the
        share of blighted plants that raise the alarm. Take $z = 1.96$. For $k$ successes in $n$
        tries, the lesson's formula can be written as

        $$
        \frac{{k + z^2/2 \pm z \sqrt{{k\,(n - k)/n + z^2/4}}}}{{n + z^2}} .
        $$
        """,
        answer={
            "lower": number_dropping_hints(low, 0.005, {wald: rate - naive, all_rows: overall[0]}),
            "upper": number_dropping_hints(high, 0.005, {wald: rate + naive, all_rows: overall[1]}),
        },
        solution=rf"""
        Only the blighted plants bear on the detection rate, so $k = {found}$ and $n = {n}$. The
        {healthy} healthy ones do nothing to narrow the interval.

        With $z^2 = 3.8416$, the top of the fraction is ${found} + 1.9208 = {centre:.4f}$, give or
        take $1.96 \sqrt{{{found * missed / n:.4f} + 0.9604}} = {spread:.4f}$. So the ends are

        $({centre:.4f} - {spread:.4f}) / {n + Z**2:.4f} = {low:.4f}$ and

        $({centre:.4f} + {spread:.4f}) / {n + Z**2:.4f} = {high:.4f}$.

        The interval reaches further below the measured {rate:.3f} than above it. A rate nearer one
        half is noisier, so it could more easily have given this count by luck.
        """,
    )


chapter.written(
    "review_of_a_perfect_report",
    points=4,
    title="Would you sign it?",
    section="Open the test set",
    prompt="""
    A colleague's draft says: "We tried 30 models, and kept the one with the best score on the test
    set. It found all 12 faulty parts among the 400 test parts, so it never misses a fault. Its
    accuracy is an excellent 96%."

    Write a short review. Find three separate faults in the reasoning, using the numbers where you
    can, and say how the study should be run again.
    """,
    rubric={
        "Says that choosing among 30 models on the test set makes its score too good": 1,
        "Says that 12 of 12 fits a much lower true detection rate, and asks for an interval": 1,
        "Compares the 96% with the 97% of a rule that calls every part sound": 1,
        "Proposes choosing on validation rows or by cross-validation, then one fresh test": 1,
    },
    answer="""
    First, the test rows chose the model, so they were really validation rows. The best of 30 scores
    includes some luck, and is too good. Second, 12 of 12 does not mean never. Even on an untouched
    test set, the 95% Wilson interval would reach down to $12 / (12 + 1.96^2) = 0.76$. Third, 96%
    means little without a baseline. Calling every part sound scores $388/400 = 0.97$, so the case
    for this model must rest on the costs of its misses and false alarms. The study should choose
    the model and its threshold by cross-validation, and then open a fresh test set once, reporting
    each rate with its count and interval.
    """,
)
