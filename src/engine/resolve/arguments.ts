// Which of a call's arguments a model's place, or a function's parameter, means.
import { EMPTY } from '../ir/compact.ts';
import type { ParameterInfo } from '../ir/file.ts';
import type { Root } from '../models/place.ts';
import type { Argument, Node } from './entities.ts';

type Passed = Pick<Argument, 'keyword' | 'spread'>;

export const isPositional = ({ keyword, spread }: Passed): boolean => keyword === undefined && spread !== 'keywords';

/** Where all arguments and parameters are plain, they match by position alone. */
export const isPlainArgument = ({ keyword, spread }: Passed): boolean => keyword === undefined && spread === undefined;
export const isPlainParameter = ({ rest }: ParameterInfo): boolean => rest === undefined;

export const plainArgument = (node: Node): Argument => ({ node, keyword: undefined, spread: undefined });

export function argumentsAt<T extends Passed>(args: readonly T[], root: Root): readonly T[] {
  if (root.kind === 'argument' && !root.andLater && args.every(isPlainArgument))
    return root.index < args.length ? [args[root.index] as T] : EMPTY;
  if (root.kind === 'keyword') return args.filter(({ keyword }) => keyword === root.name);
  if (root.kind === 'keywords') return args.filter((argument) => !isPositional(argument));
  if (root.kind === 'splat') return args.filter(({ spread }) => spread === 'keywords');
  const positional = args.every(isPositional) ? args : args.filter(isPositional);
  if (root.kind === 'last') return positional.slice(-1);
  if (root.kind !== 'argument') return [];
  const spreadAt = positional.findIndex(({ spread }) => spread);
  if (spreadAt !== -1 && spreadAt <= root.index) return positional.slice(spreadAt);
  return positional.slice(root.index, root.andLater ? undefined : root.index + 1);
}

/** The arguments that a parameter may receive. A spread one gives its elements, or its entry of the same name. */
export function argumentsFor<T extends Passed>(
  args: readonly T[],
  parameters: ParameterInfo[],
  index: number,
): readonly T[] {
  const { name, rest } = parameters[index] as ParameterInfo;
  if (rest === 'all') return args;
  if (rest === 'keywords') {
    return args.filter((arg) => !isPositional(arg) && !parameters.some((other) => other.name === arg.keyword));
  }
  if (rest) return argumentsAt(args, { kind: 'argument', index, andLater: true });
  const named = args.filter(({ keyword }) => keyword === name);
  if (named.length > 0) return named;
  const keywordOnly = parameters.slice(0, index).some((earlier) => earlier.rest === 'positional');
  const positional = keywordOnly ? [] : argumentsAt(args, { kind: 'argument', index, andLater: false });
  return positional.length > 0 ? positional : args.filter(({ spread }) => spread === 'keywords');
}
