"""The lesson's ten points, each as its two features and its label."""


def data() -> list[list[int]]:
    heights = [3, 8, 1, 4, 6, 5, 9, 7, 2, 10]
    labels = [-1, 1, 1, -1, 1, 1, 1, -1, -1, -1]
    return [[i + 1, heights[i], labels[i]] for i in range(10)]
