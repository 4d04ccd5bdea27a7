const TEST_FOLDER =
  /(^|\/)(tests?|__tests__|__mocks__|specs?|e2e|cypress|playwright|src\/it|unittests|testdata|fixtures?)\//i;
const TEST_FILE = /(^|\/)(test_[^/]*|tests|conftest|[^/]*([._-](test|spec)s?|[a-z]Tests?))\.\w+$/;
const EXAMPLE_FOLDER =
  /^(?!.*(^|\/)(src|java)\/.*(examples?|samples?|demos?)\/)(.*\/)?(examples?|samples?|demos?|docs?)\//i;

export function isTestPath(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_FILE.test(path);
}

/** A package named `example` under a source root is not example code. */
export function isExamplePath(path: string): boolean {
  return EXAMPLE_FOLDER.test(path);
}
