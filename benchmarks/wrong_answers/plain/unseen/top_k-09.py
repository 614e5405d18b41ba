def top_k(values, k):
    out = []
    rest = values
    while rest and len(out) < k:
        m = max(rest)
        out.append(m)
        rest = [r for r in rest if r != m]
    return out

# cause: It removes every copy of the maximum at once.
# lines: 7
