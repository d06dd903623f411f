// A plain growing loop over any search, for trees without sampling or constraints.
const { fround } = Math;

/** The tree's arrays, as a `TreeGrower` gives them. Its leaves are added to the margins. */
export async function growNodeByNode(search, features, rules, request, margins, { lambda }) {
  const all = [...Array(features).keys()];
  const nodes = [{ sum: await search.startTree(request.gradients, all), depth: 0, left: -1 }];
  const leavesLeft = () => rules.maxLeaves - (nodes.length + 1) / 2;
  const waiting = [];
  for (let fresh = [0]; fresh.length > 0 && leavesLeft() > 0; ) {
    const queries = fresh
      .filter((node) => nodes[node].depth < rules.maxDepth)
      .map((node) => ({ node, features: all, bounds: [-Infinity, Infinity], last: false }));
    const splits = queries.length > 0 ? await search.findSplits(queries) : [];
    for (const [i, split] of splits.entries())
      if (split && split.gain >= rules.gamma) waiting.push({ node: queries[i].node, split });
    if (rules.leafWise) waiting.sort((a, b) => b.split.gain - a.split.gain || a.node - b.node);
    const expansions = waiting
      .splice(0, rules.leafWise ? 1 : leavesLeft())
      .map(({ node, split }) => {
        const left = nodes.length;
        Object.assign(nodes[node], { split, left });
        for (const sum of [split.left, split.right])
          nodes.push({ sum, depth: nodes[node].depth + 1, left: -1 });
        return { node, left, right: left + 1 };
      });
    await search.applySplits(expansions);
    fresh = expansions.flatMap(({ left, right }) => [left, right]);
  }

  const value = nodes.map(
    ({ sum }) => fround(fround(-sum.grad / (sum.hess + lambda)) * request.eta) + 0,
  );
  const leaves = nodes.flatMap(({ split }, node) => (split ? [] : [{ node, value: value[node] }]));
  await search.finishTree(
    leaves,
    margins,
    request.output,
    margins.length / (request.gradients.pairs.length / 2),
  );
  const categories = nodes.flatMap(({ split }, node) =>
    split?.rule.codes ? [{ node, ...split.rule }] : [],
  );
  return {
    left: nodes.map(({ left }) => left),
    right: nodes.map(({ left }) => (left < 0 ? -1 : left + 1)),
    feature: nodes.map(({ split }) => split?.feature ?? -1),
    threshold: nodes.map(({ split }) => (typeof split?.rule === "number" ? split.rule : 0)),
    missingLeft: nodes.map(({ split }) => (split?.missingLeft ? 1 : 0)),
    value,
    gain: nodes.map(({ split }) => split?.gain ?? 0),
    cover: nodes.map(({ sum }) => sum.hess),
    categories: categories.length > 0 ? categories : undefined,
  };
}
