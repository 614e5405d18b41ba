def top_k(values, k):
    big = []
    for v in values:
        if v > k:
            big.append(v)
    big.sort(reverse=True)
    return big

# cause: It keeps the values greater than k instead of the k greatest.
# lines: 4
