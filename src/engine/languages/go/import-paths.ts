/** An import path without its major version, so that one model serves `echo` and `echo/v4`, `yaml.v2` and `yaml.v3`. */
export function unversioned(path: string): string {
  return path.replace(/[/.]v\d+(?=\/|$)/, '');
}

/** The names that a package may go by, judged from its path alone. */
export function likelyNames(path: string): string[] {
  const last = (text: string): string => text.slice(text.lastIndexOf('/') + 1);
  const bare = last(unversioned(path)).replace(/^go-|[-.]go$/g, '');
  return [bare, last(path), bare.replaceAll('-', ''), bare.slice(bare.lastIndexOf('-') + 1)];
}
