// One column for each repo, in the order that input reaches them, and one box for each finding.
import type { Chain } from '../../../src/contract/chain.ts';

export const NODE = { width: 236, height: 84 };
const LANE_PADDING = 12;
const LANE_GAP = 56;
const LANE_HEAD = 40;
const ROW_GAP = 16;
export const LANE_WIDTH = NODE.width + 2 * LANE_PADDING;

export interface Graph {
  width: number;
  height: number;
  lanes: { repo: string; left: number }[];
  nodes: { id: string; left: number; top: number }[];
  /** SVG paths. */
  edges: string[];
}

export function layOutGraph(chains: Chain[]): Graph {
  const members = chains.flatMap(({ finding_ids, repos }) =>
    finding_ids.map((id, depth) => ({ id, depth, repo: repos[depth] ?? '' })),
  );
  const depthOf = (repo: string): number =>
    Math.max(...members.filter((member) => member.repo === repo).map(({ depth }) => depth));
  const repos = [...new Set(members.map(({ repo }) => repo))]
    .map((repo) => ({ repo, depth: depthOf(repo) }))
    .sort((a, b) => a.depth - b.depth);
  const lanes = repos.map(({ repo }, index) => ({ repo, left: index * (LANE_WIDTH + LANE_GAP) }));
  const lefts = new Map(lanes.map(({ repo, left }) => [repo, left + LANE_PADDING]));
  const byId = new Map<string, Graph['nodes'][number]>();
  // What a chain adds gets a row to itself, which leaves its edge a clear way through the repos that it skips.
  let top = LANE_HEAD;
  for (const { finding_ids, repos: ownRepos } of chains) {
    const taken = new Set<number>();
    for (const [index, id] of finding_ids.entries()) {
      if (byId.has(id)) continue;
      const left = lefts.get(ownRepos[index] ?? '') ?? 0;
      if (taken.has(left)) top += NODE.height + ROW_GAP;
      taken.add(left);
      byId.set(id, { id, left, top });
    }
    if (taken.size > 0) top += NODE.height + ROW_GAP;
  }
  const nodes = [...byId.values()];
  const edges = chains.flatMap(({ finding_ids }) =>
    finding_ids.slice(1).flatMap((id, index) => {
      const [from, to] = [byId.get(finding_ids[index] ?? ''), byId.get(id)];
      if (!from || !to) return [];
      // An edge leaves and enters by the sides that face each other; within one column, by the right.
      const [leaves, enters] = [to.left >= from.left ? 1 : -1, to.left > from.left ? -1 : 1];
      const [x1, y1] = [from.left + (leaves > 0 ? NODE.width : 0), from.top + NODE.height / 2];
      const [x2, y2] = [to.left + (enters > 0 ? NODE.width : 0), to.top + NODE.height / 2];
      const turn = leaves === enters ? x1 : x2 + enters * (LANE_GAP + 2 * LANE_PADDING);
      return `M${x1} ${y1}H${turn}C${turn + 40 * leaves} ${y1} ${x2 + 40 * enters} ${y2} ${x2} ${y2}`;
    }),
  );
  return {
    width: lanes.length * (LANE_WIDTH + LANE_GAP) - LANE_GAP,
    height: Math.max(...nodes.map(({ top }) => top)) + NODE.height + LANE_PADDING,
    lanes,
    nodes,
    edges: [...new Set(edges)],
  };
}
