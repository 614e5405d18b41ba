"""The words for each kind of slip. They must be true of every edit that goes by that name."""

import re

# The likeliest first, which is the order of the search. `{}` is a piece of the student's line.
SLIPS = {
    "leaves_early": "It ends the loop in the first round that reaches it. Should it wait until "
    "the loop has seen everything, or is it not needed at all?",
    "in_the_loop": "Look at its indentation. It is inside the loop above it, and so runs in every "
    "round. Should it wait until that loop is over?",
    "in_the_branch": "Look at its indentation. It runs only when its branch is taken. What should "
    "happen in the other case?",
    "after_the_loop": "Look at its indentation. It stands outside the loop above it, and so runs "
    "only once that loop is over.",
    "after_the_branch": "Look at its indentation. It stands outside the branch above it, and so "
    "runs whether or not that branch is taken.",
    "equals_plus": "`=+` and `=-` do not add or subtract. Python reads them as `=` and a sign, so "
    "this throws away what `{}` held.",
    "overwrites": "Each time it runs, it throws away what `{}` held. Should it build on that?",
    "keeps_last": "Each time it runs, it replaces `{}`, so the last value always wins. Is the last "
    "one the one that you want?",
    "reset_in_loop": "It sets `{}` afresh in every round of the loop. Should that happen just "
    "once, before the loop?",
    "not_reset": "It sets `{}` just once, before the loop. Should each round have a fresh one?",
    "not_updated": "After it, `{}` still has its old value, and the next round depends on it.",
    "left_over": "`{}` was set by a loop that has ended, so it holds what the last round left.",
    "never_filled": "`{}` starts empty, and nothing is ever put into it.",
    "all_pairs": "This loop runs in full for every round of the one above, so each item meets "
    "every item of `{}`. Should the two be gone through side by side?",
    "swap": "It overwrites `{}` before the next line can use the old value, so nothing is swapped.",
    "no_return": "It works out a value, but does not hand it back.",
    "not_called": "`{}` is named here, but not called, so you get the function and not its result.",
    "result_dropped": "`{}` gives a value, but nothing here keeps it.",
    "in_place": "`{}` changes its list and gives back None, which is what this line then keeps.",
    "used_up": "It replaces `{}` inside the loop, so later rounds no longer have the original.",
    "caret": "In Python `^` is not a power: it compares binary digits.",
    "doubled": "`{}` doubles a value. Do you mean to square it?",
    "item_by_item": "On arrays, `*` multiplies item by item, which is not the matrix product.",
    "added_up": "On arrays, `+` adds item by item. It does not join them end to end.",
    "rounding": "`{}` throws away digits that the result needs.",
    "drops_sign": "`{}` throws away the sign. Can this value rightly be negative?",
    "direction": "`{}` makes a whole number. Does it round in the direction that you need?",
    "conversion": "`{}` turns the values into another type, and not every input survives that.",
    "stray_one": "`{}` may be off by one. Try a small input by hand. Does the 1 belong?",
    "boundary": "Look at the comparison `{}`. What should happen when its two sides are equal?",
    "opposite": "Look at the comparison `{}`. Try it with the left side smaller, equal and larger.",
    "comparison": "Look at the comparison `{}`. Say in words when it should hold, and compare.",
    "falsy": "It uses `{}` itself as True or False. Say which case you mean, since None, 0 and an "
    "empty list all count as false.",
    "type_test": "Look at the test `{}`. Does it allow for every type of value that can get here?",
    "repeats": "`{}` can hold the same value twice. Should that value count twice here?",
    "drops_repeats": "`{}` keeps each value only once. Do the repeats matter here?",
    "keys_only": "A loop over the dict `{}` gives only its keys.",
    "function": "Is `{}` the function that you want?",
    "default": "Look at what `{}` does when it is given no options.",
    "for_arrays": "`{}` does not treat an array as this step needs. Python's own functions and "
    "NumPy's differ there.",
    "brackets": "Check the order of operations in `{}`. Powers come first, then `*` and `/`, and "
    "then `+` and `-`.",
    "call_brackets": "In `{}`, check what belongs inside the function's brackets, and what should "
    "be done to its result.",
    "floor_division": "`//` rounds down to a whole number, and `/` keeps the fraction. Which does "
    "this line need?",
    "operator": "Look at the operator `{}`. Does it do what this step needs?",
    "accumulates": "It builds on what `{}` already held. Should it?",
    "not_looked_up": "`{}` says where to look in a list, an array or a dict. Does this step need "
    "the values that you would find by looking there?",
    "off_by_one": "Counting with `{}` may be off by one. Try the first and the last position by "
    "hand: counting starts at 0, and a range or slice stops before its end.",
    "axis": "Should `{}` work on rows or on columns? In NumPy, the place of an index or an "
    "`axis=` says which.",
    "swapped": "The parts of `{}` may be the wrong way round.",
    "other_side": "Check which part `{}` takes: the items before that position, or those after it.",
    "too_late": "It runs after the step above it, and so sees what that step has changed. Should "
    "it come first?",
    "one_item": "`{}` takes a single item. Do you want one item here, or a slice?",
    "past_the_end": "`{}` does not allow for the items running out. What if there are fewer than "
    "it expects?",
    "sign": "Check the sign of `{}`.",
    "constant": "Does `{}` belong here, and is it the right value?",
    "name": "Is `{}` the name that you mean here?",
    "position": "`{}` is an item. Do you want the item here, or its position?",
    "option": "Look at the arguments of `{}`. Is each one needed, and is one missing?",
    "condition": "Look at the test `{}`. Say in words when it should hold, and compare.",
    "stop": "Look at when this loop stops, and whether it should go on after this point.",
    "shared": "`{}` is not copied here, so a change to one name's value shows under the other.",
    "transposed": "Check whether `{}` has its rows and columns the right way round.",
    "type": "`{}` is not of the type that the next step needs. A list, an array and a whole number "
    "each behave in their own way.",
    "order": "Look at the order of the items in `{}`. Which order do you need?",
    "unordered": "`{}` does not keep its items in the order that they came in. Which order does "
    "the rest of your code expect?",
    "extra_step": "Compare `{}` with what the exercise asks for. Should part of it be left out?",
    "scale": "Should `{}` be multiplied or divided by something here?",
    "missing_step": "Does the exercise use `{}` just as it is here, or do something to it first? "
    "Compare the two, term by term.",
    "one_out": "`{}` may be 1 too high or too low here.",
    "one_pass": "This loop goes through once. Is one pass enough to finish the job?",
    "not_placed": "This loop can end without having found a place, and then `{}` is lost.",
    "stored_name": "It stores its value in `{}`. Is that the name that you mean?",
    "other_value": "Is `{}` the value that this step needs?",
    "stray_line": "Does the exercise call for this line at all?",
    "zero": "`{}` can be zero here, and that case needs a rule of its own.",
    "empty": "`{}` can be empty here, and that case needs a rule of its own.",
    "when_empty": "It goes wrong when `{}` is empty. That case may need an answer of its own.",
    "when_alike": "It goes wrong when `{}` has fewer than two distinct values. That case may need "
    "an answer of its own.",
    "when_zero": "It goes wrong when `{}` is 0. That case may need an answer of its own.",
    "last_case": "When the code gets past this block, nothing is returned. That case needs an "
    "answer too.",
}
# These are seen in a run, and no edit is needed to vouch for them.
SIGHTINGS = {
    "default_kept": "The default value of `{}` is made once, and shared by all calls. So each call "
    "starts with what the last one left in it.",
    "global_kept": "`{}` lives outside the function and is changed by it, so the same input gives "
    "another result the second time.",
    "changed_in_loop": "It changes `{}` while a loop is going through that very list, so the loop "
    "skips some items.",
    "log_of_zero": "It takes the logarithm of 0, which is minus infinity, and 0 times that is nan.",
    "bad_division": "It divides by zero, which gives an infinity or a nan.",
    "bad_value": "This is where a nan first appears.",
    "same_call": "It makes a call with the very same arguments as one that is still going, so the "
    "calls never end. Should it pass something smaller, or should the function have returned "
    "before this line?",
    "endless_calls": "This call is made again and again, and never gets to a case that returns.",
    "returns_none": "What it returns here is None.",
    "no_more_lines": "The function ends after this line without a `return`, and so gives None.",
    "never_used": "The function never uses `{}`. Should the result depend on it?",
}
# What a beginner may not know of the function that a slip names.
_FACTS = {
    "function": {
        "log": "It takes the natural logarithm, to base e, unless it is given another base.",
        "log2": "It takes the logarithm to base 2.",
        "log10": "It takes the logarithm to base 10.",
        "sum": "It adds up the values themselves.",
        "mean": "It adds up the values, and divides by their number.",
        "len": "It counts all the items, whatever their values.",
        "min": "It gives the smallest value.",
        "max": "It gives the largest value.",
        "argmin": "It gives the position of the smallest value.",
        "argmax": "It gives the position of the largest value.",
        "any": "It holds as soon as one item does.",
        "all": "It holds only if every item does.",
        "std": "It gives the standard deviation, which is the square root of the variance.",
        "var": "It gives the variance, which is the square of the standard deviation.",
        "append": "It adds its argument as one item, even if that is a list.",
        "extend": "It adds each item of its argument separately.",
        "pop": "On a list it takes a position, and not a value.",
        "remove": "It takes a value, and not a position.",
        "shuffle": "It works in place, and gives back None.",
    },
    "default": {
        **dict.fromkeys(("sorted", "sort"), "It compares whole items, smallest first."),
        **dict.fromkeys(
            ("min", "max"), "It compares whole items, so pairs go by their first part."
        ),
        **dict.fromkeys(("var", "std"), "It divides by the number of values."),
        **dict.fromkeys(("zeros_like", "full"), "It copies the type of what it is given."),
        "zeros": "It makes an array of floats.",
        "choice": "It can draw the same item twice.",
        "get": "It gives None for a key that is missing.",
        "log": "It takes the natural logarithm, to base e.",
        "pop": "It takes the last item.",
        "enumerate": "It counts from 0.",
    },
}


def words_for(slip: str, piece: str) -> str:
    words = (SLIPS | SIGHTINGS)[slip].replace("{}", piece)
    fact = _FACTS.get(slip, {}).get(re.sub(r".*\.", "", piece))
    return f"{words} {fact}" if fact else words
