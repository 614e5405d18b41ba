"""Problems to work by hand: The confusion matrix."""

from numpy.random import Generator

from autograder.author import Chapter, Choice, Problem, table

from ._sheet_tools import whole
from ._sheet_tools_theory import INTRO, equals, frac, number_joining_hints, sample

chapter = Chapter(
    "confusion_matrix_problems",
    number=3,
    title="The confusion matrix",
    lesson="chapters/confusion_matrix.html",
    optional=True,
    intro=INTRO,
)


IS_PRECISION = "That is the precision. Divide by what the examples are, not what they were called."
IS_DETECTION = "That is the detection rate. Precision is a share of the alarms that were raised."
OF_ALL = "You divided by all the examples. Each rate is a share of only some of them."
OF_ALARMS = "That is the share of alarms that are false. Ask what share of the negatives raise one."


@chapter.problem(points=3, section="Three better questions", redraw=True)
def scanner_three_rates(rng: Generator) -> Problem:
    """Three rates from one matrix."""
    banned, harmless = 10 * whole(rng, 4, 10), 50 * whole(rng, 4, 10)
    fn, fp = whole(rng, 4, 18), whole(rng, 20, 70)
    tp, tn, n = banned - fn, harmless - fp, banned + harmless
    detection, alarms, precision = tp / banned, fp / harmless, tp / (tp + fp)
    rows = [["Harmless", tn, fp], ["Banned", fn, tp]]
    missed = "That is the share of the positives that are missed."
    by_negatives = "You divided by the true negatives alone. Use the total of their row."
    return Problem(
        f"""
        An airport scanner looks for bags with banned contents, which are the positive class. Rows
        are true classes, and columns are what the scanner said.

        {table(["True class", "Said harmless", "Said banned"], rows)}

        Find its `detection rate`, its `false alarm rate` and its `precision`, each from 0 to 1.
        """,
        answer={
            "detection rate": number_joining_hints(
                detection, 0.005, {IS_PRECISION: precision, OF_ALL: tp / n, missed: fn / banned}
            ),
            "false alarm rate": number_joining_hints(
                alarms, 0.005, {OF_ALARMS: 1 - precision, OF_ALL: fp / n, by_negatives: fp / tn}
            ),
            "precision": number_joining_hints(
                precision,
                0.005,
                {IS_DETECTION: detection, "That is the accuracy.": (tp + tn) / n, OF_ALL: tp / n},
            ),
        },
        solution=f"""
        For each rate, first ask which bags it is a share *of*.

        - The detection rate is about the banned bags, in the bottom row. There are
          ${fn} + {tp} = {banned}$, and the share found is ${tp}/{banned} {equals(detection)}$.
        - The false-alarm rate is about the harmless bags, in the top row. There are
          ${tn} + {fp} = {harmless}$, and the share stopped is ${fp}/{harmless} {equals(alarms)}$.
        - Precision is about the alarms, in the right-hand column. There are
          ${fp} + {tp} = {fp + tp}$, and the real share is ${tp}/{fp + tp} {equals(precision)}$.
        """,
    )


@chapter.problem(points=2, section="Better than a coin?")
def inspector_who_beats_a_coin(rng: Generator) -> Problem:
    """Who has any skill?"""
    faulty, sound = 20 * whole(rng, 1, 4), 100 * whole(rng, 3, 9)
    skilled, quiet, loud, contrary = sample(rng, ["Asha", "Bram", "Cleo", "Dara"], 4)
    fair, low, high, mid = whole(rng, 5, 9), whole(rng, 1, 3), whole(rng, 15, 18), whole(rng, 6, 11)
    # The detection rate and the false-alarm rate, in twentieths.
    rates = {
        skilled: (fair + whole(rng, 2, 4), fair),
        quiet: (low, low),
        loud: (high, high + whole(rng, 0, 1)),
        contrary: (mid, mid + whole(rng, 1, 3)),
    }
    counts, working = [], []
    for name, (r, a) in sorted(rates.items()):
        tp, fp = faulty * r // 20, sound * a // 20
        counts.append([name, tp, fp])
        working.append([name, f"${tp}/{faulty} = {r / 20}$", f"${fp}/{sound} = {a / 20}$"])
    mistakes = {
        quiet: "That one has the best accuracy, but only by seldom raising the alarm.",
        loud: "That one finds the most faults, but rejects sound parts at least as readily.",
        contrary: "That one is likelier to reject a sound part than a faulty one.",
    }
    return Problem(
        f"""
        Four inspectors each check the same {faulty} faulty parts and {sound} sound ones.

        {table(["Inspector", "Faulty parts rejected", "Sound parts rejected"], counts)}

        On these figures, just one of them does better than tossing a suitably bent coin for each
        part. Which?
        """,
        answer=Choice(sorted(rates), skilled, mistakes),
        solution=f"""
        A coin ignores the part, so it rejects the same *share* of faulty and of sound parts. To
        beat it, the detection rate must exceed the false-alarm rate. So turn the counts into rates.

        {table(["Inspector", "Detection rate", "False-alarm rate"], working)}

        Only {skilled} passes. {quiet} makes the fewest mistakes, but a coin that rejects
        {5 * low}% of all parts would do as well. {loud} finds the most faults, but only by
        rejecting most of everything.
        """,
    )


@chapter.problem(points=3, section="One class against the rest", redraw=True)
def birdsong_one_against_rest(rng: Generator) -> Problem:
    """One bird against the rest."""
    birds = ["robin", "wren", "thrush"]
    matrix = [
        [whole(rng, 15, 45) if i == j else whole(rng, 2, 14) for j in range(3)] for i in range(3)
    ]
    k = whole(rng, 0, 2)
    bird, tp, n = birds[k], matrix[k][k], sum(map(sum, matrix))
    row, column = sum(matrix[k]), sum(counts[k] for counts in matrix)
    fp, tn = column - tp, n - row - column + tp
    diagonal = sum(matrix[i][i] for i in range(3)) - tp
    negatives = {
        "You kept to the diagonal. Mixing up two other birds still rightly says not this one.": (
            diagonal
        ),
        "You took away the row and the column, and so took their shared cell twice.": tn - tp,
        "That is all the negatives. Some of them raised false alarms.": n - row,
    }
    alarms = {
        OF_ALARMS: fp / column,
        OF_ALL: fp / n,
        "You swapped rows and columns. False alarms lie in the column.": (row - tp) / (n - column),
    }
    rows = [[name.title(), *counts] for name, counts in zip(birds, matrix, strict=True)]
    return Problem(
        f"""
        An app names birds from their song. Rows are true classes, and columns are its answers.

        {table(["True class", *(f"Said {name}" for name in birds)], rows)}

        Take the {bird} as the positive class, and lump the others together. How many
        `true negatives` are there? What is the `false alarm rate`, from 0 to 1?
        """,
        answer={
            "true negatives": number_joining_hints(tn, None, negatives),
            "false alarm rate": number_joining_hints(fp / (n - row), 0.005, alarms),
        },
        solution=f"""
        There are {n} songs, and the {bird}'s row holds {row}. So ${n} - {row} = {n - row}$ songs
        are negatives.

        The {bird}'s column holds {column} alarms, of which {tp} are real. The other {fp} are false.

        Every other negative is a true negative: ${n - row} - {fp} = {tn}$. That includes the
        {tn - diagonal} songs in which the other two birds were mixed up, since those answers
        rightly say "not a {bird}". The false-alarm rate is
        ${fp}/{n - row} {equals(fp / (n - row))}$.
        """,
    )


@chapter.problem(points=3, section="Three better questions", redraw=True)
def screening_precision_when_rare(rng: Generator) -> Problem:
    """The same test, a rarer illness."""
    r, a, p = 5 * whole(rng, 14, 19), whole(rng, 4, 15), 2 * whole(rng, 1, 5)
    real, false = r * p, a * (100 - p)
    precision = real / (real + false)
    mistakes = {
        "That is the precision in the trial, where the illness was far commoner.": r / (r + a),
        IS_DETECTION: r / 100,
        "That is the share of healthy people who are cleared. Look at the alarms.": 1 - a / 100,
        "That is the share of everyone who is ill and flagged. Divide by all the alarms.": (
            real / 10_000
        ),
        "You divided by the false alarms alone. Divide by all the alarms.": real / false,
    }
    return Problem(
        f"""
        In a trial in which half of the people were ill, a blood test had a detection rate of {r}%
        and a false-alarm rate of {a}%. It is now used to screen a town in which {p}% are ill. Both
        rates stay the same.

        What is its precision in the town, from 0 to 1?
        """,
        answer=number_joining_hints(precision, 0.005, mistakes),
        solution=f"""
        Imagine 10,000 townspeople, and fill in the column of alarms.

        - {100 * p} are ill, and the test flags {r}% of them: {real} real alarms.
        - {100 * (100 - p):,} are healthy, and it flags {a}% of them: {false} false alarms.

        $$\\text{{precision}} = {frac(real, f"{real} + {false}")} {equals(precision)}.$$

        In the trial it was ${r}/({r} + {a}) {equals(r / (r + a))}$. The test has not changed. There
        are just many more healthy people to raise false alarms, for each one who is ill.
        """,
    )


chapter.written(
    "why_accuracy_is_not_enough",
    title="Should the bank buy it?",
    points=3,
    section="Accuracy can hide everything",
    prompt="""
    One card payment in 200 is a fraud. A firm offers a bank a fraud detector that is "99%
    accurate". Write the bank a note of four or five sentences. Compare the claim with a baseline,
    say whether the detector could still be useful, and name two figures to ask for, with what each
    would tell the bank.
    """,
    rubric={
        "Says that passing every payment is 99.5% accurate": 1,
        "Says that it could still be useful, if its mistakes are mostly false alarms": 1,
        "Asks for the detection rate, and says what it means here": 0.5,
        "Asks for the precision or the false-alarm rate, and says what it means here": 0.5,
    },
    answer="""
    A detector that passes every payment is 99.5% accurate, so 99% is no evidence of skill. It could
    still be valuable, since a missed fraud costs far more than a false alarm. In 10,000 payments
    its 100 mistakes might all be false alarms, with all 50 frauds caught, or it might miss all 50
    and raise 50 false alarms too. Ask for the detection rate, which is the share of frauds that it
    catches. Ask also for the precision on payments like ours, which is the share of the payments
    it blocks that really are frauds.
    """,
)
