import type { Estimate, Interval } from './metrics';

export function formatPercent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

export function formatInterval([low, high]: Interval): string {
  return `${(100 * low).toFixed(1)} to ${(100 * high).toFixed(1)}`;
}

export function formatEstimate({ value, n, interval }: Estimate): string {
  return `${formatPercent(value)} (95% interval ${formatInterval(interval)}, n = ${n})`;
}

export function formatPoints(share: number): string {
  return `${share > 0 ? '+' : ''}${(100 * share).toFixed(1)}`;
}

export function formatDifference({ value, interval }: Estimate): string {
  return `${formatPoints(value)} points (${interval.map(formatPoints).join(' to ')})`;
}
