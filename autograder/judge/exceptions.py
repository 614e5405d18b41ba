"""What the exceptions that beginners meet mean, whatever the exercise.

Each entry is matched on the exception's own words, and claims no more than they prove.
"""

import re
from dataclasses import dataclass

from autograder.model.answer import Answer

_ARRAY = r"AttributeError: 'numpy\.ndarray' object has no attribute "
_PANDAS_ONLY = (
    "value_counts|nunique|groupby|iloc|loc|apply|columns|idxmax|idxmin|to_numpy|to_list|iterrows"
    "|drop|dropna|sort_values"
)
_NUMBER = r"(?:int|float|bool|numpy\.(?:int|float|bool)\w*)"
_FOR_LIST_METHOD = {
    "count": "To count a value in an array, compare and add up: `np.sum(a == value)`.",
    "index": "`np.argmax(a)` finds where the largest item is, `np.flatnonzero(a == v)` any other.",
    "append": "An array cannot grow. Collect the items in a list, and make an array at the end.",
    "extend": "An array cannot grow. `np.concatenate` makes a new one from several.",
    "insert": "An array cannot grow. `np.insert` returns a new one.",
    "remove": "An array cannot shrink. A mask such as `a[a != value]` makes a new one.",
    "pop": "An array cannot shrink. A slice or `np.delete` makes a new one.",
    "reverse": "`a[::-1]` is an array in reverse order.",
}


@dataclass(frozen=True)
class Meaning:
    """`pattern` is for "Type: message", and `code` for the line. `words` may quote groups."""

    name: str
    pattern: str
    words: str
    code: str = ""


# The first that fits is used, so the particular comes before the general. Keys hold these names.
MEANINGS = [
    Meaning(
        "truth_of_array",
        r"ValueError: The truth value of an (empty )?array",
        "An array is used where Python needs one True or False, as it does for `if`, `not`, `and`, "
        "`or`, `max` and `a < x < b`. Comparing an array gives an answer for each item. Say which "
        "you mean: `.all()`, `.any()`, or `len(a) == 0` for an empty array. To combine two masks "
        "item by item, write `(...) & (...)` or `(...) | (...)`.",
    ),
    Meaning(
        "generator_in_numpy",
        r"TypeError: Calling np\.sum\(generator\)|(TypeError|AttributeError): .*'generator'"
        r"|TypeError: .*type generator",
        "`(... for ... in ...)` without square brackets is a generator, which hands out its items "
        "once and cannot be measured, indexed or given to NumPy. Put square brackets around it to "
        "make a list, or use Python's own `sum`.",
    ),
    Meaning(
        "dict_view",
        r"(TypeError|AttributeError): .*\b(?P<kind>dict_values|dict_keys|dict_items|map|zip)"
        r"('| which)",
        "A `{kind}` object can be looped over, but is neither a list nor an array. Turn it into "
        "one first, with `list(...)` or `np.array(list(...))`.",
    ),
    *(
        Meaning(
            "list_method_on_array",
            f"{_ARRAY}'{method}'",
            f"`.{method}` is a method of lists, and this is a NumPy array. {instead}",
        )
        for method, instead in _FOR_LIST_METHOD.items()
    ),
    Meaning(
        "pandas_on_array",
        rf"{_ARRAY}'(?P<name>{_PANDAS_ONLY})'",
        "`.{name}` belongs to pandas, and this is a NumPy array. Look for the NumPy way, such as "
        "`np.unique` or a boolean mask.",
    ),
    Meaning(
        "function_as_method",
        rf"{_ARRAY}'(?P<name>unique|median|abs|sqrt|log|log2|exp|square|isin|bincount|inv)'",
        "An array has no method `.{name}`. NumPy has it as a function, which takes the array as "
        "its argument.",
    ),
    Meaning(
        "no_such_array_method",
        rf"{_ARRAY}'(?P<name>\w+)'",
        "This is a NumPy array, which has no `.{name}`. Its items are reached by position or by a "
        "loop, and `len(a)` and `a.shape` give its size.",
    ),
    Meaning(
        "array_method_on_list",
        r"AttributeError: '(?P<kind>list|tuple|range)' object has no attribute '(?P<name>shape|size"
        r"|sum|mean|std|var|min|max|argmax|argmin|argsort|T|reshape|astype|any|all|dot|tolist)'",
        "`.{name}` belongs to NumPy arrays, and this is a {kind}. `np.array(...)` makes an array "
        "of it.",
    ),
    Meaning(
        "none_used",
        r"(TypeError|AttributeError): .*NoneType",
        "A value here is `None`. That is what comes back from a function that ends without "
        "`return`, and from methods that work in place, such as `.sort()`, `.append()` and "
        "`rng.shuffle()`. If `None` is a proper value here, test for it with `is None` first.",
    ),
    Meaning(
        "not_called",
        r"(TypeError|AttributeError): .*'(builtin_function_or_method|function|method"
        r"|numpy\._ArrayFunctionDispatcher)'",
        "A function is used here as if it were a value. Call it, with round brackets: `a.sum()` "
        "and not `a.sum`, `f(x)` and not `f[x]`.",
    ),
    Meaning(
        "not_callable",
        r"TypeError: '(?P<kind>[\w.]+)' object is not callable",
        "Round brackets follow a value of type `{kind}`, so Python tries to call it. Indexing "
        "takes square brackets, a product needs its `*`, and `.shape` takes no brackets. A "
        "variable named like a function, such as `sum`, also hides that function.",
    ),
    Meaning(
        "caret",
        r"TypeError: (unsupported operand type\(s\) for \^|ufunc 'bitwise_xor')",
        "In Python `^` is not a power: it compares binary digits. A power is written `**`.",
    ),
    Meaning(
        "mask_brackets",
        r"TypeError: (unsupported operand type\(s\) for [&|]: 'float'|ufunc 'bitwise_(and|or)')",
        "`&` and `|` are applied before `<` and `==`, so here they meet numbers and not masks. Put "
        "round brackets around each comparison.",
        code=r"[<>]|[=!]=",
    ),
    Meaning(
        "arithmetic_on_list",
        r"TypeError: (unsupported operand type\(s\) for .*'list'|bad operand type for .*'list'"
        r"|can only concatenate list|'[<>]=?' not supported between instances of .*'list')",
        "One side of this operation is a list, and lists do no arithmetic or comparison item by "
        "item. Make it an array with `np.array(...)`, or work on one item at a time. To add an "
        "item to a list, use `.append`.",
    ),
    Meaning(
        "tuple_as_value",
        r"TypeError: (unsupported operand type\(s\) for .*'tuple'|can only concatenate tuple"
        r"|'tuple' object cannot be interpreted|'[<>]=?' not supported between .*'tuple')",
        "A tuple is used here as if it were one value. `a.shape`, `np.where(mask)` and `np.unique` "
        "with counts all give tuples, as does a stray comma. Unpack it, or pick one part.",
    ),
    Meaning(
        "sequence_times_float",
        r"TypeError: can't multiply sequence by non-int",
        "A list, tuple or string is being multiplied, which in Python means repeating it. "
        "Arithmetic needs a number or an array of numbers.",
    ),
    Meaning(
        "bincount_of_non_integers",
        r"TypeError: Cannot cast array data from .* to dtype\('int",
        "This needs whole numbers, and is given strings or decimals. `np.bincount`, for one, "
        "counts only integers, while `np.unique` can count the values of any array.",
    ),
    Meaning(
        "string_as_number",
        r"ValueError: (invalid literal for int|could not convert string to float)",
        "A string is being turned into a number, or stored in an array of numbers such as "
        "`np.zeros` makes. Strings can be compared, counted and kept in a list as they are.",
    ),
    Meaning(
        "arithmetic_on_strings",
        r"(UFuncTypeError|_?UFuncNoLoopError|TypeError): .*(dtype\('<U|StrDType|flexible type"
        r"|(operand type|not supported between).*'(numpy\.)?str_?'|can only concatenate str)",
        "A string is used here in arithmetic, or is compared with a number. Strings can be "
        "counted and compared with each other, but not added up or averaged.",
    ),
    Meaning(
        "log_of_zero",
        r"ValueError: (math domain error|expected a positive input)",
        "The logarithm exists only for numbers above 0, and here it is given 0 or less. If the "
        "term stands for something that never occurs, leave it out.",
        code=r"^(?!.*sqrt).*log",
    ),
    Meaning(
        "outside_domain",
        r"ValueError: (math domain error|expected a (positive|nonnegative) input)",
        "A function is given a number for which it has no value, such as the square root of a "
        "negative number or the logarithm of 0. Check the signs of what goes in.",
    ),
    Meaning(
        "division_by_zero",
        r"ZeroDivisionError",
        "The divisor is 0 for this input. If it can rightly be 0, as the size of an empty group "
        "can, deal with that case before dividing.",
    ),
    Meaning(
        "too_many_indices",
        r"IndexError: too many indices.* is (?P<has>\d+)-dimensional, but (?P<used>\d+)",
        "There is an index too many: the array is {has}-dimensional, and is given {used}. A row or "
        "a column taken from a table has one dimension left.",
    ),
    Meaning(
        "index_on_number",
        rf"IndexError: invalid index to scalar|TypeError: '{_NUMBER}' object (is not subscriptable"
        r"|does not support item)",
        "Square brackets follow a single number, which has no items. There is an index too many, "
        "or the name already holds one item, as `x` does in `for x in values`.",
    ),
    Meaning(
        "mask_length",
        r"IndexError: boolean index did not match",
        "A mask needs one True or False for each row that it selects from, and this one has "
        "another length. Was it made from another array, or before some rows were taken out?",
    ),
    Meaning(
        "out_of_range",
        r"IndexError: index (?P<index>-?\d+) is out of bounds for axis (?P<axis>\d+) with size "
        r"(?P<size>\d+)",
        "Position {index} is asked for along axis {axis}, whose length is {size}. Positions start "
        "at 0 and stop one short of the length. Check where the index comes from: the end of a "
        "range, the length of another axis, or a value used as a position.",
    ),
    Meaning(
        "out_of_range",
        r"IndexError: .*(out of range|pop from empty)",
        "This position does not exist. Positions start at 0 and stop one short of the length, so "
        "an empty list has none. Assigning to a position does not make a list longer.",
    ),
    Meaning(
        "list_indexed_as_array",
        r"TypeError: (list|tuple) indices must be integers or slices, not (tuple|list)",
        "A list takes one position at a time, as in `rows[i][j]`. Only an array takes `[i, j]` or "
        "a list of positions.",
    ),
    Meaning(
        "array_as_integer",
        r"TypeError: only integer scalar arrays can be converted",
        "A whole array stands where one integer is needed. A list cannot be indexed by an array "
        "or a mask, and `range` needs a length. Make the list an array, or pass one number.",
    ),
    Meaning(
        "leaf_as_dict",
        r"TypeError: string indices must be integers"
        r"|AttributeError: '(numpy\.)?(str_?|int\d*)' object has no attribute "
        r"'(keys|items|values|get)'",
        "A string or number is used here as if it were a dict. Test with `isinstance(value, dict)` "
        "before looking inside, and note that a loop over a dict gives its keys, not its values.",
    ),
    Meaning(
        "float_index",
        r"TypeError: ('(numpy\.)?float\d*' object cannot be interpreted as an integer"
        r"|slice indices must be integers|.* indices must be integers.*float)",
        "A position or a count must be an integer, and this one is not. `/` always gives a float, "
        "even in `6 / 2`: `//` gives an integer, and `int(...)` converts one.",
    ),
    Meaning(
        "float_index",
        r"IndexError: (only integers, slices|arrays used as indices must be)",
        "An array is indexed by integers or by a mask, and this index is neither. It may be a "
        "string, or a float: `/`, `np.zeros` and `np.array([])` all give floats.",
    ),
    Meaning(
        "not_an_integer",
        r"TypeError: ('(?P<kind>[\w.]+)' object cannot be interpreted as an integer)",
        "One integer is needed here, and the value is of type `{kind}`. To count through its "
        "items, use `range(len(...))`.",
    ),
    Meaning(
        "string_index",
        r"TypeError: (list|tuple) indices must be integers",
        "A list is indexed by position, and this index is not an integer. To look things up by "
        "name, use a dict.",
    ),
    Meaning(
        "array_as_number",
        r"TypeError: only (length-1|size-1|0-dimensional) arrays can be converted",
        "A whole array stands where one number is needed. `int`, `float` and the functions of "
        "`math` take one number; NumPy's own, such as `np.log` and `.astype`, take arrays.",
    ),
    Meaning(
        "array_as_number",
        r"TypeError: type numpy\.ndarray doesn't define __round__",
        "Python's `round` takes one number, and this is an array. `np.round` takes arrays.",
    ),
    Meaning(
        "ragged",
        r"ValueError: setting an array element with a sequence",
        "Each place in an array holds one value, and all its rows have one length. Here a whole "
        "sequence goes into one place, or the rows differ in length. A list can hold such parts.",
    ),
    Meaning(
        "unpacking",
        r"ValueError: (too many|not enough) values to unpack|TypeError: cannot unpack",
        "The names on the left of `=`, or after `for`, do not match the number of values that "
        "arrive. Print the value to see its parts. A loop gives one item at a time: pairs come "
        "from `zip`, `enumerate` or a dict's `.items()`.",
    ),
    Meaning(
        "broadcast",
        r"ValueError: .*broadcast.*?(?P<first>\([\d, ]*\)).*?(?P<second>\([\d, ]*\))",
        "Arrays of shapes {first} and {second} do not fit together. Item by item, NumPy lines "
        "shapes up from the right, and each pair of sizes must be equal or hold a 1. Check which "
        "rows and which axis each side comes from. `*` is item by item; `@` is the matrix product.",
    ),
    Meaning(
        "matrix_product",
        r"ValueError: (matmul: |shapes .* not aligned)",
        "In a matrix product the left side needs as many columns as the right side has rows. "
        "Write down the shape of each factor, and look for a missing `.T` or a wrong order.",
    ),
    Meaning(
        "not_invertible",
        r"LinAlgError: (Last 2 dimensions|Singular|\d-dimensional array given)",
        "Only a square matrix with independent columns can be inverted or solved with, and this "
        "is not one. Write down the shape of each factor, and check the order of the product.",
    ),
    Meaning(
        "no_such_axis",
        r"AxisError",
        "The array has no such axis. A 1-D array has only axis 0, and a table has 0 and 1. Many "
        "NumPy functions, such as `np.sum` and `np.max`, read a second argument as the axis.",
    ),
    Meaning(
        "shape_as_arguments",
        r"TypeError: Cannot interpret '\d+' as a data type",
        "NumPy reads the second argument as a data type. A shape is one argument, in brackets of "
        "its own: `np.zeros((rows, columns))`.",
    ),
    Meaning(
        "unequal_split",
        r"ValueError: (array split does not result|cannot reshape array)",
        "The items do not divide into parts of that size. `np.split` and `reshape` need an exact "
        "fit, while `np.array_split` allows parts that differ by one.",
    ),
    Meaning(
        "integer_array",
        r"(UFuncTypeError|_?UFuncOutputCastingError): Cannot cast ufunc .*float",
        "An array of integers cannot take decimals in place. Write `a = a / b` and not `a /= b`, "
        "or start from an array of floats.",
    ),
    Meaning(
        "nothing_to_choose_from",
        r"ValueError: (.*(arg is an empty sequence|argument is empty|of an empty sequence)"
        r"|zero-size array to reduction)",
        "There is no largest or smallest item, because there are no items. Find out why this is "
        "empty for this input, and deal with that case first.",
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
        "be absent, test for it with `in`, or use `d.get(key, default)`.",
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
        rf"TypeError: (.*'{_NUMBER}' (object )?(is not iterable|is not a container|has no len)"
        r"|iteration over a 0-d|len\(\) of unsized)",
        "A single number is used here as if it held several items. To count up to it, loop over "
        "`range(n)`. Otherwise, check whether this should be the whole collection.",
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
        "`.index` and `.remove` raise an error when the list does not hold the value. Test with "
        "`in` first, and check that it has not been removed already.",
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


def meaning_of(answer: Answer) -> tuple[str, str] | None:
    """A name for the exception that an answer raised, and words that lead with its line."""
    place = re.fullmatch(r".*?, line (\d+):\s*(.*)", answer.lines[-1]) if answer.lines else None
    code = place[2] if place else ""
    for meaning in MEANINGS:
        found = re.match(meaning.pattern, f"{answer.error}: {answer.message}")
        if found and re.search(meaning.code, code):
            words = meaning.words.format(**found.groupdict())
            return meaning.name, f"Line {place[1]}: {words}" if place else words
    return None


def kind_of_error(answer: Answer) -> str:
    found = meaning_of(answer)
    return found[0] if found else ""
