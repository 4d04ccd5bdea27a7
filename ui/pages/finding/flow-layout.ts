import type { FindingSource, FlowStep } from '../../../src/contract/finding.ts';

export type NumberedStep = FlowStep & { number: number };

export interface FlowLine {
  line: number;
  text: string;
  steps: NumberedStep[];
}

/** Steps that follow each other down one file. */
export interface FlowBlock {
  path: string;
  lines: FlowLine[];
}

const CONTEXT = 2;
const SINK_CONTEXT = 4;

function linesOf(steps: NumberedStep[], known: Record<string, string>): FlowLine[] {
  const lines = new Map<number, FlowLine>();
  for (const step of steps) {
    const context = step.kind === 'sink' ? SINK_CONTEXT : CONTEXT;
    for (let line = step.line - context; line <= step.line + context; line++) {
      const text = known[line] ?? (line === step.line ? step.code : undefined);
      if (text !== undefined && !lines.has(line)) lines.set(line, { line, text, steps: [] });
    }
    lines.get(step.line)?.steps.push(step);
  }
  return [...lines.values()].sort((a, b) => a.line - b.line);
}

/** A new block starts where the flow changes file or jumps upwards, so that reading down is reading in order. */
export function layOutFlow(flow: FlowStep[], source: FindingSource | undefined): FlowBlock[] {
  const runs: NumberedStep[][] = [];
  for (const [index, step] of flow.entries()) {
    const before = flow[index - 1];
    if (!before || before.path !== step.path || before.line > step.line) runs.push([]);
    runs.at(-1)?.push({ ...step, number: index + 1 });
  }
  return runs.map((steps) => {
    const path = steps[0]?.path ?? '';
    return { path, lines: linesOf(steps, source?.files.find((file) => file.path === path)?.lines ?? {}) };
  });
}
