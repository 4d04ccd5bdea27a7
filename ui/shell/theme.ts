import { savedStore } from '../lib/store.ts';

/** `light` or `dark`; null follows the system. */
export const theme = savedStore('assayer.theme');

export function applyTheme(): void {
  const apply = (): void => {
    document.documentElement.style.colorScheme = theme.get() ?? '';
  };
  apply();
  theme.subscribe(apply);
}
