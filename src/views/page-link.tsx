import type { ReactNode } from 'react';
import { goTo } from '../app/commands/open';
import { type Page, useInterface } from '../app/interface';

export function PageLink({ page, children }: { page: Page; children: ReactNode }): ReactNode {
  const isCurrent = useInterface((state) => state.page === page);
  return (
    <a
      href={`#${page}`}
      aria-current={isCurrent ? 'page' : undefined}
      onClick={(event) => {
        event.preventDefault();
        goTo(page);
      }}
    >
      {children}
    </a>
  );
}
