// The accepted requests in an HTTP Archive, as browsers, Playwright and `assayer record` write it.
import { listOf, type Node, nodeOf } from '../../platform/openapi.ts';
import { jsonInputs, type Pair, pairInputs, parsedJson, type SeedRequest, schemeIn } from './seed.ts';

const PART_HEAD = /; name="([^"\r\n]*)"(; filename=)?[^\r\n]*\r\n(?:[^\r\n]+\r\n)*\r\n([^\r\n]*)/g;

const pairsOf = (list: unknown[]): Pair[] =>
  list.map(nodeOf).map(({ name, value }) => [`${name ?? ''}`, `${value ?? ''}`]);

function bodyOf(posted: Node): Pick<SeedRequest, 'inputs' | 'encoding'> {
  const [type, text] = [`${posted.mimeType}`, `${posted.text ?? ''}`];
  const params = listOf(posted.params).map(nodeOf);
  if (/urlencoded/.test(type))
    return { encoding: 'form', inputs: pairInputs(text ? [...new URLSearchParams(text)] : pairsOf(params), 'form') };
  if (/multipart/.test(type)) {
    const inText = [...text.matchAll(PART_HEAD)].map(([, name, fileName, value]): Node => ({ name, fileName, value }));
    const parts = inText.length > 0 ? inText : params;
    const inputs = parts.flatMap((part) => pairInputs(pairsOf([part]), part.fileName === undefined ? 'form' : 'file'));
    return { encoding: 'multipart', inputs };
  }
  const json = parsedJson(text);
  return json === undefined ? { inputs: [] } : { encoding: 'json', inputs: jsonInputs(json) };
}

export function harRequests(entries: unknown[]): SeedRequest[] {
  return entries.map(nodeOf).flatMap((entry): SeedRequest[] => {
    const [request, response] = [nodeOf(entry.request), nodeOf(entry.response)];
    const status = Number(response.status);
    if (!(status >= 200 && status < 400) || !/^https?:/.test(`${request.url}`) || !URL.canParse(`${request.url}`))
      return [];
    const url = new URL(`${request.url}`);
    const headers = pairsOf(listOf(request.headers));
    const { inputs, encoding } = bodyOf(nodeOf(request.postData));
    const { text = '', encoding: packing } = nodeOf(response.content);
    const method = `${request.method}`.toUpperCase();
    return [
      {
        method,
        origin: url.origin,
        path: url.pathname,
        inputs: [...pairInputs([...url.searchParams], 'query'), ...pairInputs(headers, 'header'), ...inputs],
        encoding,
        scheme: schemeIn(headers),
        reply:
          method === 'POST'
            ? parsedJson(Buffer.from(`${text}`, packing === 'base64' ? packing : 'utf8').toString())
            : undefined,
      },
    ];
  });
}
