import type { ReactNode } from 'react';
import { type Estimate, formatInterval, formatPercent } from '../../evaluate/metrics';

/** A share with its 95% interval. */
export function Share({ estimate }: { estimate: Estimate | undefined }): ReactNode {
  if (!estimate?.n) return <span className="hint">–</span>;
  return (
    <>
      <b>{formatPercent(estimate.value)}</b>{' '}
      <span className="figures">{formatInterval(estimate.interval)}</span>
    </>
  );
}
