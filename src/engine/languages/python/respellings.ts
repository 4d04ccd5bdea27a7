// Valid Python that the grammar refuses.
import { closersIn, type Respelling, respell, withBlanks } from '../respelling.ts';

/** `class Box[T = int]`. The analysis has no use for type parameters. */
const withoutDefaultedTypes: Respelling = (text) => {
  const closerOf = closersIn(text);
  const lists = [...text.matchAll(/\b(?:def|class|type) \w+\[/g)].map(({ index, 0: head }): [number, number] => {
    const open = index + head.length - 1;
    return [open, closerOf(open) + 1];
  });
  return withBlanks(
    text,
    lists.filter(([start, end]) => text.slice(start, Math.max(start, end)).includes('=')),
  );
};

export const PYTHON_RESPELLINGS: Respelling[] = [
  withoutDefaultedTypes,
  // Inside brackets, the grammar ends the block when a line ends in an operator and the next is indented less.
  respell(/^[^#\n]*(?:[\w)\]'"] ?[-+/%|&=]|\b(?:and|or|not|in|if)|[a-z)]\.) ?\r?\n/gm, (line) => line.trimEnd()),
];
