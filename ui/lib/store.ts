import { useSyncExternalStore } from 'react';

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
