import { RepoIcon } from '@primer/octicons-react';
import { type ReactNode, useId } from 'react';
import { Link } from 'react-router';
import type { Chain } from '../../../src/contract/chain.ts';
import type { Finding } from '../../../src/contract/finding.ts';
import { url } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { placeOf, routeOf } from '../../lib/words.ts';
import { type Graph, LANE_WIDTH, layOutGraph, NODE } from './graph-layout.ts';

function GraphNode({ node: { id, left, top } }: { node: Graph['nodes'][number] }): ReactNode {
  const { data: finding, error } = useApi<Finding>(url`/findings/${id}`);
  const route = finding?.routes[0];
  return (
    <Link
      to={url`/findings/${id}`}
      className={`graph-node ${finding?.severity ?? 'Low'}`}
      style={{ left, top, ...NODE }}
      aria-busy={!finding && !error}
      title={finding?.title}
    >
      <b className="clip">{finding?.title ?? (error ? 'This could not be loaded' : 'Loading…')}</b>
      {route && <span className="mono clip">{routeOf(route)}</span>}
      {finding && (
        <small className="mono clip from-start">
          <bdi>{placeOf(finding)}</bdi>
        </small>
      )}
    </Link>
  );
}

export function ChainGraph({ chains, label }: { chains: Chain[]; label: string }): ReactNode {
  const { width, height, lanes, nodes, edges } = layOutGraph(chains);
  const arrow = useId();
  return (
    <section className="graph" aria-label={label} tabIndex={0}>
      <div className="graph-canvas" style={{ width, height }}>
        {lanes.map(({ repo, left }) => (
          <div key={repo} className="graph-lane clip" style={{ left, width: LANE_WIDTH }}>
            <RepoIcon /> {repo}
          </div>
        ))}
        <svg className="graph-edges" width={width} height={height} aria-hidden="true">
          <marker id={arrow} viewBox="0 0 8 8" refX="7" refY="4" markerWidth="7" markerHeight="7" orient="auto">
            <path d="M1 1l6 3-6 3" />
          </marker>
          {edges.map((edge) => (
            <path key={edge} d={edge} markerEnd={`url(#${arrow})`} />
          ))}
        </svg>
        {nodes.map((node) => (
          <GraphNode key={node.id} node={node} />
        ))}
      </div>
    </section>
  );
}
