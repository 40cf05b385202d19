import { scaleLinear, scaleLog } from 'd3-scale';
import { symbol, symbolsFill } from 'd3-shape';
import { formatEstimate } from '../../evaluate/format';
import { formatCount } from '../../run/words';
import { type Chart, type Palette, PRINT_PALETTE, type Series } from './chart';
import { type Shape, shape, toXml } from './svg';

const [LEFT, RIGHT, TOP, PLOT_HEIGHT, AXIS_HEIGHT, LEGEND_ROW] = [44, 12, 26, 220, 48, 20];
/** Keeps marks off the plot's edges. */
const INSET = 22;
const CHARACTER_WIDTH = 6.4;
const DASHES = '5 4';
const FILE_WIDTH = 620;
export const FONT_FAMILY = 'Inter, Helvetica, Arial, sans-serif';

type Scale = (value: number) => number;

export function drawChart(chart: Chart, width: number, palette: Palette, plotHeight = PLOT_HEIGHT): Shape {
  const points = chart.series.flatMap((series) => series.points);
  const xs = [...points.map(({ x }) => x), ...(chart.x.ticks ?? [])];
  const bounds = points.flatMap(({ share }) => share.interval);
  const x = (chart.x.isLog ? scaleLog() : scaleLinear())
    .domain([Math.min(...xs), Math.max(...xs)])
    .range([LEFT + INSET, width - RIGHT - INSET]);
  const y = scaleLinear([Math.min(...bounds), Math.max(...bounds)], [TOP + plotHeight, TOP]).nice(5);
  const xTicks = chart.x.ticks ?? x.ticks(5).filter((tick) => !chart.x.isLog || /^[125]/.test(String(tick)));
  const legend = drawLegend(chart.series, width, palette);
  const height = TOP + plotHeight + AXIS_HEIGHT + legend.rows * LEGEND_ROW;
  const label = (text: string, at: Shape['attributes']): Shape =>
    shape('text', { fill: palette.quiet, ...at }, text);
  const marked = chart.series.filter(hasMarks);

  return shape(
    'svg',
    { width, height, viewBox: `0 0 ${width} ${height}`, fontSize: 12, fill: palette.ink },
    label(chart.yLabel, { x: 0, y: 11 }),
    ...y.ticks(5).flatMap((tick) => [
      shape('line', { x1: LEFT, x2: width - RIGHT, y1: y(tick), y2: y(tick), stroke: palette.rule }),
      label(chart.isPlain ? y.tickFormat(5)(tick) : `${Math.round(100 * tick)}%`, {
        x: LEFT - 8,
        y: y(tick) + 4,
        textAnchor: 'end',
      }),
    ]),
    ...xTicks.map((tick) =>
      label(formatCount(tick), { x: x(tick), y: TOP + plotHeight + 17, textAnchor: 'middle' }),
    ),
    label(chart.x.label, { x: width - RIGHT, y: TOP + plotHeight + 35, textAnchor: 'end' }),
    ...chart.series
      .filter(({ look }) => look === 'band')
      // Many bands on top of each other would hide the lines.
      .map((series, _, bands) => drawBand(series, x, y, palette, Math.min(0.1, 0.16 / bands.length))),
    ...chart.series.map((series) => {
      // Lines over the same values of x stand a little apart, or their intervals would hide each other.
      const lines = marked.filter(({ look }) => look === 'line');
      const shift = series.look === 'line' ? 4 * (lines.indexOf(series) - (lines.length - 1) / 2) : 0;
      return drawSeries(series, (value) => x(value) + shift, y, palette);
    }),
    shape('g', { transform: `translate(0 ${TOP + plotHeight + AXIS_HEIGHT + 8})` }, ...legend.items),
  );
}

/** A file of its own, with its title and caption. */
export function chartToSvg(chart: Chart): string {
  const margin = 20;
  const drawn = drawChart(chart, FILE_WIDTH, PRINT_PALETTE);
  const caption = chart.caption.match(/\S.{0,99}(?= |$)|\S{100}/g) ?? [];
  const top = margin + 32 + 16 * caption.length;
  const [width, height] = [FILE_WIDTH + 2 * margin, top + Number(drawn.attributes.height) + margin];
  const file = shape(
    'svg',
    {
      xmlns: 'http://www.w3.org/2000/svg',
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      fontFamily: FONT_FAMILY,
      fontSize: 12,
      fill: PRINT_PALETTE.ink,
    },
    shape('rect', { width, height, fill: PRINT_PALETTE.paper }),
    shape('text', { x: margin, y: margin + 12, fontSize: 15, fontWeight: 600 }, chart.title),
    ...caption.map((line, row) =>
      shape('text', { x: margin, y: margin + 31 + 16 * row, fill: PRINT_PALETTE.quiet }, line),
    ),
    shape('g', { transform: `translate(${margin} ${top})` }, ...drawn.children),
  );
  return `${toXml(file)}\n`;
}

function drawSeries(series: Series, x: Scale, y: Scale, palette: Palette): Shape {
  const { name, look, points } = series;
  const stroke = colourOf(series, palette);
  const path = points.map((point) => `${x(point.x).toFixed(1)},${y(point.share.value).toFixed(1)}`).join(' ');
  const line = shape(
    'polyline',
    { points: path, fill: 'none', ...strokeOf(series, palette) },
    shape('title', {}, name),
  );
  const marks = points.map(({ x: at, share, note }) =>
    shape(
      'g',
      {},
      shape('title', {}, `${note}: ${share.n > 0 ? formatEstimate(share) : share.value.toFixed(3)}`),
      shape('line', {
        x1: x(at),
        x2: x(at),
        y1: y(share.interval[0]),
        y2: y(share.interval[1]),
        stroke,
        strokeWidth: 1.5,
        opacity: look === 'band' ? 0 : 0.3,
      }),
      drawMark(series, x(at), y(share.value), palette),
    ),
  );
  return shape('g', {}, ...(look === 'marks' ? [] : [line]), ...(hasMarks(series) ? marks : []));
}

function drawBand(series: Series, x: Scale, y: Scale, palette: Palette, opacity: number): Shape {
  const [low, high] = [0, 1].map((side) =>
    series.points.map((point) => `${x(point.x).toFixed(1)},${y(point.share.interval[side]).toFixed(1)}`),
  );
  return shape('polygon', {
    points: [...low, ...high.reverse()].join(' '),
    fill: colourOf(series, palette),
    opacity,
  });
}

function drawLegend(
  all: readonly Series[],
  width: number,
  palette: Palette,
): { items: Shape[]; rows: number } {
  let [left, row] = [0, 0];
  const items = all.map((series) => {
    const needed = 38 + CHARACTER_WIDTH * series.name.length;
    if (left > 0 && left + needed > width) [left, row] = [0, row + 1];
    const item = shape(
      'g',
      { transform: `translate(${left} ${row * LEGEND_ROW})` },
      ...(series.look === 'marks' ? [] : [shape('line', { x1: 0, x2: 22, ...strokeOf(series, palette) })]),
      ...(hasMarks(series) ? [drawMark(series, 11, 0, palette)] : []),
      shape('text', { x: 27, y: 4, fill: palette.ink }, series.name),
    );
    left += needed;
    return item;
  });
  return { items, rows: row + 1 };
}

/** There are more methods than shapes, so the shapes come round a second time as outlines. */
function drawMark(series: Series, x: number, y: number, palette: Palette): Shape {
  const place = series.colour + (series.variant ?? 0);
  const isOutline = Math.floor(place / symbolsFill.length) % 2 === 1;
  const colour = colourOf(series, palette);
  return shape('path', {
    d: symbol(symbolsFill[place % symbolsFill.length], series.look === 'marks' ? 90 : 48)() ?? '',
    transform: `translate(${x.toFixed(1)} ${y.toFixed(1)})`,
    fill: isOutline ? palette.paper : colour,
    stroke: isOutline ? colour : palette.paper,
    strokeWidth: isOutline ? 1.5 : 0.75,
  });
}

function strokeOf(series: Series, palette: Palette): Shape['attributes'] {
  const isGuide = series.look === 'guide';
  return {
    stroke: colourOf(series, palette),
    strokeWidth: isGuide ? 1.25 : 2,
    strokeDasharray: isGuide ? DASHES : series.variant ? `${2 * series.variant} 3` : undefined,
  };
}

function hasMarks({ look }: Series): boolean {
  return look === 'line' || look === 'band' || look === 'marks';
}

export function colourOf(
  { colour, ink }: Pick<Series, 'colour' | 'ink'>,
  { series, adapt }: Palette,
): string {
  const own = ink ?? series[colour % series.length];
  return adapt?.(own) ?? own;
}
