"""Questions that a person marks: finding answers, sharing them out, and taking marks in."""
