import { Info, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActivity } from '../models/activity';
import { useDownload } from '../models/use-setup';
import { useFile } from '../file/state';
import { notify, useInterface } from './interface';
import { describeProgress } from '../../models/progress';
import { Button } from '../../viewer/controls/button';

export function NoticeBar(): ReactNode {
  const notice = useInterface((state) => state.notice);
  if (!notice) return null;
  return (
    <div className="notice" role={notice.isNews ? 'status' : 'alert'}>
      {notice.isNews ? <Info aria-hidden /> : <TriangleAlert aria-hidden />}
      <p>{notice.text}</p>
      {notice.actions?.map(({ label, run }) => (
        <Button key={label} onPress={run}>
          {label}
        </Button>
      ))}
      <Button look="quiet" icon={X} label="Dismiss" onPress={() => notify(undefined)} />
    </div>
  );
}

export function LoadingBar(): ReactNode {
  const isLoading = useActivity(({ phase }) => phase === 'loading');
  const progress = useActivity((state) => state.download);
  const setup = useActivity(({ client }) => client?.setup);
  // The native engine may have the weights on its disk.
  const awaitsDownload = useDownload(setup) !== undefined && setup?.device !== 'native';
  if (!isLoading) return null;
  const wait = awaitsDownload ? 'Waiting for the download’s first part…' : 'Starting…';
  const title = `${progress && !progress.fromCache ? 'Downloading' : 'Loading'} ${progress?.name ?? 'the models'}`;
  return (
    <section className="loading" aria-label="Model">
      <strong role="status">{title}</strong>
      <progress aria-label={title} value={progress?.doneBytes} max={progress?.totalBytes} />
      <span className="figures">{progress ? describeProgress(progress) : wait}</span>
    </section>
  );
}

/** It appears only once there is progress to show, so that a small file makes nothing jump. */
export function ReadingBar(): ReactNode {
  const work = useFile((state) => state.work);
  if (!work || work.share === 0) return null;
  return (
    <section className="loading" aria-label="File">
      <strong role="status">{work.title}</strong>
      <progress aria-label={work.title} value={work.share} />
      <span className="figures">{Math.floor(100 * work.share)}%</span>
      {work.stop && <Button onPress={work.stop}>Stop reading</Button>}
    </section>
  );
}
