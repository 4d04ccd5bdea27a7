// Valid Java that the grammar refuses.
import { asName, drop, type Respelling, respell } from '../respelling.ts';

export const JAVA_RESPELLINGS: Respelling[] = [
  drop(/(?<=\bimport )module(?= [\w.]+;)/g),
  // After other statements, these are lowered as calls of their name.
  asName(/\b(?<![.\w$])(?:super|this)(?= ?\()/g),
  drop(/@\w+(?:\.\w+)*(?= ?\.\.\.)/g),
  drop(/(?<=\bcase )final\b|(?<=\bcase [\w.]{1,200} _)(?:, [\w.]+ _)+/g),
  // A record pattern whose type has a qualified name.
  respell(
    /\b(?:(?<=\b(?:instanceof|case) )\w+(?:\.\w+)+(?=\()|(?<=[(,] ?)\w+(?:\.\w+)+(?=\((?!new )[\w<>]+ \w+[,)]))/g,
    (name) => name.replaceAll('.', '_'),
  ),
];
