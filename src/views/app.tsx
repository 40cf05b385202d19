import type { ReactNode } from 'react';
import { type Page, useInterface } from '../app/interface';
import { CheckPage } from './check-page';
import { Dialogs } from './dialogs/dialogs';
import { ExplorePage } from './explore-page';
import { Header } from './header';
import { SelfTestPage } from './self-test-page';
import { useShortcuts } from './shortcuts';
import { LoadingBar, NoticeBar } from './status';
import { useDropAndPaste } from './use-drop-and-paste';

const PAGES: Record<Page, () => ReactNode> = {
  explore: ExplorePage,
  check: CheckPage,
  'self-test': SelfTestPage,
};

export function App(): ReactNode {
  const page = useInterface((state) => state.page);
  const presenting = useInterface((state) => state.presenting && state.page === 'explore');
  const hasDialog = useInterface((state) => state.dialog !== undefined);
  const Body = PAGES[page];
  useShortcuts();
  useDropAndPaste();
  return (
    <div className="app" data-presenting={presenting || undefined}>
      <Header />
      {!hasDialog && <NoticeBar />}
      <LoadingBar />
      <Body />
      <Dialogs />
    </div>
  );
}
