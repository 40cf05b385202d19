import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { benchmark } from '../../test/scripted-results';
import { rowsOf } from '../evaluate/benchmark';
import { curvesOf } from '../evaluate/curves';
import { InputError } from '../run/errors';
import { chartToSvg } from './charts/draw';
import { chartsOf } from './charts/results-charts';
import { toCsv } from './csv';
import { readProblems } from './problems';
import { trialsCsv } from './results-csv';
import { parseResults, serialiseResults, withoutProblemText } from './results-file';

const problemsIn = (text) => readProblems(text, 'f').map(({ value }) => value);

describe('a file of problems', () => {
  it.each([
    ['{"question": "q", "answer": "1 + 1 = 2\\n#### 1,200"}', '1,200'],
    ['{"problem": "q", "answer": 0}', '0'],
    ['{"problem": "q", "answer": "", "solution": "3"}', '3'],
    [String.raw`{"problem": "q", "solution": "So \\boxed{\\frac{1}{2}}."}`, String.raw`\frac{1}{2}`],
    ['[{"Question": "q", "Answer": "x = 5", "solution": "9"}]', 'x = 5'],
    ['sep=;\r\nMy quiz\r\n\r\nId;QUESTION; Answer \r\n1;q;3,5\r\n;;\r\n', '3.5'],
    ['[Draft] My quiz\nquestion\tanswer\nq\t7\t', '7'],
  ])('gives the gold answer of %j', (text, gold) => expect(problemsIn(text)).toEqual([{ text: 'q', gold }]));

  it('reads any text back from CSV', () => {
    const text = fc.string({ unit: fc.constantFrom(...'ab ,;"\t\n=é') }).map((inner) => `x${inner}y`);
    const property = fc.property(
      fc.array(fc.record({ text, gold: text }, { noNullPrototype: true }), { minLength: 1 }),
      fc.constantFrom(',', ';', '\t'),
      fc.constantFrom('\n', '\r\n'),
      (problems, delimiter, newline) => {
        const rows = problems.map(({ text, gold }) => ({ question: text, answer: gold }));
        // A cell with both may look like whole rows between two stray quotes, and is then read as those.
        fc.pre(
          !problems.some(({ text, gold }) => /\t.*\n|\n.*\t/s.test(delimiter === '\t' ? text + gold : '')),
        );
        expect(problemsIn(Papa.unparse(rows, { delimiter, newline }))).toEqual(problems);
      },
    );
    fc.assert(property, { seed: 1 });
  });

  it.each([
    ['{"question": "q", "answer": "1"}\n\n{"answer": "1"}', 'f, line 3: "question" is missing or empty'],
    [
      '[\n{"question": "q, [", "answer": "1"},\n\n{\n"question": "q"}]',
      'f, line 4, record 2: "answer" is missing',
    ],
    ['{"question": "q", "answer": null}', 'f, line 1: "answer" is missing'],
    ['{"problem": "q", "solution": "We add. That ends step 2 of the proof."}', 'gives no final answer'],
    ['{"question": {"a": 1}, "answer": 1}', '"question" must be text'],
    ['{"question": "q", "answer": "So ####"}', 'gives no final answer'],
    ['question,answer\n"two\nlines",1\n\nq,', 'f, line 5: "answer" is missing'],
    ['question,answer\nq,1,200', 'f, line 2 has 3 cells'],
    ['question,answer\nq,1\n"open,2\nq,3', 'f, line 3: a quoted cell is not closed'],
    ['question;answer\nq;3.000', 'f, line 2: the answer 3.000 can be read in two ways'],
    ['question,answer\nq,(7)', 'can be read in two ways'],
    ['question,answer\nq,#DIV/0!', 'gives no final answer'],
    ['question,answer\n', 'f has no problems'],
    ['', 'f has no problems'],
    ['<html>', 'is an HTML page'],
    ['Dear reader', 'not JSON, nor a table'],
  ])('names the fault in %j', (text, message) => expect(() => problemsIn(text)).toThrow(message));
});

it('keeps a formula as text in CSV, and a negative number as a number', () => {
  const cells = ['=1+1', '=A1\nmore', ' =1', '+1', '-1+2', '@x', '\t1', '-3', 'a=b'];
  expect(
    Papa.parse(toCsv(cells.map((cell) => ({ cell }))), { delimiter: ',' })
      .data.slice(1, -1)
      .flat(),
  ).toEqual([...cells.slice(0, -2).map((cell) => `'${cell}`), '-3', 'a=b']);
});

describe('results', async () => {
  const { results } = await benchmark({
    size: 2,
    methods: ['cot', 'hgs', 'weighted'],
    sweeps: [{ setting: 'bandwidth', values: [2] }],
  });
  const text = serialiseResults(results);

  it('open as they were saved', () => {
    expect(parseResults(text, 'f')).toEqual(results);
    expect(serialiseResults(withoutProblemText(results))).not.toContain('What is');
    expect(trialsCsv(results, rowsOf(results))).toContain(`1,"'=What is 2 + 3, take 1?",5,cot,`);
    expect(() => parseResults(text.replace('"version":1', '"version":2'), 'f')).toThrow('newer Stepscope');
    expect(() => parseResults('{"problem": "a"}\n{"problem": "b"}', 'f')).toThrow('f is not a Stepscope');
    expect(() => parseResults(text.slice(0, 99), 'f')).toThrow('f is not valid JSON');
  });

  it('either draw or give an input error, however they are damaged', () => {
    const property = fc.property(
      fc.nat(text.length),
      fc.constantFrom('', '9', '0', '-', '"', 'null'),
      (at, patch) => {
        let outcome;
        try {
          const damaged = parseResults(text.slice(0, at) + patch + text.slice(at + 1), 'f');
          outcome = chartsOf(rowsOf(damaged), curvesOf(damaged)).map(chartToSvg).join('');
        } catch (error) {
          outcome = error;
        }
        expect(outcome).toSatisfy((value) => value instanceof InputError || /^<svg(?!.*NaN)/s.test(value));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('draw a search beside chain of thought, whatever its thresholds', async () => {
    const { results } = await benchmark({
      methods: ['cot', 'hgs', 'majority'],
      settings: { rejectBelow: 0.37 },
    });
    const [, { series }] = chartsOf(rowsOf(results), curvesOf(results));
    expect(series.slice(-2).map(({ name }) => name)).toEqual(['Chain of thought', 'PRM search']);
  });

  it('are drawn with the majority and the best case, and with text kept as text', () => {
    const charts = chartsOf(rowsOf(results), curvesOf(results));
    expect(charts.map(({ id }) => id)).toEqual([
      'accuracy-by-samples',
      'accuracy-by-tokens',
      'sweep-bandwidth',
    ]);
    for (const chart of charts.slice(0, 2))
      expect(chartToSvg(chart)).toMatch(/>Any sample right<.*>Majority vote</);
    expect(chartToSvg({ ...charts[0], title: '<script>&' })).toContain('&#60;script&#62;&#38;');
  });
});
