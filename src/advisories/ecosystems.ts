/** As OSV spells them. */
export const ECOSYSTEMS = ['npm', 'PyPI', 'Go', 'Packagist', 'Maven'] as const;
export type Ecosystem = (typeof ECOSYSTEMS)[number];

export const isEcosystem = (name: unknown): name is Ecosystem => ECOSYSTEMS.includes(name as Ecosystem);

/** The one spelling of a name that its registry lets people write in several ways. */
export function canonicalName(ecosystem: Ecosystem, name: string): string {
  if (ecosystem === 'PyPI') return name.toLowerCase().replace(/[-_.]+/g, '-');
  return ecosystem === 'Packagist' ? name.toLowerCase() : name;
}

/** What advisories are looked up by. */
export function packageKey({ ecosystem, name }: { ecosystem: Ecosystem; name: string }): string {
  return `${ecosystem}:${canonicalName(ecosystem, name)}`;
}
