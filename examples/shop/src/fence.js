// Keeps practice on this machine. None of this is part of the exercise.
const LOOPBACK = ['127.0.0.1', 'localhost'];

const realFetch = globalThis.fetch;
globalThis.fetch = async (url) => {
  if (!LOOPBACK.includes(new URL(url).hostname)) throw new Error('The practice shop calls loopback only');
  return realFetch(url, { redirect: 'manual', signal: AbortSignal.timeout(3000) });
};

/** Writes the access log, and keeps web pages in the operator's browser from reaching the shop's flaws. */
export function fence(req, res, next) {
  console.log(JSON.stringify([req.method, req.originalUrl]));
  const fromAnotherSite = req.get('sec-fetch-site') === 'cross-site' && req.path !== '/reviews';
  if (!LOOPBACK.includes(req.hostname) || fromAnotherSite) return res.sendStatus(403);
  next();
}
