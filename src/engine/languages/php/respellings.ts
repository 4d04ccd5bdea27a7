// Valid PHP that the grammar refuses.
import { asName, drop, type Respelling, respell } from '../respelling.ts';

const STRING = /'(?:\\.|[^'\\\n])*'?|"(?:\\.|[^"\\\n])*"?/g;

/** `<?= $a, $b ?>` becomes two statements. `isEcho` knows the second by the comma that the file has before it. */
const echoLists: Respelling = (text) =>
  text.replace(/<\?=[\s\S]*?(?:\?>|$)/g, (tag) => {
    const characters = tag.split('');
    let depth = 0;
    for (const { 0: token, index } of asName(STRING)(tag).matchAll(/[,()[\]{}]/g)) {
      if (token !== ',') depth += '([{'.includes(token) ? 1 : -1;
      else if (depth === 0) characters[index] = ';';
    }
    return characters.join('');
  });

export const PHP_RESPELLINGS: Respelling[] = [
  echoLists,
  // `clone($a, [...])` is lowered as a call of that name.
  asName(/\b(?<![$>:])clone(?=\()/gi),
  drop(/\(void\)/gi),
  // The modifiers of a promoted parameter.
  drop(
    /\b(?<=(?:public|protected|private) )(?:public|protected|private)\(set\)|\(set\)(?<=(?:public|protected|private)\(set\))/gi,
  ),
  drop(/\b(?<=(?:[(,]\s{0,40}|\b(?:public|protected|private|readonly) ))final(?= )/gi),
  // The last comma of `use A\{B, C,};`.
  drop(/,(?=\s{0,80}\};)/g),
  drop(/(?<=\binsteadof [\w\\]{1,200})(?:, ?[\w\\]+)+/gi),
  // A cast of a `match` to a number stays a number.
  respell(/\((?:int|integer|float|bool)\)(?= ?match\b)/gi, () => '- -'),
  drop(/\((?:string|array|object)\)(?= ?match\b)/gi),
  // Keywords as the names of arguments and constants.
  asName(/\b(?<=[(,]\s{0,40})[a-z]+(?=: )|(?<=\bconst )[a-z]+(?= *=)/gi),
  // What follows is data, such as an archive.
  drop(/(?<=^[ \t]{0,40})__halt_compiler\(\)[\s\S]*/gim),
];
