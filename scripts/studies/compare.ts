import { areaUnderCurve, bootstrap, type Estimate, mean } from '../../src/evaluate/metrics';
import { deriveSeed } from '../../src/run/random';
import type { Judge, Problem } from './lab';

/** One way to make a head. It must not train on the problems of `fold`. */
export type Arm = (seed: number, fold: number) => Promise<Judge>;

export interface Finding {
  auc: Estimate;
  /** Against the first arm, on the same problems. */
  difference?: Estimate;
}

const SEEDS = [0, 1];
/** There are too few problems to keep some apart for good, so each is held out in turn. */
export const FOLDS = 5;

function foldOf({ problem }: Problem): number {
  return deriveSeed(problem) % FOLDS;
}

export function outside(problems: readonly Problem[], fold: number): Problem[] {
  return problems.filter((problem) => foldOf(problem) !== fold);
}

/** For one problem under one head. */
interface Scores {
  wrong: number[];
  right: number[];
}

/** Each arm's step AUC on each validation set, as a mean over seeds. The intervals resample problems. */
export async function compare(
  arms: Record<string, Arm>,
  validations: Record<string, Problem[]>,
): Promise<Record<string, Record<string, Finding>>> {
  const findings: Record<string, Record<string, Finding>> = {};
  const baselines = new Map<string, Scores[][]>();
  for (const [name, arm] of Object.entries(arms)) {
    const judges = new Map<string, Judge>();
    const judgeFor = async (seed: number, fold: number): Promise<Judge> => {
      const judge = judges.get(`${seed} ${fold}`) ?? (await arm(seed, fold));
      judges.set(`${seed} ${fold}`, judge);
      return judge;
    };
    findings[name] = {};
    for (const [set, validation] of Object.entries(validations)) {
      const scores = await scoreAll(validation, judgeFor);
      const baseline = baselines.get(set);
      const places = [...validation.keys()];
      findings[name][set] = {
        auc: bootstrap(places, (drawn) => meanAuc(scores, drawn)),
        difference:
          baseline && bootstrap(places, (drawn) => meanAuc(scores, drawn) - meanAuc(baseline, drawn)),
      };
      baselines.set(set, baseline ?? scores);
    }
  }
  return findings;
}

/** By seed, then by problem. */
async function scoreAll(validation: readonly Problem[], judgeFor: Arm): Promise<Scores[][]> {
  const all: Scores[][] = [];
  for (const seed of SEEDS) {
    const scores: Scores[] = [];
    for (const problem of validation) {
      const judge = await judgeFor(seed, foldOf(problem));
      const [wrong, right] = [true, false].map((isWrong) =>
        problem.steps.filter(({ label }) => (label === 'negative') === isWrong).map(judge),
      );
      scores.push({ wrong: await Promise.all(wrong), right: await Promise.all(right) });
    }
    all.push(scores);
  }
  return all;
}

function meanAuc(scores: readonly Scores[][], places: readonly number[]): number {
  return mean(
    scores.map((own) =>
      areaUnderCurve(
        places.flatMap((place) => own[place].wrong),
        places.flatMap((place) => own[place].right),
      ),
    ),
  );
}
