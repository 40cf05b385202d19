import { existsSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { commandLineIn, KEY } from '../../test/command-line';
import { mockModelServer } from '../../test/mock-model-server';
import { inOrder, search } from '../../test/scripted-models';
import { temporaryFolder, writeTinyModel } from '../../test/tiny-model';
import { parseRunFile } from '../run/run-file';
import { METHODS } from '../search/methods';
import { fileError } from './disk';
import { formatTree } from './print-tree';

const folder = temporaryFolder();
const TINY = ['--model', 'tiny', '--prm', 'head'];
const SHORT = ['--budget', '2', '--max-steps', '2'];

const stepscope = commandLineIn(folder);

const writeLines = (name, records) =>
  writeFileSync(join(folder, name), records.map((record) => JSON.stringify(record)).join('\n'));

function critiqued(boxes) {
  const wrongStep = `Then ${boxes} + 4 = ${boxes + 4} pens are in them.`;
  const critique = `Step 1: There are boxes. (Correct)\nStep 2: ${wrongStep} (Incorrect)`;
  return {
    question: `How many pens are in ${boxes} boxes of 4?`,
    correct: [
      `There are boxes. Then ${boxes} * 4 = ${boxes * 4} pens are in them. The answer is ${boxes * 4}.`,
    ],
    wrong: [
      {
        solution: `There are boxes. ${wrongStep} The answer is ${boxes + 4}.`,
        critiques: [critique, critique],
      },
    ],
  };
}

const train = (out) => stepscope('train', 'labels.jsonl', '--model', 'tiny', '--out', out, '--json');

beforeAll(async () => {
  writeTinyModel(join(folder, 'tiny'));
  writeTinyModel(join(folder, 'other'), 2);
  truncateSync(join(writeTinyModel(join(folder, 'cut')), 'model.safetensors'), 900_000);
  writeLines('labels.jsonl', [3, 5, 6, 7, 8, 9].map(critiqued));
  writeLines(
    'problems.jsonl',
    [1, 2, 3].map((n) => ({ question: `What is ${n} + 1?`, answer: `#### ${n + 1}` })),
  );
  writeLines('solutions.jsonl', [
    { problem: 'p', steps: ['1 + 1 = 2', '2 + 2 = 5'] },
    { problem: 'p', steps: [] },
  ]);
  writeLines('long.jsonl', [
    { problem: 'p', steps: ['a'] },
    { problem: 'p', steps: ['x'.repeat(3000)] },
  ]);
  expect(await train('head')).toMatchObject({ code: 0 });
  return () => rmSync(folder, { recursive: true });
});

describe.concurrent('the command line', () => {
  it('train gives the same head again from cached states', async () => {
    const [card] = (await train('again')).json();
    expect(card).toMatchObject({ layer: 2, training: { problems: 4 }, quality: { validationProblems: 2 } });
    expect(readFileSync(join(folder, 'again/head.onnx'))).toEqual(
      readFileSync(join(folder, 'head/head.onnx')),
    );
  });

  it('a head reads several layers and a question, which later steps do not see, and can be fine-tuned', async () => {
    const reads = [
      '--layer',
      '3,1',
      '--question',
      'Right?',
      '--units',
      '8',
      '--reject-right',
      '0.1',
      '--previous-token',
    ];
    const [card] = (
      await stepscope('train', 'labels.jsonl', '--model', 'tiny', ...reads, '--out', 'asked', '--json')
    ).json();
    expect(card).toMatchObject({ version: 2, layer: 3, earlierLayers: [1], question: 'Right?' });
    expect(card.training.command).toContain("--layer 1,3 --question 'Right?' --units 8 --reject-right 0.1");
    const [tuned] = (
      await stepscope('train', 'labels.jsonl', '--from', 'asked', '--epochs', '1', '--out', 'tuned', '--json')
    ).json();
    expect(tuned).toMatchObject({ layer: 3, earlierLayers: [1], previousToken: true, question: 'Right?' });

    const stepsUnder = async (prm) =>
      (await stepscope('solve', 'p', '--method', 'cot', '--prm', prm, ...SHORT, '--json')).json()[0].steps;
    const [asked, plain] = await Promise.all(['asked', 'head'].map(stepsUnder));
    expect(asked.map(({ text }) => text)).toEqual(plain.map(({ text }) => text));
    expect(asked[0].score).not.toBe(plain[0].score);
  });

  it('a head brings its own model beside another generator, and scores as it does alone', async () => {
    const solve = ['solve', 'p', '--method', 'cot', '--model', 'other', '--prm', 'head', ...SHORT, '--json'];
    const [{ steps }] = (await stepscope(...solve)).json();
    writeLines('written.jsonl', [{ problem: 'p', steps: steps.map(({ text }) => text) }]);
    const [{ scores }] = (await stepscope('score', 'written.jsonl', '--prm', 'head', '--json')).json();
    expect(scores).toEqual(steps.map(({ score }) => score));
  });

  it('misread skips a problem with no calculation', async () => {
    const worked = (n) => ({
      question: `Ann has ${n} boxes of 4 pens, and loses 3. How many are left?`,
      answer: `She has ${n} * 4 = <<${n}*4=${n * 4}>>${n * 4} pens.\nThat leaves ${n * 4} - 3 = <<${n * 4}-3=${n * 4 - 3}>>${n * 4 - 3}.\n#### ${n * 4 - 3}`,
    });
    writeLines('worked.jsonl', [...[5, 6, 7, 8, 9].map(worked), { question: 'Why?', answer: '#### 1' }]);
    const [made] = (await stepscope('misread', 'worked.jsonl', '--out', 'misread.jsonl', '--json')).json();
    expect(made).toMatchObject({ problems: 5, skipped: 1, wrong: made.right });
  });

  it('solve prints its outcome, the same for the same seed, and saves the run', async () => {
    const solve = (...more) =>
      stepscope('solve', '2 + 3 <|im_end|>', ...TINY, ...SHORT, '--json', '--seed', '4', ...more);
    const [outcome] = (await solve('--out', 'new/run.json')).json();
    expect(Object.keys(outcome)).toEqual(
      expect.arrayContaining(['answer', 'stopReason', 'nodes', 'backtracks', 'tokens', 'steps']),
    );
    expect(outcome.steps[0]).toMatchObject({
      text: expect.any(String),
      score: expect.any(Number),
      label: expect.any(String),
    });
    expect((await solve()).json()).toEqual([outcome]);
    const added = parseRunFile(
      readFileSync(join(folder, 'new/run.json'), 'utf8'),
      'run',
    ).runs[0].events.filter(({ type }) => type === 'added');
    expect(added.flatMap(({ tokenIds }) => tokenIds)).toHaveLength(outcome.tokens.generated);
  });

  it('score prints a line a record, with 0 for a false equation unless the check is off', async () => {
    const [checked, empty] = (await stepscope('score', 'solutions.jsonl', ...TINY, '--json')).json();
    const [unchecked] = (
      await stepscope('score', 'solutions.jsonl', ...TINY, '--json', '--no-arithmetic-check')
    ).json();
    expect(checked).toMatchObject({ scores: [unchecked.scores[0], 0], prmScores: unchecked.scores });
    expect([checked.labels[1], checked.firstError]).toEqual(['negative', checked.labels.indexOf('negative')]);
    expect(empty).toMatchObject({ scores: [], labels: [], firstError: -1 });
  });

  it('bench runs every method, and a problem that is too long fails alone', async () => {
    writeLines('one-long.jsonl', [
      { question: 'x'.repeat(3000), answer: 1 },
      { question: '1 + 1?', answer: 2 },
    ]);
    const flags = ['--methods', METHODS.map(({ id }) => id).join(), '--samples', '2', '--json'];
    const { json, stderr } = await stepscope('bench', 'one-long.jsonl', ...TINY, ...SHORT, ...flags);
    const [{ methods }] = json();
    for (const { id } of METHODS) expect(methods[id]).toMatchObject({ total: 2, failed: 1 });
    expect(methods.weighted.tokens).toBe(methods.majority.tokens);
    expect(stderr).toMatch(/1 problem failed.*Problem 1: The problem is too long/);
    expect(stderr).toMatch(
      /^The problem is taken from .*\nThe first problem, as the model gets it:\n.*\| \S/m,
    );
  });

  it('bench scores a saved pool with other heads, an ORM among them, and samples nothing again', async () => {
    await stepscope('train', 'labels.jsonl', '--orm', '--model', 'tiny', '--out', 'orm');
    const server = await mockModelServer();
    const bench = (...more) =>
      stepscope('bench', 'problems.jsonl', '--endpoint', server.url, '--samples', '2', '--json', ...more);
    await bench('--methods', 'majority', '--out', 'pool');
    const sampled = server.completions().length;
    const [{ curves }] = (
      await bench('--methods', 'best-of-n', '--prm', 'head', '--orm', 'orm', '--reuse', 'pool')
    ).json();
    expect([Object.keys(curves), server.completions().length]).toEqual([
      ['any', 'majority', 'weighted', 'prm', 'orm'],
      sampled,
    ]);
    expect((await bench('--methods', 'majority', '--reuse', 'pool', '--seed', '1')).stderr).toContain(
      'cannot be reused',
    );
    expect((await bench('--prm', 'orm')).stderr).toContain('is an ORM');
    server.close();

    writeLines('one-step.jsonl', [{ problem: 'p', steps: ['A step.'], label: -1 }]);
    const judges = ['--prm', 'head', '--orm', 'orm', '--json'];
    const [[judged], [{ outcome }]] = await Promise.all(
      ['judge', 'score'].map(async (command) =>
        (await stepscope(command, 'one-step.jsonl', ...judges)).json(),
      ),
    );
    expect(judged.judges).toMatchObject([
      { name: 'head' },
      { name: 'orm', calibration: [{ score: outcome }] },
    ]);
  });

  it('judge measures a PRM, and resumes from its file', async () => {
    writeLines('labelled.jsonl', [
      { problem: 'p', steps: ['1 + 1 = 2', '2 + 2 = 5'], label: 1 },
      { problem: 'q', steps: ['1 + 1 = 2'], label: -1 },
    ]);
    const judge = (...more) =>
      stepscope(
        'judge',
        'labelled.jsonl',
        ...TINY,
        '--reject-below',
        '0',
        '--out',
        'judged.json',
        '--json',
        ...more,
      );
    await judge('--limit', '1');
    expect((await judge()).json()).toMatchObject([
      { f1: { value: 1, n: 2 }, confusion: { negative: { negative: 1 } } },
    ]);
    expect((await judge('--no-arithmetic-check')).json()).toMatchObject([{ f1: { value: 0 } }]);
  });

  it('grade prints a line a record', async () => {
    writeLines('pairs.jsonl', [
      { gold: 0.5, pred: 'So \\boxed{\\frac12}.' },
      { gold: '5', pred: '15' },
      { gold: '5', pred: null },
    ]);
    expect((await stepscope('grade', 'pairs.jsonl', '--json')).json()).toEqual(
      [true, false, false].map((equal) => ({ equal })),
    );
  });

  it('solve takes its steps from a server, and keeps the key and the address out of what it writes', async () => {
    const server = await mockModelServer();
    const flags = ['--endpoint', server.url, '--prm', 'head', '--json', '--out', 'served.json'];
    const { stdout, stderr, json } = await stepscope('solve', 'What is 2 + 3?', ...flags);
    server.close();
    expect(json()).toMatchObject([{ answer: '5', steps: [{ score: expect.any(Number) }, {}] }]);
    expect(server.completions()[0].headers.authorization).toBe(`Bearer ${KEY}`);
    const written = stdout + stderr + readFileSync(join(folder, 'served.json'), 'utf8');
    expect(written).not.toMatch(new RegExp(`${KEY}|127.0.0.1`));
  });

  it('models lists the catalogue without the network', async () => {
    const [{ models }] = (await stepscope('models', '--json')).json();
    expect(models.map(({ id, downloaded }) => [id, downloaded])).toEqual([
      ['olmo2-1b', false],
      ['smollm3-3b', false],
      ['smollm2-1.7b', false],
      ['smollm2-135m', false],
    ]);
  });

  it('prints its version', async () => {
    const { code, stdout } = await stepscope('--version');
    expect([code, stdout.trim()]).toEqual([0, JSON.parse(readFileSync('package.json', 'utf8')).version]);
  });

  it("help lists a command's own flags first, and the shared ones under headings", async () => {
    const { stdout } = await stepscope('bench', '--help');
    const expected = [
      'Options:',
      '--methods',
      '--out',
      'Reading the file:',
      '--answer-field',
      'The model:',
      '--endpoint',
      'The judge:',
      '--prm',
      'The search:',
      '--budget',
    ];
    const listed = stdout.match(/^[A-Z].*:$|(?<=^ {2})--[\w-]+/gm);
    expect(listed.filter((item) => expected.includes(item))).toEqual(expected);
  });

  it.each([
    [['solve', ' '], 'The problem is empty'],
    [['solve', 'What', 'is', '2+3?'], 'got 3 arguments. Put the whole problem in quotes'],
    [['solve', 'x'.repeat(3000), ...TINY], /too long.*2,048/],
    [['solve', 'p', '--model', 'gpt'], /Unknown model "gpt".*smollm2-135m/],
    [['solve', 'p', '--method', 'magic'], /Unknown method "magic".*hgs/],
    [['solve', 'p', '--seed', '1.5'], 'Give a whole number'],
    [['solve', 'p', '--prm', 'nothing'], 'Unknown PRM "nothing"'],
    [['solve', 'p', '--model', 'tiny'], 'No shipped head fits'],
    [
      ['train', 'labels.jsonl', '--model', 'tiny', '--from', 'smollm2-135m', '--out', 'x'],
      /does not fit tiny.*576 channels/,
    ],
    [
      ['train', 'labels.jsonl', '--model', 'other', '--from', 'head', '--out', 'x'],
      'other weights of the same shape',
    ],
    [
      ['train', 'labels.jsonl', '--from', 'head', '--layer', '1,2', '--out', 'x'],
      'reads layer 2, so it cannot',
    ],
    [
      ['train', 'labels.jsonl', '--from', 'head', '--question', 'Right?', '--out', 'x'],
      'not trained on that --question',
    ],
    [
      ['train', 'labels.jsonl', '--model', 'tiny', '--question', 'Right? '.repeat(20), '--out', 'x'],
      'may take 64',
    ],
    [['train', 'labels.jsonl', '--orm', '--question', 'Right?', '--out', 'x'], 'an ORM cannot have one'],
    [['misread', 'problems.jsonl', '--out', 'x.jsonl'], 'has no solution to misread'],
    [['solve', 'p', '--model', 'cut', '--method', 'cot'], 'model.safetensors is cut short'],
    [['solve', 'p', ...TINY, '--out', 'tiny'], 'it is a folder'],
    [['score', 'missing.json'], 'missing.json: there is no such file'],
    [['score', 'long.jsonl', ...TINY], /long.jsonl, line 2: .*2,048/],
    [['bench', 'solutions.jsonl'], 'solutions.jsonl, line 1: "answer"'],
    [['bench', 'problems.jsonl', '--shard', '0/2'], 'Give I/N'],
    [['bench', 'problems.jsonl', '--sweep', 'bandwidth=2,x'], '"x" is not a whole number from 1'],
    [['solve', 'p', ...TINY, '--method', 'best-of-n', '--rank-by', 'orm'], 'Ranking by an ORM needs one'],
    [['grade', 'problems.jsonl'], 'problems.jsonl, line 1: "gold"'],
    [['report', 'tiny'], 'tiny holds no results'],
    [['frobnicate'], 'unknown command'],
  ])('bad input %# exits 2 with one line', async (args, message) => {
    const { code, stdout, stderr } = await stepscope(...args);
    expect([code, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(message);
    expect(stderr.trim().split('\n')).toHaveLength(1);
  });

  it('a Hub that cannot be reached exits 1, and leaves nothing cached', async () => {
    expect(await stepscope('solve', 'p')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^error: Could not reach.*\n$/),
    });
    expect(existsSync(join(folder, 'cache/allenai'))).toBe(false);
  });
});

it('names a full disk and the way out', () => {
  expect(fileError('write', 'x', { code: 'ENOSPC' }).message).toBe(
    'Cannot write x: the disk is full. Free some space and run the command again.',
  );
});

it('prints the chosen path straight down, with no escape codes from the model', async () => {
  const { tree } = await search(inOrder('a+ b- b- 1+1=3 \x1b[2Jc+ d!+'));
  expect(formatTree(tree, { task: 'maths' }, {}).split('\n').slice(0, 7)).toEqual([
    '├─ ○ 1  ✓ 0.90  a+  (backtracked from)',
    '│  ├─ ○ 2  ✗ 0.10  b-  (written 2 times)',
    '│  └─ ○ 2  ✗ 0.00  1+1=3  (false: it makes 2)',
    '● 1  ✓ 0.90   [2Jc+',
    '● 2  ✓ 0.90  d!+',
    '',
    'Answer: d!+',
  ]);
});
