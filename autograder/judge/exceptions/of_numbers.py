"""Arithmetic, positions and shapes that do not work out."""

from autograder.judge.exceptions.meaning import NUMBER, Meaning

OF_NUMBERS = [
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
        rf"IndexError: invalid index to scalar|TypeError: '{NUMBER}' object is not subscriptable",
        "Square brackets follow a single number here, which has no keys or items. If a number can "
        "rightly get here, as a leaf of a tree can, deal with it first: `isinstance(value, dict)` "
        "tells a dict from anything else.",
        code=r"\[['\"]",
    ),
    Meaning(
        "index_on_number",
        rf"IndexError: invalid index to scalar|TypeError: '{NUMBER}' object (is not subscriptable"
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
        r"IndexError: index -?\d+ is out of bounds for axis \d+ with size 0",
        "An item is asked of an array that is empty. Find out why it is empty for this input.",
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
        r"IndexError: list assignment index",
        "This position does not exist, and assigning to it does not make the list longer. "
        "Positions start at 0 and stop one short of the length. `.append` adds an item.",
    ),
    Meaning(
        "out_of_range",
        r"IndexError: .*(out of range|pop from empty)",
        "This position does not exist. Positions start at 0 and stop one short of the length, so "
        "an empty list has none.",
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
        "Arrays of shapes {first} and {second} do not fit together. To combine two arrays item by "
        "item, NumPy needs them to have the same shape, apart from sizes of 1. Print the `.shape` "
        "of each side. `*` is item by item; `@` is the matrix product.",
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
]
