import fc from 'fast-check';
import { expect, it } from 'vitest';
import { exactPoint, PRINT_PALETTE } from './chart';
import { drawChart } from './draw';

it('labels the x axis, with room between the labels, at the width of a phone', () => {
  const property = fc.property(
    fc.integer({ min: 20, max: 400 }),
    fc.integer({ min: 20, max: 500 }),
    (from, span) => {
      const points = [exactPoint(from, 0.2), exactPoint(from + span, 0.4)];
      const chart = {
        x: { label: 'Tokens' },
        yLabel: '',
        series: [{ name: 'A', colour: 0, look: 'marks', points }],
      };
      const places = drawChart(chart, 330, PRINT_PALETTE)
        .children.filter(({ attributes }) => attributes?.textAnchor === 'middle')
        .map(({ attributes }) => attributes.x);
      expect(places.length).toBeGreaterThanOrEqual(2);
      for (const [index, place] of places.slice(1).entries())
        expect(place - places[index]).toBeGreaterThan(26);
    },
  );
  fc.assert(property, { seed: 1 });
});

it('gives each colour of the palette a mark that can be told apart without colour', () => {
  const pathsIn = (drawn) => (drawn.tag === 'path' ? [drawn] : (drawn.children ?? []).flatMap(pathsIn));
  const marks = PRINT_PALETTE.series.map((_, colour) => {
    const series = [{ name: 'A', colour, look: 'marks', points: [exactPoint(100, 0.5)] }];
    const [{ attributes }] = pathsIn(drawChart({ x: { label: '' }, yLabel: '', series }, 600, PRINT_PALETTE));
    return `${attributes.d} ${attributes.fill === PRINT_PALETTE.paper}`;
  });
  expect(new Set(marks).size).toBe(PRINT_PALETTE.series.length);
});
