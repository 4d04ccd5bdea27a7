import { describe, expect, it } from 'vitest';
import { type EndpointDraft, EndpointSet } from './endpoint-set.ts';
import { openApiEndpoints, spelledOut } from './openapi.ts';
import { partsOf } from './page.ts';
import { scriptEndpoints } from './scripts.ts';

const BASE = new URL('http://127.0.0.1:4000');

function outline(drafts: EndpointDraft[]): string[] {
  return drafts.map(({ method, path, inputs = [] }) =>
    [
      method,
      path,
      ...inputs.map(
        ({ location, name, examples }) => `${location}:${name}${examples.length > 0 ? `=${examples}` : ''}`,
      ),
    ].join(' '),
  );
}

const described = (text: string) => openApiEndpoints(text, 'api', BASE, [BASE.origin]);

describe('an API description', () => {
  it('in version 3 gives nested fields, and survives a schema that refers to itself', () => {
    const drafts = described(`
openapi: 3.1.0
servers: [{ url: 'https://api.example/{v}', variables: { v: { default: v2 } } }]
paths:
  /trees/{id}:
    parameters: [{ name: id, in: path, schema: { type: integer } }]
    put:
      parameters: [{ name: X-Team, in: header }, { name: lang, in: cookie, example: en }]
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/Tree' } } } }
  /remote: { post: { requestBody: { $ref: 'http://elsewhere.invalid/body' } } }
components:
  schemas:
    Tree:
      allOf:
        - properties: { id: { readOnly: true }, owner: { properties: { name: { example: al } } } }
        - properties: { tags: { items: { enum: [a, b] } }, children: { items: { $ref: '#/components/schemas/Tree' } } }`);
    expect(outline(drafts)).toEqual([
      'PUT /v2/trees/:id path:id header:X-Team cookie:lang=en body:owner.name=al body:tags.0=a,b',
      'POST /v2/remote',
    ]);
    expect(drafts[0]?.origin).toBe(BASE.origin);
  });

  it('in version 2, as JSON, gives bodies and uploads', () => {
    const upload = [
      { name: 'photo', in: 'formData', type: 'file' },
      { name: 'title', in: 'formData', type: 'string' },
    ];
    const body = [{ name: 'pet', in: 'body', schema: { properties: { age: { type: 'integer', default: 3 } } } }];
    const paths = { '/photos': { post: { parameters: upload } }, '/pets': { post: { parameters: body } } };
    const drafts = described(JSON.stringify({ swagger: '2.0', basePath: '/api', paths }, null, '\t'));
    expect(outline(drafts)).toEqual(['POST /api/photos file:photo form:title', 'POST /api/pets body:age=3']);
    expect(drafts.map(({ encoding }) => encoding)).toEqual(['multipart', 'json']);
  });

  it('gives a route for each fixed choice in a path', () => {
    const drafts = described(
      "openapi: 3.0.0\npaths: { '/r/{f}': { get: { parameters: [{ name: f, in: path, schema: { enum: [csv, pdf] } }] } } }",
    );
    expect(outline(drafts.flatMap(spelledOut))).toEqual(['GET /r/csv', 'GET /r/pdf']);
  });
});

it('reads calls out of a minified script', () => {
  const script = `fetch("/api/a?x=1&y="+y);fetch(\`/b/\${i}/c\`,{method:"PUT",body:JSON.stringify({n,m:1})});h.post(this.u+"/rest/d",{k:2});
    x.open("GET","/e/"+i);u="/logo.png";p="/not/called"`;
  expect(outline(scriptEndpoints(script, BASE))).toEqual([
    'GET /api/a query:x=1 query:y',
    'PUT /b/:id/c body:n body:m',
    'POST /rest/d body:k',
    'GET /e/:id',
  ]);
});

it('reads a form without its CSRF token or password', () => {
  const html = `<base href="/shop/"><form method=post action="buy?v=1" enctype="multipart/form-data"><input type=hidden name=_csrf value=t>
    <input type=password name=pw value=hush><select name=size><option>S</select><input type=file name=f></form>`;
  expect(outline(partsOf(html, BASE).forms)).toEqual(['POST /shop/buy query:v=1 form:pw form:size=S file:f']);
});

describe('the set of endpoints', () => {
  const draft = (path: string, id: string, more = {}): EndpointDraft => ({
    origin: BASE.origin,
    method: 'GET',
    path,
    sources: [{ source: 'Crawl', id }],
    ...more,
  });

  it('merges one route under any names for its parameters', () => {
    const endpoints = new EndpointSet();
    endpoints.add(draft('/orders/:id', 'source'));
    endpoints.add(
      draft('/orders/:orderId/', 'description', { inputs: [{ name: 'orderId', location: 'path', examples: [1] }] }),
    );
    endpoints.addSeen(draft('/orders/a%20b', 'link'));
    expect(outline(endpoints.callable())).toEqual(['GET /orders/:id path:id=1,a b']);
    expect(endpoints.all[0]?.sources.map(({ id }) => id)).toEqual(['source', 'description', 'link']);
  });

  it("keeps a dispatcher's addresses apart, with only the flows that are unambiguous", () => {
    const endpoints = new EndpointSet();
    const flows = [
      ['a', 'xss'],
      ['b', 'ssrf'],
      ['c', 'ssrf'],
    ].map(([findingId, cap]) => ({ findingId, cap, input: 'q' }));
    endpoints.add(draft('/:controller/:action', 'source', { flows, writes: true }));
    const seen = endpoints.addSeen(
      draft('/shop/find', 'form', { inputs: [{ name: 'q', location: 'query', examples: [] }] }),
    );
    expect(endpoints.callable()).toHaveLength(2);
    expect(seen).toMatchObject({ path: '/shop/find', writes: true, flows: [{ findingId: 'a' }] });
  });
});
