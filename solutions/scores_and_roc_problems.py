"""Pencil-and-paper problems on thresholds, the area under the ROC curve, F1 and calibration."""

import numpy as np
from numpy.random import Generator

from autograder.author import Chapter, Choice, Number, Problem, table

chapter = Chapter(
    "scores_and_roc_problems",
    number=3.5,
    title="Scores and the ROC curve",
    lesson="chapters/scores_and_roc.html",
    optional=True,
    intro="""
    Place a point of an ROC curve, count its area, and price a decision, all with pencil and
    calculator. Keep at least three decimals as you go. The data is made up.
    """,
)


def scanned(scores: np.ndarray, labels: np.ndarray) -> str:
    rows = [[score, "Faulty" if y else "Sound"] for score, y in zip(scores, labels, strict=True)]
    return table(["Score", "Truth"], rows)


def listed(values: np.ndarray) -> str:
    return ", ".join(map(str, sorted(values.tolist(), reverse=True)))


@chapter.problem(points=2, section="A score and a threshold", redraw=True)
def roc_point_by_hand(rng: Generator) -> Problem | None:
    """One point of an ROC curve."""
    scores = rng.choice(np.arange(5, 100, 5), 10, replace=False)
    labels = (rng.random(10) < scores / 100).astype(int)
    faulty, sound = scores[labels == 1], scores[labels == 0]
    if min(len(faulty), len(sound)) < 3:
        return None
    t = rng.choice(faulty)
    caught, false = np.sum(faulty >= t), np.sum(sound >= t)
    alarms = caught + false
    if not false or caught == len(faulty) or alarms in (len(faulty), len(sound), 10):
        return None
    return Problem(
        f"""
        A scanner scores ten parts, and raises the alarm when the score is at least {t}. Faulty
        parts are the positives. Find the detection rate and the false-alarm rate.

        {scanned(scores, labels)}
        """,
        answer={
            "detection": Number(
                caught / len(faulty),
                within=0.005,
                mistakes={
                    (caught - 1) / len(faulty): "A score equal to the threshold raises the alarm.",
                    caught / alarms: "That is the precision. Divide by all the faulty parts.",
                    caught / 10: "Divide by the faulty parts alone, and not by all ten.",
                },
            ),
            "false_alarm": Number(
                false / len(sound),
                within=0.005,
                mistakes={
                    false / alarms: "That is a share of the alarms. Divide by all the sound parts.",
                    false / 10: "Divide by the sound parts alone, and not by all ten.",
                },
            ),
        },
        solution=rf"""
        Take one class at a time, since each rate comes from one row of the confusion matrix.

        The faulty parts score {listed(faulty)}. The threshold is reached by {caught} of these
        {len(faulty)}, counting the one that equals it, so the detection rate is
        ${caught}/{len(faulty)} = {caught / len(faulty):.3f}$.

        The sound parts score {listed(sound)}. The threshold is reached by {false} of these
        {len(sound)}, so the false-alarm rate is ${false}/{len(sound)} = {false / len(sound):.3f}$.
        """,
    )


@chapter.problem(points=2, section="The area under the curve", redraw=True)
def auc_by_counting_pairs(rng: Generator) -> Problem | None:
    """The area, by counting pairs."""
    faulty = np.sort(rng.choice(np.arange(3, 13), rng.integers(3, 5), replace=False))[::-1]
    sound = rng.choice(np.arange(1, 11), 5, replace=False)
    beaten, tied = (faulty[:, None] > sound).sum(axis=1), (faulty[:, None] == sound).sum(axis=1)
    wins, ties, pairs = beaten.sum(), tied.sum(), len(faulty) * len(sound)
    if not ties:
        return None
    area = (wins + ties / 2) / pairs
    working = table(
        ["Faulty part's score", "Sound parts beaten", "Sound parts tied"],
        zip(faulty, beaten, tied, strict=True),
    )
    return Problem(
        f"""
        The faulty parts in a batch score {listed(faulty)}. The sound parts score {listed(sound)}.
        Faulty parts are the positives. What is the area under the ROC curve?
        """,
        answer=Number(
            area,
            within=0.005,
            mistakes={
                wins / pairs: "That gives nothing for a tie. A tied pair counts as half a win.",
                (wins + ties) / pairs: "That counts a tie as a whole win. It counts as half.",
                1 - area: "That is the area above the curve. The faulty part should score higher.",
            },
        ),
        solution=rf"""
        The area is the share of the pairs of a faulty and a sound part that the faulty one wins.
        There are ${len(faulty)} \times {len(sound)} = {pairs}$ pairs. Count them row by row.

        {working}

        A tie counts as half, so the area is $({wins} + {ties}/2)/{pairs} = {area:.3f}$.
        """,
    )


@chapter.problem(points=3, section="When positives are rare", redraw=True)
def f1_from_an_roc_point(rng: Generator) -> Problem:
    """From the ROC curve to F1."""
    positives, negatives = 20 * rng.integers(2, 11), 1000 * rng.integers(2, 7)
    recall, rate = rng.integers(12, 20) / 20, rng.integers(3, 13) / 100
    tp, fp = round(recall * positives), round(rate * negatives)
    precision, f1 = tp / (tp + fp), 2 * tp / (tp + fp + positives)
    return Problem(
        f"""
        A fraud detector works at the point of its ROC curve where the false-alarm rate is {rate}
        and the detection rate is {recall}. It checks {positives} fraudulent payments and
        {negatives:,} honest ones. Find its precision and its F1 score.
        """,
        answer={
            "precision": Number(
                precision,
                within=0.005,
                mistakes={
                    recall / (recall + rate): """That would hold if the classes were equally common.
                        Turn each rate into a count first.""",
                    1 - precision: "That is the share of the alarms that are false.",
                },
            ),
            "f1": Number(
                f1,
                within=0.005,
                mistakes={
                    (precision + recall) / 2: """That is the plain mean of precision and recall. F1
                        averages their reciprocals, and turns the result back over.""",
                    f1 / 2: "That is half of F1. The formula has a 2 on top.",
                },
            ),
        },
        solution=rf"""
        Rates hide the sizes of the classes, so turn them into counts. The detector catches
        ${recall} \times {positives} = {tp}$ frauds, and misses {positives - tp}. It raises
        ${rate} \times {negatives} = {fp}$ false alarms.

        So the precision is ${tp}/({tp} + {fp}) = {precision:.3f}$, and

        $$F_1 = \frac{{2 \times {tp}}}{{2 \times {tp} + {fp} + {positives - tp}}} = {f1:.3f}.$$

        It lies nearer to the smaller of precision and recall than their plain mean does.
        """,
    )


@chapter.problem(points=2, section="Choosing the threshold", redraw=True)
def reject_after_calibrating(rng: Generator) -> Problem | None:
    """Pass or reject?"""
    alarm, miss = rng.integers(2, 10), 5 * rng.integers(3, 13)
    score, similar, faulty = rng.integers(10, 17) / 20, 200, rng.integers(4, 60)
    t, q = alarm / (alarm + miss), faulty / similar
    if abs(q - t) < 0.03:
        return None
    right, wrong = ("Reject", "Pass") if q > t else ("Pass", "Reject")
    hints = {
        "Pass": """Most such parts are sound, but the two mistakes do not cost the same. Compare the
            share that were faulty with the threshold that the costs give.""",
        "Reject": """The score is not a probability. Estimate that from the earlier parts, and
            compare it with the threshold that the costs give.""",
    }
    return Problem(
        f"""
        Rejecting a sound part costs £{alarm}, passing a faulty part costs £{miss}, and right
        decisions cost nothing. Above what `threshold` on the probability of a fault is it cheaper
        to reject a part?

        A new part scores {score}. Of {similar} earlier parts with about that score, {faulty} were
        faulty. On that evidence, which `decision` has the lower expected cost?
        """,
        answer={
            "threshold": Number(
                t,
                within=0.005,
                mistakes={
                    1 - t: "The costs are swapped. Dear misses should make the threshold low.",
                    alarm / miss: "That is the ratio of the costs. Divide by their sum instead.",
                    0.5: "A half is the threshold only when the two mistakes cost the same.",
                },
            ),
            "decision": Choice(["Pass", "Reject"], right=right, mistakes={wrong: hints[wrong]}),
        },
        solution=rf"""
        With a probability $q$ of a fault, passing costs ${miss}q$ on average, and rejecting costs
        ${alarm}(1 - q)$. They are equal at $q = {alarm}/({alarm} + {miss}) = {t:.3f}$.

        The score is not calibrated: the earlier parts put $q$ at ${faulty}/{similar} = {q:g}$, and
        not at {score}. So passing costs about £{miss * q:.2f}, and rejecting about
        £{alarm * (1 - q):.2f}. {right} the part.
        """,
    )


chapter.written(
    "what_an_auc_promises",
    title="What an AUC promises",
    section="When positives are rare",
    points=4,
    prompt="""
    A firm sells a test for an illness that one person in a thousand has. Its leaflet says: "With an
    AUC of 0.95, the test is right 95% of the time, so a positive result means that you are almost
    surely ill." In about 150 words, say what the AUC does mean, show with numbers of your own why
    the conclusion does not follow, and say what you would ask the firm for instead.
    """,
    rubric={
        "The AUC is the chance that a random ill person outscores a random healthy one": 1,
        "It involves no threshold and ignores how rare the illness is, so it is not an accuracy": 1,
        "A correct example in which false alarms far outnumber real ones": 1,
        "Asks for precision and recall at the threshold in use, in a population like this one": 1,
    },
    answer="""
    The AUC says that if we pick one ill and one healthy person at random, the ill one has the
    higher score 95% of the time, with ties counting half. It describes the ranking. It is not the
    share of right results, which depends on a threshold, and it would be the same however rare the
    illness was.

    Suppose that at the firm's threshold the test detects 90% of the ill, with a false-alarm rate of
    10%. That point fits an AUC of 0.95. Among 100,000 people, 100 are ill and 90 of them test
    positive. So do 9,990 of the 99,900 healthy people. The precision is 90/10,080, so fewer than
    one positive result in a hundred is real.

    I would ask for the precision and recall at the threshold that the test uses, measured on new
    people among whom the illness is just as rare.
    """,
)
