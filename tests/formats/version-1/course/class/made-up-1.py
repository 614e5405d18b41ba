import numpy as np

def entropy(labels):
    p = np.unique(labels, return_counts=True)[1] / len(labels)
    return -np.sum(p * np.log2(p))

def conditional_entropy(feature, labels):
    return sum(np.mean(feature == v) * entropy(labels[feature == v]) for v in set(feature))

def information_gain(feature, labels):
    return entropy(labels) - conditional_entropy(feature, labels)

def gain_ratio(feature, labels):
    return information_gain(feature, labels) / entropy(feature) if len(set(feature)) > 1 else 0
