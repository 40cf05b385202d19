import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { assignmentsOf, benchmark, coinWorld } from '../../test/scripted-results';
import { runBenchmark } from '../jobs/run-benchmark';
import { GpuError, InputError } from '../run/errors';
import { DEFAULT_SETTINGS } from '../run/run';
import { sharedSetting } from '../search/settings';
import { costOf, rowsOf, summarise } from './benchmark';
import { gridOf, sweptRows, variantsOf } from './comparisons';
import { curvesOf } from './curves';
import { againstVotes } from './equal-tokens';
import { firstProblems, mergeResults, noResults, withRanking } from './results';

const VOTES = ['cot', 'majority', 'weighted', 'best-of-n'];

function failingOn(isFaulty, error = new Error('The server is down.')) {
  const models = coinWorld();
  const { sampleSteps } = models.generator;
  models.generator.sampleSteps = (context, options) =>
    isFaulty(context.problem) ? Promise.reject(error) : sampleSteps(context, options);
  return models;
}

describe('a job', () => {
  it('counts a failed problem apart from accuracy, and goes on', async () => {
    const { results } = await benchmark(
      {},
      failingOn((problem) => problem.includes('take 2')),
    );
    expect(summarise(results).hgs).toMatchObject({
      total: 6,
      correct: 5,
      failed: 1,
      accuracy: 1,
      stopReasons: { answer: 5, error: 1 },
    });
    expect(results.entries[0].trials[1].error).toBe('The server is down.');
  });

  it('ends when the models themselves have failed', async () => {
    await expect(
      benchmark(
        { size: 40 },
        failingOn(() => true),
      ),
    ).rejects.toThrow('The server is down.');
    await expect(
      benchmark(
        {},
        failingOn((problem) => problem.includes('take 2'), new GpuError('lost')),
      ),
    ).rejects.toThrow('lost');
  });

  it('ends when a server stops taking its key', async () => {
    await expect(
      benchmark(
        { size: 40 },
        failingOn(() => true, new InputError('Refused.')),
      ),
    ).rejects.toThrow('Refused.');
  });

  it('keeps no half-done problem when it is stopped', async () => {
    const [stop, done] = [new AbortController(), []];
    const onDone = async (number) => (done.push(number), stop.abort());
    await runBenchmark(assignmentsOf(), coinWorld(), { problemsAtOnce: 1, signal: stop.signal, onDone });
    expect(done).toEqual([1]);
  });

  it.each([
    [undefined, 5],
    [1000, 2],
    [10, 1],
  ])('with a cache of %s tokens, works on %i problems at once', async (cachedTokens, expected) => {
    const [models, started] = [coinWorld(), new Set()];
    const { sampleSteps } = models.generator;
    models.generator = {
      cachedTokens,
      sampleSteps: (context, options) => (started.add(context.problem), sampleSteps(context, options)),
    };
    let atOnce;
    const onDone = async () => void (atOnce ??= started.size);
    await runBenchmark(assignmentsOf(), models, { problemsAtOnce: 5, onDone });
    expect(atOnce).toBe(expected);
  });

  it('lets later problems wait once the solutions outgrow the cache, and finishes them all', async () => {
    const [models, lastSteps, done] = [coinWorld(), [], []];
    let [writing, mostAtFirst] = [0, 0];
    models.generator = {
      cachedTokens: 2500,
      async sampleSteps({ path }) {
        writing++;
        await new Promise(setImmediate);
        if (path.length === 0) mostAtFirst = Math.max(mostAtFirst, writing);
        const ends = path.length === 4;
        if (ends) lastSteps.push(writing);
        writing--;
        return [{ text: `Step ${path.length}${ends ? '!' : ''}`, tokens: 700, ends, cutOff: false }];
      },
    };
    const onDone = async (number) => void done.push(number);
    await runBenchmark(assignmentsOf({ methods: ['cot'] }), models, { problemsAtOnce: 5, onDone });
    expect([mostAtFirst, lastSteps, done]).toEqual([5, [1, 1, 1, 1, 1, 1], [1, 2, 3, 4, 5, 6]]);
  });

  it('does not hold a problem back for solutions that have ended', async () => {
    const [models, problemsByCall] = [coinWorld(), []];
    models.generator = {
      cachedTokens: 1000,
      // One sample takes six short steps. The others end at once, and are long.
      async sampleSteps({ problem, path }, { seeds }) {
        problemsByCall.push(problem);
        await new Promise(setImmediate);
        return seeds.map((seed, sample) => {
          const ends = sample > 0 || path.length === 5;
          return { text: `Step ${seed}${ends ? '!' : ''}`, tokens: ends ? 700 : 2, ends, cutOff: false };
        });
      },
    };
    const assignments = assignmentsOf({ methods: ['majority'], size: 2 });
    await runBenchmark(assignments, models, { problemsAtOnce: 10, onDone: async () => {} });
    const [first, second] = new Set(problemsByCall);
    expect(problemsByCall).toEqual(Array(6).fill([first, second]).flat());
  });

  it('ends, whatever the cache and the methods, with the same results or when it is stopped', async () => {
    const methods = ['cot', 'hgs', 'majority'];
    const answersWith = async (cachedTokens, stopAfter) => {
      const [models, stop, answers] = [coinWorld(), new AbortController(), {}];
      models.generator.cachedTokens = cachedTokens;
      const onDone = async (number, runs) => {
        answers[number] = runs.map(({ events }) => events.map(({ text }) => text));
        if (Object.keys(answers).length === stopAfter) stop.abort();
      };
      await runBenchmark(assignmentsOf({ methods }), models, {
        problemsAtOnce: 6,
        signal: stop.signal,
        onDone,
      });
      return answers;
    };
    const all = await answersWith(undefined);
    const property = fc.asyncProperty(
      fc.nat(2600),
      fc.integer({ min: 1, max: 6 }),
      async (cached, stopAfter) => {
        const answers = await answersWith(cached, stopAfter);
        expect(Object.keys(answers).length).toBeGreaterThanOrEqual(stopAfter);
        expect(all).toMatchObject(answers);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });
});

describe('results', () => {
  it('are the same however they are split, ordered and repeated', async () => {
    const { results, parts } = await benchmark({ methods: VOTES });
    const property = fc.property(
      fc.shuffledSubarray([...parts, ...parts], { minLength: 12 }),
      fc.nat(12),
      (shuffled, cut) => {
        const shards = [shuffled.slice(0, cut), shuffled.slice(cut)].map(mergeResults);
        expect(mergeResults([noResults('problems.jsonl', 6), ...shards])).toEqual(results);
      },
    );
    fc.assert(property, { seed: 1 });
  });

  it('take a retry over a failure, and refuse other problems', async () => {
    const [{ results: failed }, { results }] = [
      await benchmark(
        { size: 2 },
        failingOn(() => true),
      ),
      await benchmark({ size: 2 }),
    ];
    expect([mergeResults([failed, results]), mergeResults([results, failed])]).toEqual([results, results]);
    const other = { ...results, problems: [{ number: 1, fingerprint: 0 }] };
    expect(() => mergeResults([results, other])).toThrow('problem 1 is not the same problem');
  });

  it('compare each method with chain of thought, wherever that stands', async () => {
    const { results } = await benchmark({ size: 20, methods: ['hgs', 'cot'] });
    const { hgs, cot } = summarise(results);
    const fixed = hgs.correct - cot.correct;
    expect(fixed).toBeGreaterThan(0);
    expect(hgs.againstCot.fixed - hgs.againstCot.broke).toBe(fixed);
    expect([hgs.againstCot.value, cot.gain.value, cot.tokens]).toEqual([fixed / 20, -fixed / 20, 20 * 4]);
  });

  it('give a sweep and a grid', async () => {
    const swept = await benchmark({ sweeps: [{ setting: 'bandwidth', values: [8, 3, 1] }] });
    const other = await benchmark({ names: { prm: 'other' } });
    const rows = rowsOf(mergeResults([swept.results, other.results]));
    expect(rows.map(({ id }) => id)).toEqual([
      'cot',
      'hgs',
      'hgs bandwidth=8',
      'hgs bandwidth=1',
      'cot other',
      'hgs other',
    ]);
    expect(sweptRows(rows, sharedSetting('bandwidth')).map((line) => line.map(({ value }) => value))).toEqual(
      [[1, 3, 8]],
    );
    expect(gridOf(rows, rows[1])).toEqual({
      generators: ['scripted'],
      prms: ['scripted', 'other'],
      cells: [[rows[1], rows[5]]],
    });
    expect(rows[5].baseline).toBe(rows[4].entry);
  });

  it('keep a sweep to one set of problems, and can be cut to the ones that two jobs share', async () => {
    const jobs = [await benchmark(), await benchmark({ size: 3, settings: { bandwidth: 8 } })];
    const merged = mergeResults(jobs.map(({ results }) => results));
    const first = firstProblems(merged, 3);
    expect(sweptRows(rowsOf(merged), sharedSetting('bandwidth'))).toEqual([]);
    expect(sweptRows(rowsOf(first), sharedSetting('bandwidth'))[0].map(({ value }) => value)).toEqual([3, 8]);
    expect([first.size, first.problems.length]).toEqual([3, 3]);
  });

  it('keep two heads of one name apart', async () => {
    const retrained = await benchmark({ names: { thresholds: { neutral: 0.1, negative: 0.2 } } });
    const { results } = await benchmark();
    expect(Object.keys(summarise(mergeResults([results, retrained.results])))).toEqual([
      'cot',
      'hgs',
      'cot #2',
      'hgs #2',
    ]);
  });
});

describe('the curves of one pool', () => {
  it('start at the share of right samples, and end where each vote did', async () => {
    const { results } = await benchmark({ size: 30, methods: VOTES });
    const [{ lines }, summary] = [curvesOf(results), summarise(results)];
    const samples = results.entries[1].trials.flatMap((trial) => trial.samples);
    for (const points of Object.values(lines)) {
      expect(points.map((point) => point.samples)).toEqual([1, 2, 4, 8]);
      expect(points[0].accuracy.value).toBeCloseTo(
        samples.filter(({ right }) => right).length / samples.length,
      );
      points.forEach(({ accuracy }, index) =>
        expect(accuracy.value).toBeLessThanOrEqual(lines.any[index].accuracy.value),
      );
    }
    const ends = ['majority', 'weighted', 'prm'].map((name) => lines[name].at(-1));
    expect(ends.map(({ accuracy }) => accuracy.value)).toEqual(
      VOTES.slice(1).map((id) => summary[id].correct / 30),
    );
    expect(ends[0].tokens).toBe(summary.majority.tokens / 30);
    expect(summary.weighted.againstCot).toMatchObject(ends[1].againstCot);
  });

  it('keep scores apart that are all close to 1', async () => {
    const models = coinWorld();
    models.scorer.scoreSteps = async (_, texts) =>
      texts.map((text) => ({
        probabilities: { positive: text.includes('5') ? 0.999999 : 0.999996, neutral: 0, negative: 0 },
        tokens: 1,
      }));
    const { results } = await benchmark({ size: 20, methods: ['best-of-n'] }, models);
    expect(curvesOf(results).lines.prm.at(-1).accuracy.value).toBe(
      summarise(results)['best-of-n'].correct / 20,
    );
  });

  it('have the majority and the best case, whichever vote was run', async () => {
    const { results } = await benchmark({ methods: ['best-of-n'], settings: { samples: 20 } });
    expect(Object.keys(curvesOf(results).lines)).toEqual(['any', 'majority', 'weighted', 'prm']);
    expect(curvesOf((await benchmark()).results)).toBeUndefined();
  });

  it('follow a new ranking, as the table does', async () => {
    const { results } = await benchmark({ size: 30, methods: VOTES });
    // Every last step scores the same here, so ranking by it takes the first sample.
    const ranking = { aggregation: 'last' };
    const { cot, 'best-of-n': best } = summarise(withRanking(results, ranking));
    expect([best.correct, curvesOf(results, ranking).lines.prm.at(-1).accuracy.value]).toEqual([
      cot.correct,
      cot.correct / 30,
    ]);
    expect(summarise(results)['best-of-n'].correct).toBeGreaterThan(cot.correct);
  });
});

describe('majority vote at equal tokens', () => {
  const trial = (problem, right, tokens, answers) => ({
    problem,
    right,
    tokens,
    samples: answers?.map((key) => ({ key, right: key === 'right', steps: [] })),
  });
  const entry = (method, trials) => ({
    settings: { ...DEFAULT_SETTINGS, method, samples: 3 },
    models: { generator: 'scripted' },
    trials,
  });
  // Of two samples the first wins a tie, so one, two and three are right 2/3, 1/3 and all of the time.
  const pool = entry('majority', [trial(1, true, 30, ['wrong', 'right', 'right']), trial(2, false, 90, [])]);
  const compare = (tokens) => againstVotes([{ entry: entry('hgs', [trial(1, true, tokens)]) }], pool);

  it.each([
    [10, 1, 2 / 3],
    [20, 2, 1 / 3],
    [25, 2.5, 2 / 3],
    [30, 3, 1],
  ])('takes %d tokens for %d samples, on the problems that both ran', (tokens, samples, accuracy) => {
    expect(compare(tokens)).toMatchObject([
      {
        samples,
        majority: { value: expect.closeTo(accuracy), n: 1 },
        difference: { value: expect.closeTo(1 - accuracy) },
      },
    ]);
  });

  it('says nothing beyond the pool', () => expect([9, 31].flatMap(compare)).toEqual([]));
});

it('tries only the methods that scores steer without the arithmetic check', () => {
  const variants = variantsOf(['cot', 'hgs'], DEFAULT_SETTINGS, [
    { setting: 'arithmeticCheck', values: [true, false] },
  ]);
  expect(variants.map(({ method, arithmeticCheck }) => `${method} ${arithmeticCheck}`)).toEqual([
    'cot true',
    'hgs true',
    'hgs false',
  ]);
});

it('leaves failures out of the tokens a problem', async () => {
  const [entry] = (await benchmark({ size: 2, methods: ['hgs'] })).results.entries;
  const [first, second] = entry.trials;
  const trials = [
    { ...first, tokens: 30, scoredTokens: 20 },
    { ...second, tokens: 0, scoredTokens: 0, error: 'HTTP 500' },
  ];
  expect(costOf({ ...entry, trials })).toEqual({ tokens: 30, judgeTokens: 20 });
});
