import { expect } from 'vitest';

/** Asserts the status, and that the body is the error envelope and nothing else. */
export async function expectRefusal(
  pending: Promise<{ status: number; body: unknown }>,
  status: number,
  code: string,
  message: RegExp = /./,
): Promise<void> {
  const reply = await pending;
  expect({ status: reply.status, body: reply.body }).toEqual({
    status,
    body: { error: { code, message: expect.stringMatching(message) } },
  });
}
