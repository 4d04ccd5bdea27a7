// The access map for a terminal.
import type { RouteAccess } from '../contract/access.ts';
import { ACCESS_LEVELS, describeGuard, describeRecord } from '../contract/access-words.ts';
import { pathFromHere, type Report } from './report.ts';
import { paint, type Terminal, wrap } from './terminal.ts';
import { plural, visible } from './words.ts';

const STYLES = { public: 'yellow', unknown: 'magenta', signed_in: 'green', privileged: 'blue' } as const;
const ORDER = Object.keys(STYLES) as RouteAccess['level'][];
const INDENT = ' '.repeat(12);

export function accessLines(report: Report, terminal: Terminal): string[] {
  const rows = report.routes.flatMap((route) => (route.access ? { ...route, access: route.access } : []));
  const width = rows.reduce((widest, { path }) => Math.max(widest, Math.min(path.length, 48)), 0);
  return ORDER.flatMap((level) => rows.filter(({ access }) => access.level === level)).flatMap(
    ({ repo, method, path, handler, access }) => {
      const place = (at: { path: string; line: number }): string => `${pathFromHere(report, repo, at.path)}:${at.line}`;
      const details = [
        ...access.guards.map((guard) => `${describeGuard(guard)} at ${place(guard)}`),
        ...access.records.filter(({ picked_by, tied_by }) => picked_by.length > 0 || tied_by).map(describeRecord),
        access.unknown_because ?? '',
        access.public_because ? `Public on purpose: ${access.public_because}` : '',
      ];
      const level = paint(terminal, STYLES[access.level], ACCESS_LEVELS[access.level].padEnd(INDENT.length - 2));
      return [
        `${level}  ${paint(terminal, 'bold', visible(method).padEnd(7))} ${visible(path).padEnd(width)}  ${paint(terminal, 'cyan', visible(place(handler)))}`,
        ...details.flatMap((text) => wrap(terminal, INDENT, text)).map((line) => paint(terminal, 'dim', line)),
      ];
    },
  );
}

export function accessTotal({ routes }: Report): string {
  const counts = ORDER.map(
    (level) => `${routes.filter(({ access }) => access?.level === level).length} ${ACCESS_LEVELS[level]}`,
  );
  return `${plural(routes.length, 'route')}: ${counts.join(', ')}.`;
}
