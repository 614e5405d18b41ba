/** A leaf's label, or a question as [feature, threshold, left, right]. */
export type PackedTree = number | [number, number, PackedTree, PackedTree];

const answer = (tree: PackedTree, x: number[]): number =>
  typeof tree === "number" ? tree : answer(x[tree[0]] <= tree[1] ? tree[2] : tree[3], x);

/** Row b holds, for each point, how many of the first b trees say 1. */
export function runningVotes(trees: PackedTree[], points: number[][]): number[][] {
  const votes = [points.map(() => 0)];
  for (const [b, tree] of trees.entries()) {
    votes.push(points.map((x, i) => votes[b][i] + answer(tree, x)));
  }
  return votes;
}
