// Composer's order: numbers, then dev < alpha < beta < RC < the release < patch.
const VERSION = /^v?(\d+(?:\.\d+)*)(?:[._-]?(stable|dev|alpha|a|beta|b|rc|patch|pl|p)((?:[.-]?\d+)*))?(?:\+\S+)?$/i;
const STAGES: Record<string, number> = { dev: -4, alpha: -3, a: -3, beta: -2, b: -2, rc: -1, patch: 1, pl: 1, p: 1 };

export const isComposerRelease = (version: string): boolean => version.length < 100 && VERSION.test(version);

function partsOf(version: string): number[][] {
  const [, release = '', stage = '', count = ''] = VERSION.exec(version) ?? [];
  const numbers = (text: string): number[] => (text.match(/\d+/g) ?? []).map(Number);
  return [numbers(release), [STAGES[stage.toLowerCase()] ?? 0], numbers(count)];
}

function compareNumbers(left: number[], right: number[]): number {
  const longer = left.length > right.length ? left : right;
  return longer.map((_, index) => (left[index] ?? 0) - (right[index] ?? 0)).find(Boolean) ?? 0;
}

export function compareComposer(left: string, right: string): number {
  const others = partsOf(right);
  const differences = partsOf(left).map((part, index) => compareNumbers(part, others[index] ?? []));
  return differences.find(Boolean) ?? 0;
}
