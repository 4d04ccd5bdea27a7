// Where traffic may go. Pure, so that the rules for addresses we must never touch are tested without sending.
import { BlockList, isIPv6 } from 'node:net';

export interface Scope {
  /** The profile's origins. */
  origins: string[];
  /** `[pentest] allowed_origins` of the config file. */
  allowedOrigins: string[];
  /** Where Assayer's own daemon listens: its port, and this machine's addresses besides loopback. */
  daemon: { port: number; addresses: string[] } | null;
}

function subnets(...ranges: [string, number][]): (address: string) => boolean {
  const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIPv6(address) ? 'ipv6' : 'ipv4');
  const list = new BlockList();
  for (const [network, prefix] of ranges) list.addSubnet(network, prefix, familyOf(network));
  return (address) => list.check(address.replace(/%.*/, ''), familyOf(address));
}

export const isLoopback = subnets(['127.0.0.0', 8], ['::1', 128]);
/** With the one cloud metadata range of IPv6 that is not link-local. */
const isLinkLocal = subnets(['169.254.0.0', 16], ['fe80::', 10], ['fd00:ec2::', 32]);
const isUnspecified = subnets(['0.0.0.0', 8], ['::', 128]);

/** Why the URL is out of scope by its origin alone; null when it is not. */
export function originRefusal(scope: Scope, url: URL): string | null {
  return scope.origins.includes(url.origin) ? null : `${url.origin} is not one of the profile's origins.`;
}

/** Why the URL may not be reached at the address that its host resolved to; null when it may. */
export function addressRefusal(scope: Scope, url: URL, address: string): string | null {
  if (isLinkLocal(address)) return `${url.origin} is at a link-local address, which is never in scope.`;
  if (isUnspecified(address)) return `${url.origin} names no host. Use 127.0.0.1 for an app on this machine.`;
  const port = Number(url.port || (url.protocol === 'https:' ? 443 : 80));
  if (scope.daemon?.port === port && (isLoopback(address) || scope.daemon.addresses.includes(address))) {
    return `${url.origin} is Assayer's own daemon.`;
  }
  if (isLoopback(address) || scope.allowedOrigins.some((allowed) => new URL(allowed).origin === url.origin))
    return null;
  return `${url.origin} is not on loopback. If it is yours, add it to [pentest] allowed_origins in the config file.`;
}
