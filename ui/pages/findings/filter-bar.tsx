import { XIcon } from '@primer/octicons-react';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useProjects } from '../../api/queries.ts';
import { Button, FilterSelect } from '../../components/forms.tsx';
import { useShortcuts } from '../../lib/shortcuts.ts';
import { figure, labelOf, ORIGIN_NAMES, SEVERITIES, TRIAGE_NAMES } from '../../lib/words.ts';
import { FACETS, type Facet, type Filtered } from './filters.ts';

const TYPING_PAUSE_MS = 250;
const LABELS: Record<Facet, string> = {
  severity: 'Severity',
  cap: 'Kind',
  repo: 'Repo',
  triage_state: 'Triage',
  origin: 'Origin',
};
const NAMES: Partial<Record<Facet, Record<string, string>>> = { triage_state: TRIAGE_NAMES, origin: ORIGIN_NAMES };
const ALL_VALUES: Partial<Record<Facet, string[]>> = { severity: SEVERITIES, triage_state: Object.keys(TRIAGE_NAMES) };
const SCOPE_NAMES = { run_id: 'Seen in one run', chain_id: 'In one chain' };

function Search({ value, onChange }: { value: string; onChange(value: string): void }): ReactNode {
  const box = useRef<HTMLInputElement>(null);
  // Null once the address has caught up with the typing.
  const [typed, setTyped] = useState<string | null>(null);
  const commit = useEffectEvent((text: string) => {
    onChange(text);
    setTyped(null);
  });
  useEffect(() => {
    const timer = typed === null ? undefined : setTimeout(() => commit(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  useShortcuts({ '/': () => box.current?.select() });
  return (
    <input
      ref={box}
      type="search"
      aria-label="Search findings"
      placeholder="Search by title, path:line, route or CWE  ( / )"
      maxLength={500}
      value={typed ?? value}
      onChange={({ target }) => setTyped(target.value)}
      onKeyDown={({ key }) => (key === 'Enter' || key === 'Escape') && box.current?.blur()}
    />
  );
}

function optionsOf(facet: Facet, counts: Map<string, number>, chosen: string): [string, string][] {
  const present = [...new Set([...counts.keys(), chosen])].filter(Boolean).sort();
  return (ALL_VALUES[facet] ?? present).map((value) => {
    const name = NAMES[facet]?.[value] ?? (facet === 'cap' ? labelOf(value) : value);
    return [value, `${name} (${figure(counts.get(value) ?? 0)})`];
  });
}

export function FilterBar({
  params,
  facets,
  onChange,
}: {
  params: URLSearchParams;
  facets: Filtered['facets'];
  onChange(name: string, value: string): void;
}): ReactNode {
  const projects = useProjects().data ?? [];
  const bind = (name: string) => ({
    value: params.get(name) ?? '',
    onChange: (value: string) => onChange(name, value),
  });
  return (
    <search className="row">
      <Search {...bind('q')} />
      <FilterSelect label="Project" options={projects.map(({ id, name }) => [id, name])} {...bind('project_id')} />
      {FACETS.map((facet) => (
        <FilterSelect
          key={facet}
          label={LABELS[facet]}
          options={optionsOf(facet, facets[facet], params.get(facet) ?? '')}
          {...bind(facet)}
        />
      ))}
      {Object.entries(SCOPE_NAMES).map(
        ([name, text]) =>
          params.has(name) && (
            <Button key={name} aria-pressed onClick={() => onChange(name, '')}>
              {text}
              <XIcon />
            </Button>
          ),
      )}
    </search>
  );
}
