"""Collections, names and calls that Python cannot follow."""

from autograder.judge.exceptions.meaning import NUMBER, Meaning

OF_PYTHON = [
    Meaning(
        "nothing_to_choose_from",
        r"ValueError: (.*(arg is an empty sequence|argument is empty|of an empty sequence)"
        r"|zero-size array to reduction)",
        "There is no largest or smallest item, because there are no items. Find out why this is "
        "empty for this input. If it can rightly be, that case needs a rule of its own.",
    ),
    Meaning(
        "missing_key",
        r"KeyError: (?P<key>.+)",
        "There is no key `{key}` yet, and `+=` has to read the old value before it can add to it. "
        "Start the entry first, or use `d.get(key, 0)`.",
        code=r"\] *\+=",
    ),
    Meaning(
        "missing_key",
        r"KeyError: (?P<key>.+)",
        "There is no key `{key}` here. Look at which keys this input has. If that one may rightly "
        "be absent, test for it with `in` first.",
    ),
    Meaning(
        "unhashable",
        r"TypeError: .*unhashable type: '(numpy\.)?(?P<kind>ndarray|list)'",
        "An array or a list can change, so it cannot be in a set or be a dict's key. `tuple(...)` "
        "makes a fixed copy that can. A loop over a 2-D array gives whole rows.",
    ),
    Meaning(
        "unhashable",
        r"TypeError: .*unhashable type: '(?P<kind>dict|set)'",
        "A {kind} can change, so it cannot be in a set or be a dict's key. Keep such values in a "
        "list, or check that this is the value you meant.",
    ),
    Meaning(
        "number_as_sequence",
        rf"TypeError: argument of type '{NUMBER}' is not",
        "`in` looks inside what stands on its right, and here that is a single number. Check what "
        "that value is for this input, and whether an earlier test should have dealt with it.",
    ),
    Meaning(
        "number_as_sequence",
        rf"TypeError: object of type '{NUMBER}' has no len",
        "`len` is given a single number, which has no length. Check what that value is for this "
        "input.",
    ),
    Meaning(
        "number_as_sequence",
        rf"TypeError: (.*'{NUMBER}' (object )?(is not iterable|is not a container|has no len)"
        r"|iteration over a 0-d|len\(\) of unsized)",
        "A single number is used here as if it held several items. Check whether this should be "
        "the whole collection, or, if you mean to count up to that number, `range(n)`.",
    ),
    Meaning(
        "set_indexed",
        r"TypeError: 'set' object is not subscriptable",
        "A set has no order, and so no positions. `sorted(...)` makes a list of it.",
    ),
    Meaning(
        "fixed_sequence",
        r"TypeError: '(?P<kind>tuple|str|range)' object does not support item",
        "A {kind} cannot be changed once it is made. Build a new one, or work on `list(...)`.",
    ),
    Meaning(
        "changed_during_loop",
        r"RuntimeError: .* changed size during iteration",
        "The collection is changed while a loop runs over it. Loop over a copy, `list(...)`.",
    ),
    Meaning(
        "not_in_list",
        r"ValueError: .* not in list",
        "`.index` and `.remove` raise an error when the list does not hold the value. Check "
        "what the value is for this input, and whether the list should hold it.",
    ),
    Meaning(
        "unbound_local",
        r"UnboundLocalError: .*variable '(?P<name>\w+)'",
        "`{name}` is read before it has a value. It is set only further down, or in a branch or "
        "loop that did not run for this input. Assigning to a name anywhere in a function also "
        "hides anything of that name outside it.",
    ),
    Meaning(
        "missing_import",
        r"NameError: name '(?P<name>np|numpy|math|random|pd|itertools|collections|Counter)' is not",
        "`{name}` has not been imported under that name. Add the import, and run its cell.",
    ),
    Meaning(
        "unknown_name",
        r"NameError: name '(?P<name>\w+)' is not defined",
        "Nothing is called `{name}` here. Check its spelling against your parameters and "
        "variables, and that whatever defines or imports it has been run.",
    ),
    Meaning(
        "not_in_module",
        r"AttributeError: module '(?P<module>math|numpy)' has no attribute 'ln'",
        "`{module}` has no `ln`. Its natural logarithm is called `log`.",
    ),
    Meaning(
        "not_in_module",
        r"AttributeError: module '(?P<module>[\w.]+)' has no attribute '(?P<name>\w+)'",
        "`{module}` has nothing called `{name}`. Check the spelling, and which module holds it.",
    ),
    Meaning(
        "not_a_generator_method",
        r"AttributeError: '.*Generator' object has no attribute '(?P<name>\w+)'",
        "A NumPy generator has no `.{name}`. Its methods include `integers`, `random`, `uniform`, "
        "`normal`, `choice` and `permutation`.",
    ),
    Meaning(
        "no_such_attribute",
        r"AttributeError: '(?P<kind>[\w.]+)' object has no attribute '(?P<name>\w+)'",
        "This value is of type `{kind}`, which has no `.{name}`. Either it is not the value you "
        "meant, or that type does the job under another name.",
    ),
    Meaning(
        "wrong_call",
        r"TypeError: (?P<name>[\w.]+)\(\) (missing \d+ required|takes .* argument|got an unexp"
        r"|got multiple)",
        "This call does not give `{name}` the arguments that it takes. Compare it with the "
        "function's definition.",
    ),
    Meaning(
        "recursion",
        r"RecursionError",
        "Your code hit Python's recursion limit: the calls never end. There must be a case that "
        "returns without another call, and each call must be given a smaller problem than the one "
        "before.",
    ),
    Meaning(
        "exit",
        r"SystemExit",
        "Your code called `exit`, which ends the whole program. Use `return`.",
    ),
]
