import { useState, useSyncExternalStore } from 'react';

export interface Store<Value> {
  get(): Value;
  set(value: Value): void;
  subscribe(listener: () => void): () => void;
}

/** A value that lives outside React, and that components can follow with `useStore`. */
export function createStore<Value>(initial: Value): Store<Value> {
  let value = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

/** Kept in this browser and shared by its tabs. */
export function savedStore(key: string): Store<string | null> {
  const store = createStore(localStorage.getItem(key));
  store.subscribe(() => {
    const value = store.get();
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
  });
  addEventListener('storage', (event) => event.key === key && store.set(event.newValue));
  return store;
}

export function useStore<Value>(store: Store<Value>): Value {
  return useSyncExternalStore(store.subscribe, store.get);
}

export function readKept<Value>(key: string): Value | undefined {
  return JSON.parse(sessionStorage.getItem(`assayer.${key}`) ?? 'null') ?? undefined;
}

/** Kept by this tab through a reload. Undefined forgets it. */
export function keep(key: string, value: unknown): void {
  sessionStorage.removeItem(`assayer.${key}`);
  try {
    if (value !== undefined) sessionStorage.setItem(`assayer.${key}`, JSON.stringify(value));
  } catch {
    // Past the browser's quota. The page works on without it.
  }
}

/** State that outlasts its page and a reload. `key` must not change while the component lives. */
export function useKept<Value>(key: string): [Value | undefined, (value: Value | undefined) => void] {
  const [value, setValue] = useState(() => readKept<Value>(key));
  const set = (next: Value | undefined): void => {
    keep(key, next);
    setValue(next);
  };
  return [value, set];
}
