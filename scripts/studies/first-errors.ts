// Finds the first wrong step of ProcessBench's solutions with the heads, the arithmetic check and token probabilities.
import { readRecordFile } from '../../src/cli/files';
import { showProgress } from '../../src/cli/terminal';
import { DEFAULT_MODEL } from '../../src/engine/catalogue';
import { bootstrap, firstErrorF1, type FirstErrors, firstErrorShares } from '../../src/evaluate/metrics';
import { labelledSolutionSchema } from '../../src/formats/solutions';
import { falseEquation, firstError, makeVerdict } from '../../src/run/verdict';
import { splitByProblem } from '../../src/supervise/datasets';
import { groupByProblem } from '../../src/supervise/labels';
import { maths } from '../../src/tasks/maths';
import { chooseBaseline, firstSurprise } from './baseline';
import { openLab, saveFindings } from './lab';

/** A fifth of these set the baseline's threshold. */
const WRITTEN_PROBLEMS = 125;

/** A solution's true first error, and the one that each signal finds. */
type Found = { gold: number } & Record<string, number>;

const [path] = process.argv.slice(2);
if (process.argv.length < 3) throw new Error('Give ProcessBench’s file.');
const lab = await openLab(DEFAULT_MODEL);
const ids = [DEFAULT_MODEL.head, ...DEFAULT_MODEL.formerHeads];
const heads = await Promise.all(ids.map((id) => lab.openHead(id)));
const [written] = splitByProblem([await lab.readLabels('labels/written.jsonl', WRITTEN_PROBLEMS)]).validation;
const baseline = await chooseBaseline(written.problems, lab.surprise);

const records = await readRecordFile(path, labelledSolutionSchema(maths));
const all: Found[] = [];
for (const [index, { value: solution }] of records.entries()) {
  showProgress(`Solution ${index + 1} of ${records.length}`);
  // These end at the first error. Whatever a signal finds later is a miss, so it need not read on.
  const labelled = groupByProblem([solution], 'steps');
  const texts = solution.steps.slice(0, labelled[0].steps.length);
  const findings = texts.map((text) => maths.check(text));
  const found: Found = {
    gold: solution.labels.indexOf('negative'),
    check: findings.findIndex(falseEquation),
  };
  // It needs every layer, so it is taken on half of the solutions.
  if (index % 2 === 1)
    found.surprise = await firstSurprise({ problem: solution.problem, path: texts }, baseline, lab.surprise);

  const [{ steps }] = await lab.withStates(labelled);
  for (const [at, head] of heads.entries()) {
    const scores = await Promise.all(steps.map((step) => head.read(step)));
    const firstWith = (checked: boolean): number =>
      firstError(
        scores.map(
          (probabilities, step) =>
            makeVerdict({ probabilities }, checked ? findings[step] : [], head.thresholds).label,
        ),
      );
    Object.assign(found, { [ids[at]]: firstWith(false), [`${ids[at]} and check`]: firstWith(true) });
  }
  all.push(found);
}
await saveFindings('first-errors', {
  baseline,
  all: measure(all),
  odd: measure(all.filter((_, index) => index % 2 === 1)),
});

function measure(solutions: readonly Found[]): object {
  const by = (signal: string, some: readonly Found[]): FirstErrors[] =>
    some.map((found) => ({ gold: found.gold, predicted: found[signal] }));
  const signals = Object.keys(solutions[0]).filter(
    (name) => name !== 'gold' && solutions.every((found) => name in found),
  );
  const figures = signals.map((signal): [string, object] => {
    const gain = (some: readonly Found[]): number =>
      firstErrorF1(by(`${ids[0]} and check`, some)) - firstErrorF1(by(signal, some));
    return [
      signal,
      {
        f1: bootstrap(by(signal, solutions), firstErrorF1),
        ...firstErrorShares(by(signal, solutions)),
        gainOfDefault: bootstrap(solutions, gain),
      },
    ];
  });
  return Object.fromEntries(figures);
}
