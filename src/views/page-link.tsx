import type { ReactNode } from 'react';
import { goTo } from '../app/commands/open';
import { type Page, useInterface } from '../app/interface';

interface Props {
  page: Page;
  /** Another page that belongs under this link. */
  alsoOn?: Page;
  children: ReactNode;
}

export function PageLink({ page, alsoOn, children }: Props): ReactNode {
  const isCurrent = useInterface((state) => state.page === page || state.page === alsoOn);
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
