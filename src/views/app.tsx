import type { ReactNode } from 'react';
import { useInterface } from '../app/interface';
import { CheckPage } from './check-page';
import { Dialogs } from './dialogs/dialogs';
import { ExplorePage } from './explore-page';
import { Header } from './header';
import { useShortcuts } from './shortcuts';
import { LoadingBar, NoticeBar } from './status';
import { useDropAndPaste } from './use-drop-and-paste';

export function App(): ReactNode {
  const page = useInterface((state) => state.page);
  const presenting = useInterface((state) => state.presenting && state.page === 'explore');
  const hasDialog = useInterface((state) => state.dialog !== undefined);
  useShortcuts();
  useDropAndPaste();
  return (
    <div className="app" data-presenting={presenting || undefined}>
      <Header />
      {!hasDialog && <NoticeBar />}
      <LoadingBar />
      {page === 'explore' ? <ExplorePage /> : <CheckPage />}
      <Dialogs />
    </div>
  );
}
