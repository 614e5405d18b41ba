"""Tell a student when, and why, the same work was given another mark."""

from datetime import date

from autograder.grading.record.history import Facts, other_work, why_the_verdict_changed


def marked_again(old: Facts, new: Facts, then: Facts, now: Facts, today: date) -> dict[str, str]:
    """A sentence for each such question, which stays until the student hands in other work.

    It gives no figure, since the instructor may never have handed the earlier mark back.
    """
    if old.get("work") != new["work"]:
        return {}
    sentences = dict(old.get("marked_again", {}))
    for name, score in new["scores"].items():
        before = old["scores"].get(name)
        is_another = None not in (before, score) and before != score
        if other_work(name, old, new):
            sentences.pop(name, None)
        elif is_another and (cause := _cause(name, old, new, then, now)):
            sentences[name] = (
                f"Marked again on {today.day} {today:%B %Y}, because {cause}. "
                "Earlier feedback may show another mark."
            )
    return sentences


def _cause(name: str, old: Facts, new: Facts, then: Facts, now: Facts) -> str:
    """Empty for an adjustment, which explains itself."""
    before, after = (facts.get("by_hand", {}).get(name) for facts in (old, new))
    if before or after:
        if not (before and after) or None in (before["items"], after["items"]):
            return ""
        if before["items"] != after["items"]:
            return "a marker read your answer again"
        if before["worth"] != after["worth"]:
            return "the rubric changed"
    elif old["verdicts"][name] != new["verdicts"][name]:
        return why_the_verdict_changed(name, old, new, then, now)
    return "the points changed" if old["points"][name] != new["points"][name] else ""
