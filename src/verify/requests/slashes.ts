// `/notes` and `/notes/` are one route to some frameworks and two to others. The app itself says which it serves.
import type { Endpoint } from '../../contract/surface.ts';
import type { Target } from '../../target/target.ts';
import { type Reply, redirectOf, type TargetRequest } from '../../target/transport.ts';
import { notesOn } from './notebook.ts';

function spelled(request: TargetRequest, endsInSlash: boolean): TargetRequest {
  const url = new URL(request.url);
  url.pathname = url.pathname.replace(/\/$/, '') + (endsInSlash ? '/' : '');
  return { ...request, url: url.href };
}

/** Sends a request for a route, and again with the other ending if the app asks for that or may know only that. */
export async function sendAsServed(
  target: Target,
  route: Endpoint | undefined,
  request: TargetRequest,
  send: (request: TargetRequest) => Promise<Reply>,
): Promise<Reply> {
  const { pathname } = new URL(request.url);
  const depthOf = (path: string): number => path.replace(/\/$/, '').split('/').length;
  if (!route || pathname === '/' || route.path.includes('*') || depthOf(pathname) !== depthOf(route.path))
    return send(request);
  const notes = notesOn(target, route);
  if (notes.endsInSlash !== undefined)
    return send(notes.endsInSlash === pathname.endsWith('/') ? request : spelled(request, notes.endsInSlash));
  const reply = await send(request);
  const other = spelled(request, !pathname.endsWith('/'));
  const isAskedFor = redirectOf(reply)?.href.split('?')[0] === other.url.split('?')[0];
  const isUnknown = reply.status === 404 || reply.status === 405;
  if (!isAskedFor && !(isUnknown && route.mayEndInSlash)) {
    if (reply.status < 300) notes.endsInSlash = pathname.endsWith('/');
    return reply;
  }
  const second = await send(other);
  const isServed = isAskedFor || second.status !== reply.status;
  // A missing object is a 404 under both spellings, and settles nothing.
  if (isServed || !route.path.includes('/:')) notes.endsInSlash = pathname.endsWith('/') !== isServed;
  return isServed ? second : reply;
}
