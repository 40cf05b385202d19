import { expect, it } from 'vitest';
import { describeProgress, withRate } from './progress';

/** Gives a function that reports how many megabytes are done at some second, and returns what the user then reads. */
function startDownload() {
  let [time, text] = [0, ''];
  const report = withRate(
    (progress) => (text = describeProgress(progress)),
    () => time,
  );
  return (seconds, megabytes, more) => {
    time = 1000 * seconds;
    report({ name: 'a', doneBytes: 1e6 * megabytes, totalBytes: 3e9, fromCache: false, ...more });
    return text;
  };
}

it('gives the rate of what is being downloaded now, and the time left at that rate', () => {
  const at = startDownload();
  expect(at(1, 500, { fromCache: true })).toBe('500 MB of 3.0 GB');
  expect(at(2, 505)).toBe('505 MB of 3.0 GB');
  expect(at(11, 550)).toBe('550 MB of 3.0 GB, 5.0 MB/s, about 8 min left');
  for (let second = 12; second < 39; second++) at(second, 550 + 50 * (second - 11));
  expect(at(39, 1950)).toBe('1.9 GB of 3.0 GB, 50 MB/s, about 25 s left');
  expect(at(41, 10, { name: 'b' })).toBe('10 MB of 3.0 GB');
});

it('counts the wait for a first burst of bytes', () => {
  const at = startDownload();
  expect(at(8, 1)).toBe('1 MB of 3.0 GB');
  expect(at(10, 64)).toBe('64 MB of 3.0 GB, 6.4 MB/s, about 8 min left');
});

it('starts afresh on a second download under the same name', () => {
  const at = startDownload();
  for (let second = 1; second <= 30; second++) at(second, 100 * second);
  at(31, 10, { totalBytes: 6e8 });
  expect(at(35, 50, { totalBytes: 6e8 })).toBe('50 MB of 600 MB, 10 MB/s, about 1 min left');
});
