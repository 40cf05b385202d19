import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, it, onTestFinished } from 'vitest';
import { FOREIGN, jsonLines } from '../../../test/foreign-files';
import { inOrder, search } from '../../../test/scripted-models';
import { describeEvent } from '../../run/describe';
import { InputError } from '../../run/errors';
import { foldEvents } from '../../run/fold';
import { parseRunFile, serialiseRunFile } from '../../run/run-file';
import { readProblems } from '../problems';
import { LIMITS } from '../reading/limits';
import { RecordScanner } from '../reading/scanner';
import { readWholeText } from '../reading/text';
import { readDataset } from '../training-data';
import { Export, EXPORTERS } from './exporters';
import { listingOf } from './listing';
import { Outline, pathsTo } from './outline';
import { outlineOfRuns, runFileOf } from './outline-run';
import { readTrees } from './read-trees';

const SAMPLES = Object.values(FOREIGN);
const TRL = jsonLines([{ prompt: 'p', completions: ['a'], labels: [true] }]);
const other = (prompt) => TRL.replace('"p"', `"${prompt}"`);

async function read(content, options) {
  const trees = [];
  for await (const tree of readTrees(new Blob([content]), 'f', options)) trees.push(tree);
  return trees;
}

function sketch(outline, { children } = outline.root) {
  const words = (step) => [
    (step === outline.chosen ? '*' : '') + step.text,
    step.label ?? [],
    step.value ?? [],
    step.children.length > 0 ? `(${sketch(outline, step)})` : [],
  ];
  return children.map((step) => words(step).flat().join(' ')).join(', ');
}

const sketches = async (...given) => (await read(...given)).map(({ outline }) => sketch(outline));

function write(outlines, format) {
  const exported = new Export(EXPORTERS.find(({ id }) => id === format));
  return outlines.map((outline) => exported.write({ outline, where: 'f' })).join('');
}

function parquetOf(records, options) {
  const columnData = Object.keys(records[0]).map((name) => ({
    name,
    data: records.map((record) => record[name]),
  }));
  return Buffer.from(parquetWriteBuffer({ columnData, ...options }));
}

describe.each(Object.entries(FOREIGN))('%s', (_, { format, records, trees }) => {
  it('is told by its content, and gives its trees', async () => {
    expect((await read(jsonLines(records)))[0].importer.id).toBe(format);
    expect(await sketches(jsonLines(records))).toEqual(trees);
  });

  it('gives the same trees however it was saved, and finds each again by its position', async () => {
    const [lines, indented] = [jsonLines(records), JSON.stringify(records, null, 2)];
    for (const content of [
      `\uFEFF${lines.replaceAll('\n', '\r\n\r\n')}`,
      lines.replaceAll('\n', '\r').replaceAll('null', 'NaN'),
      Buffer.from(`\uFEFF${indented}`, 'utf16le'),
      gzipSync(Buffer.from(`\uFEFF${lines}`, 'utf16le').swap16()),
      Buffer.concat(records.map((record) => gzipSync(`\uFEFF${jsonLines([record])}`))),
      indented,
      JSON.stringify(records),
      records.map((record) => JSON.stringify(record, null, 1).replace(/^ +/gm, '')).join('\n'),
    ]) {
      expect(await sketches(content)).toEqual(trees);
      const { position: from, importer } = (await read(content)).at(-1);
      expect(await sketches(content, { from, importer, onFault() {} })).toEqual(trees.slice(-1));
    }
  });

  it('becomes a run file that keeps its steps and values', async () => {
    for (const { outline } of await read(jsonLines(records))) {
      const file = parseRunFile(serialiseRunFile(runFileOf(outline, { format })), 'f');
      const back = Object.assign(outlineOfRuns(file), !outline.chosen && { chosen: undefined });
      expect(sketch(back)).toBe(sketch(outline));
      const [run] = file.runs;
      for (const event of run.events)
        expect(describeEvent(event, foldEvents(run.events), run)).not.toContain('undefined');
    }
  });

  it('survives CSV whole', async () => {
    const csv = write(
      (await read(jsonLines(records))).map(({ outline }) => outline),
      'csv',
    );
    expect(await sketches(csv)).toEqual(trees);
    expect(
      write(
        (await read(csv)).map(({ outline }) => outline),
        'csv',
      ),
    ).toBe(csv);
  });
});

describe('exporting', () => {
  const text = fc.oneof(
    fc.constantFrom('a', 'b', '=1+1', "'=1", '-7', '"q", r\ns;'),
    fc.string({ unit: 'grapheme' }).map((inner) => `x${inner}y`),
  );
  const outlines = (label) =>
    fc.array(fc.array(fc.record({ text, label }), { minLength: 1, maxLength: 4 }), {
      minLength: 1,
      maxLength: 5,
    });
  const outlineOf = (paths) => {
    const outline = new Outline({ text: '@problem' });
    for (const path of paths) outline.addSolution(path);
    return outline;
  };
  const stepsOf = ({ steps }) =>
    pathsTo(steps.slice(1))
      .map((path) => JSON.stringify(path.map((step) => [step.text, step.label])))
      .sort();
  const stopAtError = (path) => {
    const error = path.findIndex(({ label }) => label === 'negative');
    return path.map((step, index) => (error >= 0 && index > error ? { text: step.text } : step));
  };

  it.each([
    ['trl', ['positive', 'negative']],
    ['processbench', ['positive', 'negative'], stopAtError],
    ['prm800k', ['positive', 'neutral', 'negative']],
    ['csv', ['positive', 'neutral', 'negative', undefined]],
  ])('any tree that %s can hold comes back the same', async (format, labels, shape = (path) => path) => {
    const property = fc.asyncProperty(outlines(fc.constantFrom(...labels)), async (paths) => {
      const outline = outlineOf(paths.map(shape));
      const trees = await read(write([outline], format));
      expect(trees.map((tree) => [tree.outline.problem, stepsOf(tree.outline)])).toEqual([
        [outline.problem, stepsOf(outline)],
      ]);
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it('gives ProcessBench its own records back', async () => {
    const lines = jsonLines(FOREIGN.ProcessBench.records);
    expect(
      write(
        (await read(lines)).map(({ outline }) => outline),
        'processbench',
      ),
    ).toBe(lines);
  });

  it('calls no step right or wrong that has no label', async () => {
    const [{ outline }] = await read(jsonLines(FOREIGN.ProcessBench.records));
    expect(JSON.parse(write([outline], 'trl'))).toEqual({
      prompt: 'p',
      completions: ['a', 'b'],
      labels: [true, false],
    });
    const gap = outlineOf([
      [{ text: 'a', label: 'positive' }, { text: 'b' }, { text: 'c', label: 'negative' }],
    ]);
    expect(JSON.parse(write([gap], 'processbench'))).toMatchObject({ steps: ['a'], label: -1 });
  });

  it('says when labels are made from scores, and makes none from other rewards', async () => {
    const exportOf = async (name) => {
      const exported = new Export(EXPORTERS[0], 0.95);
      const lines = exported.write((await read(jsonLines(FOREIGN[name].records)))[0]);
      return [lines, ...exported.finish()].join();
    };
    expect(await exportOf('llm-reasoners, beam search')).toMatch(
      /\["a"\],"labels":\[false\].*negative below 0.95/s,
    );
    await expect(exportOf('llm-reasoners, MCTS')).rejects.toThrow('CSV keeps every step');
  });

  it("keeps our scores beside a file's labels, and that those are a model's", async () => {
    const [{ outline }] = await read(jsonLines(FOREIGN['Math-Shepherd'].records));
    const file = runFileOf(outline, { format: 'f' });
    const { events } = (await search(inOrder('a!+'))).run;
    file.runs[0].events.push(events.find(({ type }) => type === 'scored'));
    expect(outlineOfRuns(file)).toMatchObject({
      isModelLabelled: true,
      steps: [{}, { label: 'positive', ownScore: 0.9 }, {}],
    });
    expect(write([outlineOfRuns(file)], 'csv')).toMatch(/positive,,,,,0.9/);
  });

  it("marks the PRM's labels in a run as a model's", async () => {
    const { run } = await search(inOrder('a- b!+'));
    const [{ outline }] = await read(serialiseRunFile({ runs: [run] }));
    expect(JSON.parse(write([outline], 'prm800k')).labeler).toBe('model');
    expect(sketch(outline)).toMatch(/^a- negative 0.1\d*, \*b!\+ positive 0.9/);
  });
});

describe('files as people save them', () => {
  it.each([
    'Problem,Step,Label,Score\np,a,Positive,0.5\np,"b, c",-1,\n',
    'My labels;;;\r\n\r\nQUESTION;STEP;label;score\r\np;a;TRUE;0,5\r\np;b, c;FALSE;\r\n;;;\r\n',
    'prompt\ttext\tlabel\tprm_score\np\ta\t1\t.5\np\tb, c\tnegative\tNaN',
  ])('a table of steps (%#)', async (table) =>
    expect(await sketches(table)).toEqual(['a positive 0.5 (b, c negative)']),
  );

  it.each([
    ['problem,step,label\np,a,1\np,b,0', 'a positive (b negative)'],
    ['problem,step,label\np,a,0\np,b,-1', 'a neutral (b negative)'],
    ['problem,step,content\np,1,a\np,2,b\np,1,c', 'a (b), c'],
    ['problem,solution,step\np,1,a\np,2,"b\n{""c"": 1}"', 'a, b\n{"c": 1}'],
    ['{"problem": "p", "completions": ["точки a\\n\\nb"], "scores": [[1, 0]]}', 'точки a 1 (b 0)'],
    [
      '{"problem": "p", "completions": ["<|start_header_id|>assistant<|end_header_id|>\\n\\nb"], "scores": [[1, 0]]}',
      'b 0',
    ],
    [
      jsonLines(
        [
          [[], 'x', -1],
          [[], 'x', 1],
          [['x'], 'y', 1],
        ].map(([responses, text, rating]) => ({ instruction: 'p', responses, next_response: text, rating })),
      ),
      'x negative, x positive (y positive)',
    ],
  ])('is not misread (%#)', async (content, tree) => expect(await sketches(content)).toEqual([tree]));

  it("leaves NaN in a text alone, and reads Python's infinities as no value", async () => {
    const record = '{"problem": "NaN \\" NaN", "completions": ["a\\n\\nb"], "scores": [[NaN, -Infinity]]}';
    const [{ outline }] = await read(record);
    expect([outline.problem.text, sketch(outline)]).toEqual(['NaN " NaN', 'a (b)']);
  });

  it('reads Parquet by row groups, for the viewer and for the other commands', async () => {
    const { records, trees } = FOREIGN.ProcessBench;
    const file = parquetOf(
      records.map((record) => ({ ...record, label: BigInt(record.label) })),
      { rowGroupSize: 1 },
    );
    expect(await sketches(file)).toEqual(trees);
    expect(await sketches(file, { from: 1 })).toEqual(trees.slice(1));
    await expect(read(file.subarray(0, -9))).rejects.toThrow('Parquet file that is damaged or cut short');
    const problems = await readWholeText(new Blob([parquetOf([{ question: 'q', answer: '#### 4' }])]), 'f');
    expect(readProblems(problems, 'f')[0].value).toEqual({ text: 'q', gold: '4' });
  });

  it('finds the same records wherever the chunks are cut', () => {
    const scan = (chunks) => {
      const scanner = new RecordScanner('f');
      const found = [...chunks.flatMap((chunk) => [...scanner.scan(chunk)]), ...scanner.finish()];
      return found.map((record) => ({ ...record, bytes: Buffer.from(record.bytes).toString() }));
    };
    const property = fc.property(
      fc.string({ unit: fc.constantFrom(...'{}[]",:\\\n\ra é'), size: 'medium' }),
      fc.nat(),
      (text, cut) => {
        const bytes = Buffer.from(text);
        const at = cut % (bytes.length + 1);
        expect(scan([bytes.subarray(0, at), bytes.subarray(at)])).toEqual(scan([bytes]));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('bad files', () => {
  it.each([
    ['', 'f has no records: it is empty'],
    ['[ ]', 'f has no records'],
    ['\n<!DOCTYPE html><html>', 'f, line 1: this is an HTML page'],
    ['version https://git-lfs.example/spec/v1', 'Git LFS pointer'],
    ['Dear reader,\nhello', 'f, line 1: this is not JSON'],
    ['\n{"colour": "red"}', 'f, line 2: unknown format. No format of steps has a record with "colour"'],
    [TRL + TRL.slice(0, 20), 'f, line 2 is not valid JSON (the file is cut short)'],
    [`[${TRL},${TRL}`, 'f, line 3 is not valid JSON (the file is cut short)'],
    [gzipSync(TRL).subarray(0, -4), /gzip file that is damaged or cut short.*Nothing after line 1/],
    ['problem,node,step\np,0,a', 'node 0 is the problem'],
    ['{"prompt": "p", "completions": ["a"], "labels": []}', 'f, line 1: it needs one of "labels"'],
    ['{"input": "q? Step 1: a ки", "label": "q? Step 1: b +"}', 'in place of tag 1'],
    ['problem,step,label\np,a,1\np,b,great', 'f, line 3: "label": expected "positive"'],
    ['problem,node,parent,step\np,1,2,a', 'f, line 2: its parent, node 2, is in no row above it'],
    ['{"format": "stepscope-run", "version": 99}', 'from a newer Stepscope'],
    [
      '{"logs": [{"nodes": {"0": {"id": 0}, "1": {"id": 1}}, "edges": {"0": {"id": 0, "source": 1, "target": 1}}}]}',
      'f, line 1: its nodes and edges do not make one tree',
    ],
  ])('name the cause and the line (%#)', (content, message) =>
    expect(read(content)).rejects.toThrow(message),
  );

  it.each([
    [`a"]}\n${TRL}{"prompt": "cut\n${other('q')}{"prompt": [\n${other('r')}{}\n`, [1, 3, 5, 7]],
    [`[${TRL}, null, ${other('q')}, {"labels": 1 2},\n${other('r')}, {"prompt"`, [2, 3, 5]],
    [`{"prompt": "cut",\n${TRL}[rank 0 warning\n{"a\n${other('q')}${other('r')}`, [1, 3, 4]],
    ['problem,step\np,a\nx,b,c\nq,a\ny,\nr,a', [3, 5]],
  ])('give up only their bad records (%#)', async (content, lines) => {
    const faults = [];
    const trees = await read(content, {
      onFault: ({ message }) => faults.push(Number(/line (\d+)/.exec(message)[1])),
    });
    expect([trees.map(({ outline }) => outline.problem.text), faults]).toEqual([['p', 'q', 'r'], lines]);
  });

  it.each([
    [{ fileBytes: 1e6 }, ' '.repeat(2e6), 'f has more than 1 MB'],
    [{ unpackedBytes: 1e6 }, gzipSync(TRL + '\n'.repeat(2e6)), 'f unpacks to more than 1 MB'],
    [
      { recordBytes: 1e6 },
      `${TRL}{"prompt": "${'a'.repeat(2e6)}`,
      'f, line 2 has a record of more than 1 MB',
    ],
    [{}, gzipSync(TRL.repeat(900), { level: 0 }).with(28, 113), 'gzip file that is damaged'],
    [{}, `${TRL}{"a": ${'['.repeat(1e5)}`, 'f, line 2 is nested more than 1000 deep'],
    [
      { stepsInTree: 3 },
      jsonLines(FOREIGN['search-and-learn'].records),
      'f, line 1: its tree has more than 3 steps',
    ],
  ])(
    'are refused whole past a limit, or where the damage may be anywhere (%#)',
    async (limits, content, message) => {
      const stated = { ...LIMITS };
      Object.assign(LIMITS, limits);
      onTestFinished(() => void Object.assign(LIMITS, stated));
      await expect(read(content, { onFault() {} })).rejects.toThrow(message);
    },
  );

  async function useEveryWay(content) {
    try {
      for (const tree of await read(content, { onFault() {} })) {
        listingOf(tree, 1);
        parseRunFile(serialiseRunFile(runFileOf(tree.outline, { format: 'f' })), 'f');
        for (const { id } of EXPORTERS) write([tree.outline], id);
      }
      readDataset(await readWholeText(new Blob([content]), 'f'), 'f', {
        judged: 'steps',
        limit: 9,
        weight: 1,
      });
      return 'read';
    } catch (error) {
      return error instanceof InputError ? 'refused' : error.stack;
    }
  }

  it.each(Object.keys(FOREIGN))('no change to a value of %s crashes anything', async (name) => {
    const odd = fc.oneof(
      fc.jsonValue({ maxDepth: 1 }),
      fc.constantFrom(undefined, '', 0, 1, -1, 1e9, [], {}, '__proto__'),
    );
    const count = JSON.stringify(FOREIGN[name].records).split(/[:,[]/).length;
    const property = fc.asyncProperty(fc.nat(count), odd, async (place, value) => {
      let seen = 0;
      const content =
        JSON.stringify(FOREIGN[name].records, (_, own) => (seen++ === place ? value : own)) ?? '';
      expect(await useEveryWay(content)).toMatch(/^(read|refused)$/);
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it('no damage to the bytes of a file crashes anything', async () => {
    const lines = SAMPLES.map(({ records }) => jsonLines(records));
    const csv = write(
      (await read(lines[0])).map(({ outline }) => outline),
      'csv',
    );
    const packed = [
      gzipSync(lines[0]),
      Buffer.from(csv),
      Buffer.from(lines[1], 'utf16le'),
      parquetOf(FOREIGN.TRL.records),
    ];
    const file = fc.oneof(
      fc.constantFrom(...lines.map((text) => Buffer.from(text))),
      fc.constantFrom(...packed),
    );
    const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 3 });
    const property = fc.asyncProperty(file, changes, fc.option(fc.nat()), async (bytes, changed, cut) => {
      const damaged = Buffer.from(
        bytes.subarray(0, cut === null || cut % 3 ? undefined : 1 + (cut % bytes.length)),
      );
      for (const [at, byte] of changed) damaged[at % damaged.length] = byte;
      expect(await useEveryWay(damaged)).toMatch(/^(read|refused)$/);
    });
    await fc.assert(property, { seed: 1, numRuns: 800 });
  });
});

it.each([
  ['TRL', 'Step labels as the file gives them', 3],
  ['Math-Shepherd', 'Model-labelled', 4],
  ['OpenR, flat', 'Monte Carlo values', 3],
  ['search-and-learn', "another model's scores", 4],
])('training on %s says where its labels came from', (name, origin, steps) => {
  const dataset = readDataset(jsonLines(FOREIGN[name].records), 'f', {
    judged: 'steps',
    limit: 9,
    weight: 1,
  });
  expect([dataset.origin, dataset.problems.flatMap((problem) => problem.steps).length]).toEqual([
    expect.stringContaining(origin),
    steps,
  ]);
});
