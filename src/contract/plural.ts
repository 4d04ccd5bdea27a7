export function plural(count: number, noun: string): string {
  // Loading the locale's data takes a twentieth of a small scan.
  const digits = count < 1000 ? String(count) : count.toLocaleString('en-US');
  return `${digits} ${noun}${count === 1 ? '' : 's'}`;
}
