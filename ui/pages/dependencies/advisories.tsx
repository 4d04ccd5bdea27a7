import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { AdvisoryProgress, AdvisoryStatus } from '../../../src/contract/dependency.ts';
import { call, post } from '../../api/client.ts';
import { useChange } from '../../api/queries.ts';
import { Button } from '../../components/forms.tsx';
import { Loaded, Notice, Problem } from '../../components/states.tsx';
import { Time } from '../../components/time.tsx';
import { count } from '../../lib/words.ts';

const PATH = '/advisories';

function progressText({ ecosystem, phase, done, total }: AdvisoryProgress): string {
  const share = total > 0 ? `, ${Math.round((100 * done) / total)}%` : '';
  return `${phase === 'download' ? 'Downloading' : 'Reading'} the advisories for ${ecosystem}${share}.`;
}

function State({ status: { mirror, updated_at, stale, records } }: { status: AdvisoryStatus }): ReactNode {
  if (updated_at === null) {
    return (
      <>
        Dependencies are checked only with a database of advisories. It is a download from{' '}
        <code>{new URL(mirror).host}</code>, which learns nothing of your packages.
      </>
    );
  }
  const total = Object.values(records).reduce((sum, one) => sum + one, 0);
  return (
    <>
      {count(total, 'advisory', 'advisories')} for {Object.keys(records).join(', ')}, updated <Time at={updated_at} />.{' '}
      {stale ? 'Newer flaws are missing.' : 'Each repo is checked against them at its next scan.'}
    </>
  );
}

/** The state of the advisory database, with the offer to download it. */
export function Advisories(): ReactNode {
  const query = useQuery({
    queryKey: [PATH],
    queryFn: ({ signal }) => call<AdvisoryStatus>(PATH, { signal }),
    refetchInterval: ({ state }) => (state.data?.updating ? 500 : false),
  });
  const update = useChange(() => post<AdvisoryStatus>(`${PATH}/update`));
  return (
    <Loaded query={query}>
      {(status) => (
        <>
          <Notice tone={status.updated_at === null || status.stale ? 'warn' : 'info'}>
            {status.updating ? progressText(status.updating) : <State status={status} />}{' '}
            <Button look="small" busy={update.isPending || status.updating !== null} onClick={() => update.mutate()}>
              {status.updated_at === null ? 'Download advisories' : 'Update advisories'}
            </Button>
          </Notice>
          {status.error && <Notice tone="bad">{status.error}</Notice>}
          <Problem of={update} />
        </>
      )}
    </Loaded>
  );
}
