const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],:]|[^\s"{}[\],:]+/g;

/**
 * One member of a valid JSON object as it was written, less the spaces between its tokens. Parsing would round large
 * integers and reorder numeric keys.
 */
export function memberText(objectText: string, name: string): string | undefined {
  let depth = 0;
  let member: string[] = [];
  let found: string | undefined;
  for (const [token] of objectText.matchAll(TOKEN)) {
    if (token === '}' || token === ']') depth--;
    if (depth === 0 || (depth === 1 && token === ',')) {
      const [key, _colon, ...value] = member;
      if (key !== undefined && JSON.parse(key) === name) found = value.join('');
      member = [];
    } else member.push(token);
    if (token === '{' || token === '[') depth++;
  }
  return found;
}
