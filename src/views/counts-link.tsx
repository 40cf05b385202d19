import type { ReactNode } from 'react';
import { attempt } from '../app/interface';

/** From a chosen example to how often each method is right. */
export function CountsLink({ children }: { children: ReactNode }): ReactNode {
  return (
    <a
      href="#benchmark"
      onClick={(event) => {
        event.preventDefault();
        void attempt(async () => (await import('../app/benchmark/open')).showProjectResults());
      }}
    >
      {children}
    </a>
  );
}
