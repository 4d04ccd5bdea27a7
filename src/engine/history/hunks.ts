// What each commit added, read from `git log --patch` as it streams, so that memory does not grow with history.
import { stream } from './git.ts';

export interface Commit {
  hash: string;
  /** When it was written, in seconds; a rebase keeps it. */
  time: number;
}

export interface Hunk {
  commit: Commit;
  path: string;
  /** Of its first line, in the new file. */
  line: number;
  /** The new file's lines, each byte as one character. */
  lines: string[];
  added: boolean[];
}

/** A longer hunk is given in pieces, which overlap by more than a key's lines. */
const PIECE_LINES = 20_000;
const PIECE_LENGTH = 4 * 1024 * 1024;
const OVERLAP_LINES = 200;
const MAX_LINE_LENGTH = 1024 * 1024;

const NO_TEXT =
  'png jpg jpeg gif webp ico pdf woff woff2 ttf eot otf zip gz tgz jar war mp3 mp4 mov webm wasm so dll exe class pyc svg map min.js'.split(
    ' ',
  );
const LEFT_OUT = [...NO_TEXT.map((extension) => `*.${extension}`), '*node_modules/*'];

const OPTIONS = [
  ...['--patch', '--unified=3', '--cc', '--root', '--text', '--find-renames', '--full-history', '--relative'],
  ...['--no-ext-diff', '--no-textconv', '--no-color', '--no-show-signature', '--no-notes', '--ignore-submodules'],
  ...['--diff-filter=d', '--src-prefix=a/', '--dst-prefix=b/', '--format=commit %H %at'],
];

async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  let rest = '';
  for await (const chunk of chunks) {
    const lines = chunk.toString('latin1').split('\n');
    lines[0] = rest.length > MAX_LINE_LENGTH ? rest : rest + lines[0];
    rest = lines.pop() ?? '';
    yield lines;
  }
}

/** git puts a name with odd characters in quotes, with escapes as in C. */
function pathOf(written: string): string {
  const escapes: Record<string, string> = { t: '\t', n: '\n', r: '\r' };
  const bare = written.startsWith('"')
    ? written
        .replace(/^"|"\t?$/g, '')
        .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
          code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (escapes[code] ?? code),
        )
    : written.replace(/\t$/, '');
  return Buffer.from(bare.slice('b/'.length), 'latin1').toString();
}

/** `revisions` are as for `git log`. A merge counts with what it has that none of its parents had. */
export async function readHunks(
  folder: string,
  revisions: string[],
  only: string[],
  onHunk: (hunk: Hunk) => void,
): Promise<void> {
  const paths = [...only.map((path) => `:(literal)${path}`), ...LEFT_OUT.map((glob) => `:(exclude,icase)${glob}`)];
  let commit: Commit = { hash: '', time: 0 };
  let path = '';
  let hunk: Hunk | undefined;
  let [parents, length] = [1, 0];
  const flush = (): void => {
    if (hunk?.added.includes(true)) onHunk(hunk);
    [hunk, length] = [undefined, 0];
  };
  const addLine = (open: Hunk, line: string): void => {
    const marks = line.slice(0, parents);
    if (marks.includes('-')) return;
    open.lines.push(line.slice(parents));
    open.added.push(!marks.includes(' '));
    length += line.length;
    if (open.lines.length < PIECE_LINES && length < PIECE_LENGTH) return;
    const kept = open.lines.slice(-OVERLAP_LINES).map((one) => one.slice(0, 200));
    flush();
    hunk = { ...open, line: open.line + open.lines.length - kept.length, lines: kept, added: kept.map(() => false) };
  };
  for await (const lines of linesOf(stream(folder, ['log', ...OPTIONS, ...revisions, '--', ...paths]))) {
    for (const line of lines) {
      const first = line.charAt(0);
      if (hunk && (first === '+' || first === ' ' || first === '-')) addLine(hunk, line);
      else if (first === '\\') continue;
      else if (first === '@') {
        flush();
        parents = line.indexOf(' ') - 1;
        hunk = { commit, path, line: Number(/ \+(\d+)/.exec(line)?.[1]), lines: [], added: [] };
      } else {
        flush();
        if (line.startsWith('+++ ')) path = pathOf(line.slice(4));
        else if (line.startsWith('commit '))
          commit = { hash: line.split(' ')[1] ?? '', time: Number(line.split(' ')[2]) };
      }
    }
  }
  flush();
}
