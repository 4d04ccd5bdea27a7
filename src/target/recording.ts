// What `assayer record` keeps of the traffic that it passes on: requests with their secrets masked, as a HAR file.
// Of replies it keeps only the status and, for a login, the names of the fields.

import { REDACTED } from '../platform/redact.ts';
import { namesPassword } from '../platform/route-names.ts';
import { isSecretName, Secrets } from './secrets.ts';

export interface Passed {
  method: string;
  url: URL;
  headers: Record<string, string | string[] | undefined>;
  body: Buffer;
  status: number;
  setCookies: string[];
  /** The reply's text, if it is short JSON. */
  reply: string;
}

interface Param {
  name: string;
  value?: string;
  fileName?: string;
}

interface Posted {
  mimeType: string;
  text?: string;
  params?: Param[];
}

const MAX_ENTRIES = 5000;
const MAX_OF_ONE_SHAPE = 3;
const MAX_LOGIN_SECRETS = 500;
/** A shorter one could be a word of a path. It is still masked by its field's name. */
const MIN_REMEMBERED_LENGTH = 12;
const PRIVATE_FIELD =
  /auth(?!or(?!iz))|cookie|session|csrf|xsrf|signature|jwt|(^|[_-])(key|sig|code|sid|ssn|cv[cv]|iban)$|card_?n/i;

const isPrivate = (name: string): boolean => isSecretName(name) || namesPassword(name) || PRIVATE_FIELD.test(name);

function mappedJson(text: string, change: (name: string, value: unknown) => unknown): string | undefined {
  try {
    return JSON.stringify(JSON.parse(text, change));
  } catch {
    return undefined;
  }
}

export class Recording {
  /** Requests that came after the file was full. */
  dropped = 0;
  readonly #entries: {
    request: { method: string; url: string; headers: Param[]; postData?: Posted };
    status: number;
    reply?: string;
    at: Date;
  }[] = [];
  readonly #shapes = new Map<string, number>();
  readonly #secrets = new Secrets();
  readonly #remembered = new Set<string>();

  get size(): number {
    return this.#entries.length;
  }

  async add({ method, url, headers, body, status, setCookies, reply }: Passed): Promise<void> {
    for (const cookie of [
      ...setCookies.map((line) => line.split(';')[0] ?? ''),
      ...`${headers.cookie ?? ''}`.split(';'),
    ])
      this.#remember(cookie.replace(/^[^=]*=/, ''));
    const address = new URL(url);
    address.search = `${new URLSearchParams([...url.searchParams].map(([name, value]): [string, string] => [name, this.#masked(name, value)]))}`;
    const kept = Object.entries(headers)
      .filter(([name]) => /^(authorization|content-type|x-.*)$/.test(name))
      .map(([name, value]) => {
        const [, scheme = '', rest = ''] = (name === 'authorization' && /^(\w+ )?(.*)/.exec(`${value}`)) || [
          '',
          '',
          `${value}`,
        ];
        return { name, value: scheme + this.#masked(name, rest) };
      });
    const postData = body.length > 0 ? await this.#posted(`${headers['content-type'] ?? ''}`, body) : undefined;
    // A token in a reply may come back in an address.
    const outline = mappedJson(reply, (name, value) => {
      if (typeof value === 'string' && isPrivate(name)) this.#remember(value);
      return typeof value === 'object' ? value : REDACTED;
    });
    const fields = [
      ...url.searchParams.keys(),
      ...(postData?.params?.map(({ name }) => name) ?? []),
      ...(postData?.text?.match(/"[^"]*":|operationName":"\w+/g) ?? []),
    ];
    const shape = `${method} ${url.pathname.replace(/\/[^/]*\d[^/]*/g, '/:')} ${[...new Set(fields)]}`;
    const count = this.#shapes.get(shape) ?? 0;
    if (status >= 400 || count >= MAX_OF_ONE_SHAPE) return;
    if (this.size >= MAX_ENTRIES) return void this.dropped++;
    this.#shapes.set(shape, count + 1);
    const isLogin = fields.some((field) => namesPassword(field.replace(/^"|":$/g, '')));
    this.#entries.push({
      request: { method, url: address.href, headers: kept, postData },
      status,
      reply: isLogin ? outline : undefined,
      at: new Date(),
    });
  }

  /** In HAR 1.2. A secret that was seen late is masked in earlier requests too. */
  toHar(version: string): string {
    const unknown = { httpVersion: 'HTTP/1.1', cookies: [], headersSize: -1, bodySize: -1 };
    const entries = this.#entries.map(({ request, status, reply, at }) => ({
      startedDateTime: at,
      time: 0,
      request: { ...request, queryString: [], ...unknown },
      response: {
        status,
        statusText: '',
        headers: [],
        redirectURL: '',
        content: { size: 0, mimeType: 'application/json', text: reply },
        ...unknown,
      },
      cache: {},
      timings: { send: 0, wait: 0, receive: 0 },
    }));
    const masking = (_: string, value: unknown): unknown =>
      typeof value === 'string' ? this.#secrets.redact(value).replaceAll('$SECRET', REDACTED) : value;
    return `${JSON.stringify({ log: { version: '1.2', creator: { name: 'Assayer', version }, entries } }, masking, 2)}\n`;
  }

  #remember(secret: string): void {
    if (
      secret.length < MIN_REMEMBERED_LENGTH ||
      this.#remembered.has(secret) ||
      this.#remembered.size >= MAX_LOGIN_SECRETS
    )
      return;
    this.#remembered.add(secret);
    this.#secrets.remember(secret, 'SECRET');
  }

  #masked(name: string, value: string): string {
    if (!isPrivate(name)) return value;
    this.#remember(value);
    return REDACTED;
  }

  /** A body that cannot be read field by field cannot be masked, so it is left out. */
  async #posted(mimeType: string, body: Buffer): Promise<Posted> {
    if (!/urlencoded|multipart/.test(mimeType)) {
      const text = mappedJson(body.toString(), (name, value) =>
        isPrivate(name) && value !== null && typeof value !== 'boolean'
          ? this.#masked(name, typeof value === 'object' ? '' : `${value}`)
          : value,
      );
      return { mimeType, text };
    }
    const form = await new Response(new Uint8Array(body), { headers: { 'content-type': mimeType } })
      .formData()
      .catch(() => []);
    const params = [...form].map(([name, value]) =>
      typeof value === 'string' ? { name, value: this.#masked(name, value) } : { name, fileName: 'file' },
    );
    return { mimeType, params };
  }
}
