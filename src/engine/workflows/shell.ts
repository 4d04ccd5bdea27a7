// Follows values through a script's variables, line by line. This is pattern matching, and not a shell.
import type { Text } from './documents.ts';
import { join, passed, source, type Value } from './taint.ts';

const MAX_LINE_LENGTH = 2000;
const WORD = String.raw`(?:"(?:\\.|[^"\\])*"|'[^']*'|[^\s"';|&])+`;
const COMMAND = String.raw`(?:^|[;&|(]|\b(?:then|do|else|sudo|exec|time) )\s*`;
const ASSIGNMENT = /^(?:(?:export|local|readonly|declare) +)?(\w+)=(.*)/;
/** Each captures what is run as code once the shell has put its variables in. */
const EVALUATIONS = [
  new RegExp(`${COMMAND}(?:eval|iex|Invoke-Expression) +(.*)`),
  new RegExp(
    String.raw`\b(?:(?:ba|z|da)?sh|su|python[\d.]*|pwsh|powershell) +(?:[\w-]+ +){0,3}-(?:[a-z]{0,3}c|Command) +(${WORD})`,
  ),
  new RegExp(String.raw`\b(?:node|ruby|perl) +(?:-[\w-]+ +){0,3}(?:-[a-z]?e|-p|--eval) +(${WORD})`),
  new RegExp(String.raw`${COMMAND}ssh +(?:-[ioplFJ] +\S+ +|-\w+ +){0,10}\S+ +(.*)`),
  /^((?:echo|printf) [^|]*)\| *(?:sudo +)?(?:ba|z)?sh *$/,
];
/** Leaves only harmless characters, or none of the text. */
const CLEANS =
  /\| *(?:tr +-(?:cd?|dc)\b|sed +(?:-\w+ +)?["']?s.\[\^|grep +-\w*[ocq]|wc\b|base64 *(?:-w ?0)?\)|(?:sha\d+|md5)sum)|\/\/\[[\^!]/;
/** Commands that fetch what an outsider wrote. */
const FETCHES_TEXT = /\bgh +(?:pr|issue) +view\b.*\b(?:title|body|headRefName)\b|\.(?:title|body)\b.*GITHUB_EVENT_PATH/;

/** Programs that run what the checked-out files tell them to. */
const BUILD_TOOLS = [
  String.raw`(?:npm|pnpm|bun) +(?:-\S+ +)*(?:i|install|ci|test|t|run|run-script|start|exec|build|rebuild|pack|publish|lint)\b`,
  String.raw`(?:yarn|npx|make|cmake|mvn|gradle|ant|sbt|bazel|tox|nox|pytest|rake|bundle|just|pre-commit|mkdocs|eslint|turbo|nx)(?![\w.=-])`,
  String.raw`(?:python[\d.]* +-m +)?pip3? +install +.*(?:-r |-e |(?<= )\.(?![\w/]))`,
  String.raw`(?:poetry|uv|pipenv|pdm|composer) +(?:install|sync|run|build|update|test)\b`,
  String.raw`(?:go +(?:run|test|generate)|(?:cargo|dotnet) +(?:build|test|run|check|clippy|bench)|terraform +(?:plan|apply))\b`,
  String.raw`python[\d.]* +-m +(?!pip\b|json\.|venv\b)`,
  String.raw`(?:(?:ba|z)?sh|source|\.|python[\d.]*|node|ruby|php|perl) +(?![-/$~"'<])[\w.]`,
  String.raw`(?:\.|bin|scripts?|tools|ci|\.github|vendor|node_modules)/[\w.]`,
];
const RUNS_FILES = new RegExp(`${COMMAND}(?:\\w+=\\S* +){0,5}(?:${BUILD_TOOLS.join('|')})`);

/** Without what single quotes or a backslash keep the shell from expanding. */
const expanded = (code: string): string =>
  code.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/g, (part) => (part.startsWith('"') ? part.replace(/\\./g, '') : ''));

export class Shell {
  private readonly variables: Map<string, Value>;

  constructor(environment: Iterable<[string, Value]>) {
    this.variables = new Map(environment);
  }

  /** Sets those that have no value yet. */
  define(variables: [string, Value][]): void {
    for (const [name, value] of variables) if (!this.variables.has(name)) this.variables.set(name, value);
  }

  /** What the variables in this part of `line` hold. */
  valueIn(code: string, line: Text): Value {
    if (CLEANS.test(code)) return {};
    const names = [...expanded(code).matchAll(/\$(?:env:|\{)?([A-Za-z_]\w*)/g)];
    const fetched = FETCHES_TEXT.test(code) ? source(['text'], 'the title, body or branch', line.place) : {};
    return join([...names.map(([, name = '']) => this.variables.get(name) ?? {}), fetched]);
  }

  /** Runs one line. Gives what it evaluates as code. `given` is what was put into the line's text beforehand. */
  run(line: Text, given: Value = {}): Value {
    const code = line.value.slice(0, MAX_LINE_LENGTH);
    const evaluated = EVALUATIONS.flatMap((pattern) => pattern.exec(code)?.[1] ?? []);
    // `eval "$(tool "$TITLE")"` runs what the tool prints.
    const value = join(evaluated.map((part) => this.valueIn(part.replace(/\$\((?!echo|printf)[^()]*\)/g, ''), line)));
    const [, name, assigned = ''] = ASSIGNMENT.exec(code) ?? [];
    if (name)
      this.variables.set(
        name,
        passed(join([this.valueIn(assigned, line), given]), line.place, `Stored in \`${name}\``),
      );
    return value;
  }
}

export const commandsOf = (script: Text): Text[] => script.lines().filter(({ value }) => !/^(?:#|$)/.test(value));

export const runsFiles = ({ value }: Text): boolean =>
  RUNS_FILES.test(value.slice(0, MAX_LINE_LENGTH).replace(/"[^"$]*"|'[^']*'/g, '""'));

/** Follows git, to tell when the working tree becomes a pull request's. */
export class WorkingTree {
  private fetched: Value['commit'];

  /** The trace of what `line` checks out, if that is an outsider's. `value` is what stands in the line. */
  checkedOutBy({ value: code }: Text, value: Value): Value['commit'] {
    const request = /(?:pull|merge-requests)\//.test(code) ? value.number : undefined;
    if (/\b(?:gh +pr|hub +pr|glab +mr) +checkout\b/.test(code)) return value.number ?? value.branch;
    if (/\bgit +(?:fetch|remote)\b/.test(code)) this.fetched ??= request ?? value.fork;
    if (/\bgit +(?:clone|pull)\b/.test(code)) return request ?? value.fork;
    // With `--`, only the files named are taken.
    const isSwitch = /\bgit +(?:checkout|switch|merge|reset +--hard)(?: |$)/.test(code) && !/ -- /.test(code);
    return isSwitch ? (value.commit ?? this.fetched) : undefined;
  }
}
