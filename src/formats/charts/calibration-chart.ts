import type { Assessment } from '../../evaluate/judgement';
import type { Chart, ChartPoint } from './chart';

export function calibrationChart({ calibration, calibrationError }: Assessment): Chart {
  const corner = (value: number): ChartPoint => ({
    x: value,
    share: { value, n: 0, interval: [value, value] },
    note: '',
  });
  return {
    id: 'calibration',
    title: 'Calibration',
    caption:
      `Steps in tenths of the PRM's own score. On average it is off by ${(100 * calibrationError).toFixed(1)} points. ` +
      'Bars are 95% intervals.',
    x: { label: "The PRM's score", ticks: [0, 0.25, 0.5, 0.75, 1] },
    yLabel: 'Steps that are not wrong',
    series: [
      { name: 'Perfect calibration', colour: 0, look: 'guide', points: [corner(0), corner(1)] },
      {
        name: 'This PRM',
        colour: 1,
        look: 'line',
        points: calibration.map(({ score, right }) => ({
          x: score,
          share: right,
          note: `Scores near ${score.toFixed(2)}`,
        })),
      },
    ],
  };
}
