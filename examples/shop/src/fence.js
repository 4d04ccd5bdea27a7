// Keeps practice on this machine. None of this is part of the exercise.
import { timingSafeEqual } from 'node:crypto';

const LOOPBACK = ['127.0.0.1', 'localhost'];

const realFetch = globalThis.fetch;
globalThis.fetch = async (url) => {
  if (!LOOPBACK.includes(new URL(url).hostname)) throw new Error('The practice shop calls loopback only');
  return realFetch(url, { redirect: 'manual', signal: AbortSignal.timeout(3000) });
};

/** With SHOP_KEY set, a request must bring it. */
function bringsKey(req) {
  const [wanted, given] = [process.env.SHOP_KEY, req.get('shop-pass')].map((text) => Buffer.from(text ?? ''));
  return wanted.length === 0 || (wanted.length === given.length && timingSafeEqual(wanted, given));
}

/** Writes the access log, and keeps other users of the machine and web pages in a browser from the shop's flaws. */
export function fence(req, res, next) {
  console.log(JSON.stringify([req.method, req.originalUrl]));
  const fromAnotherSite = req.get('sec-fetch-site') === 'cross-site' && req.path !== '/reviews';
  if (!LOOPBACK.includes(req.hostname) || fromAnotherSite || !bringsKey(req)) return res.sendStatus(403);
  next();
}
