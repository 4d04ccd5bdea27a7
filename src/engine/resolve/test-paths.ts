// What a path's name suggests. For source files, scan/test-code.ts looks for evidence and sets their `standing`.
import type { Fn } from './entities.ts';

const TEST_FOLDER =
  /(^|\/)(tests?|__tests__|__mocks__|specs?|e2e|cypress|playwright|src\/it|unittests|testdata|fixtures?)\//i;
const TEST_FILE = /(^|\/)(test_[^/]*|tests|conftest|[^/]*([._-](test|spec)s?|[a-z]Tests?))\.\w+$/;
const EXAMPLE_FOLDER =
  /^(?!.*(^|\/)(src|java)\/.*(examples?|samples?|demos?)\/)(.*\/)?(examples?|samples?|demos?|docs?)\//i;

/** Below a Java source root, folders are packages of the product. */
const aboveSources = (path: string): string => path.replace(/(^|\/)src\/main\/.*/, '$1');

export const isTestName = (path: string): boolean => TEST_FILE.test(aboveSources(path));

/** The outermost folder of the path that is named like one of tests. */
export function testFolderOf(path: string): string | undefined {
  const match = TEST_FOLDER.exec(aboveSources(path));
  return match ? path.slice(0, match.index + match[0].length) : undefined;
}

export const isTestPath = (path: string): boolean => isTestName(path) || testFolderOf(path) !== undefined;

/** A package named `example` under a source root is not example code. */
export const isExamplePath = (path: string): boolean => EXAMPLE_FOLDER.test(path);

/** Whether a place lies outside the program. A file that is not code has only its name to go by. */
export const isAside = (path: string, fn: Fn | undefined): boolean =>
  fn ? fn.file.standing !== undefined : isTestPath(path) || isExamplePath(path);

export const isTestCode = ({ file }: Fn): boolean => file.standing === 'fixture' || file.standing === 'test';
