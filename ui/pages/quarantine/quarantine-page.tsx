import { InboxIcon } from '@primer/octicons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { QuarantineItem, QuarantineReply } from '../../../src/contract/quarantine.ts';
import { post, url } from '../../api/client.ts';
import { queryClient, refresh, useApi, useChange } from '../../api/queries.ts';
import { Badge, SeverityBadge } from '../../components/badges.tsx';
import { Button } from '../../components/forms.tsx';
import { Card, Page } from '../../components/page.tsx';
import { Prose } from '../../components/prose.tsx';
import { Empty, Loaded, Problem } from '../../components/states.tsx';
import { Table } from '../../components/table.tsx';
import { toast } from '../../components/toast.tsx';
import { placeOf, SEVERITIES } from '../../lib/words.ts';
import { awaitingReason } from '../findings/triage.ts';

const PATH = '/quarantine';
const VERDICTS = {
  promote: { verb: 'Promote', done: 'is now an open finding' },
  dismiss: { verb: 'Dismiss', done: 'is dismissed' },
};

interface Decision {
  item: QuarantineItem;
  verdict: keyof typeof VERDICTS;
}

async function restore(item: QuarantineItem, { id }: QuarantineReply): Promise<void> {
  try {
    await post(url`/quarantine/${id}/restore` + (id.startsWith('cand-') ? url`?status=${item.status}` : ''));
    toast(`“${item.title}” is back in quarantine.`);
  } catch (error) {
    toast(`It was not undone. ${(error as Error).message}`);
  }
  void refresh();
}

export function QuarantinePage(): ReactNode {
  const decide = useChange(
    ({ item, verdict }: Decision) => post<QuarantineReply>(url`/quarantine/${item.id}/${verdict}`),
    (reply, { item, verdict }) => {
      queryClient.setQueryData<QuarantineItem[]>([PATH], (items) => items?.filter(({ id }) => id !== item.id));
      const addReason = reply.id.startsWith('cand-') ? undefined : () => awaitingReason.set([reply.id]);
      toast(`“${item.title}” ${VERDICTS[verdict].done}.`, () => restore(item, reply), addReason);
    },
  );
  const button = (item: QuarantineItem, verdict: Decision['verdict']): ReactNode => (
    <Button
      look="small"
      aria-label={`${VERDICTS[verdict].verb} ${item.title}`}
      busy={decide.isPending && decide.variables.item === item}
      onClick={() => decide.mutate({ item, verdict })}
    >
      {VERDICTS[verdict].verb}
    </Button>
  );
  return (
    <Page
      title="Quarantine"
      lead="Leads of low confidence. They stay out of reports until you promote them or a pentest proves them."
    >
      <Problem of={decide} />
      <Card flush>
        <Loaded query={useApi<QuarantineItem[]>(PATH)}>
          {(items) =>
            items.length === 0 ? (
              <Empty icon={InboxIcon} title="Nothing is waiting">
                When a scan is unsure of a finding, it comes here for you to decide.
              </Empty>
            ) : (
              <Table
                label="quarantine"
                rows={items.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))}
                textOf={({ title, repo, path, line, cwe, message }) =>
                  [title, repo, `${path}:${line}`, `cwe-${cwe}`, message].join(' ')
                }
                facet={{ label: 'Repo', of: ({ repo }) => repo ?? 'No repo' }}
                columns={{
                  severity: ({ severity }) => <SeverityBadge severity={severity} />,
                  lead: (item) => (
                    <>
                      {item.kind === 'finding' ? (
                        <Link to={url`/findings/${item.id}`}>{item.title}</Link>
                      ) : (
                        <>
                          <b>{item.title}</b> <Badge>Suggested by AI</Badge>
                        </>
                      )}
                      <small>
                        <Prose text={item.message} />
                      </small>
                    </>
                  ),
                  place: ({ repo, path, line }) => (
                    <>
                      {repo}
                      <small className="mono">{path && placeOf({ path, line })}</small>
                    </>
                  ),
                  decision: (item) => (
                    <span className="row tight nowrap">
                      {button(item, 'promote')}
                      {button(item, 'dismiss')}
                    </span>
                  ),
                }}
              />
            )
          }
        </Loaded>
      </Card>
    </Page>
  );
}
