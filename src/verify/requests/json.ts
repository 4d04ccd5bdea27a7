// Finding things in replies whose shape is unknown.
import type { Json } from '../../contract/surface.ts';

export type JsonRecord = { [key: string]: Json };

const MAX_NODES = 5000;

/** `user_id`, `userId` and `UserID` are one name. Of a dotted name, the last part that is no index counts. */
export function plainName(name: string): string {
  return (name.split('.').findLast((part) => !/^\d+$/.test(part)) ?? name).toLowerCase().replace(/[^a-z0-9]/g, '');
}

function containersOf(value: unknown): object[] {
  const containers = typeof value === 'object' && value !== null ? [value] : [];
  for (const container of containers) {
    for (const child of Object.values(container)) {
      if (typeof child === 'object' && child !== null && containers.length < MAX_NODES) containers.push(child);
    }
  }
  return containers;
}

/** Every object in the value, the shallowest first. */
export function recordsOf(value: unknown): JsonRecord[] {
  return containersOf(value).filter((container): container is JsonRecord => !Array.isArray(container));
}

/** The texts that stand in lists by themselves. */
export function listedTexts(value: unknown): string[] {
  return containersOf(value).flatMap((list) =>
    Array.isArray(list) ? list.filter((item) => typeof item === 'string') : [],
  );
}

/** Every field whose plain name fits, the shallowest first. */
export function fieldsOf(value: unknown, name: RegExp): [string, Json][] {
  return recordsOf(value).flatMap((record) => Object.entries(record).filter(([key]) => name.test(plainName(key))));
}

export function scalarsOf(value: unknown, name: RegExp): (string | number)[] {
  return fieldsOf(value, name)
    .map(([, field]) => field)
    .filter(
      (field): field is string | number => (typeof field === 'string' && field !== '') || typeof field === 'number',
    );
}

/** The first number under any of the names, which are tried in order. */
export function numberOf(value: unknown, ...names: RegExp[]): number | undefined {
  return names.flatMap((name) => scalarsOf(value, name).map(Number)).find(Number.isFinite);
}

export const ID_FIELD = /^(id|uuid|pk)$/;
