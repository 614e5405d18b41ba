"""A value of one type, used as if it were of another."""

from autograder.judge.exceptions.meaning import Meaning

_ARRAY = r"AttributeError: 'numpy\.ndarray' object has no attribute "
_PANDAS_ONLY = (
    "value_counts|nunique|groupby|iloc|loc|apply|columns|idxmax|idxmin|to_numpy|to_list|iterrows"
    "|drop|dropna|sort_values"
)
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


OF_TYPES = [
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
]
