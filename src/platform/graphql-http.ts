// GraphQL over HTTP: how a request is marked, and how a reply with status 200 says that it failed.

const MARK = 'apollo-require-preflight';
/** Servers that guard against forged requests take a GET only with such a header. */
export const GRAPHQL_HEADERS = { [MARK]: 'true', accept: 'application/json' };

/** The errors of an operation that gave no data; undefined for any other exchange. */
export function graphqlFailure(reply: {
  request: { headers?: Record<string, string> };
  text: string;
}): string | undefined {
  if (!reply.request.headers?.[MARK]) return undefined;
  try {
    const { data, errors } = JSON.parse(reply.text);
    return errors?.length > 0 && Object.values(data ?? {}).every((value) => value === null)
      ? JSON.stringify(errors)
      : undefined;
  } catch {
    return 'The reply is no JSON.';
  }
}
