export interface LabelledSolution {
  /** A wrong solution stops at its first error: what follows an error is neither right nor wrong. */
  steps: string[];
  /** `changed` is the right solution up to a step in which one number was changed. */
  kind: 'right' | 'wrong' | 'changed';
}

export interface LabelledProblem {
  problem: string;
  /** The first one is right. */
  solutions: LabelledSolution[];
}

/** A problem with model-written solutions, graded by their final answers. */
export interface CritiquedProblem {
  problem: string;
  right: string[];
  wrong: { solution: string; critiques: string[] }[];
}

export interface LabelledStep {
  /** The steps up to this one. */
  path: string[];
  wrong: boolean;
}

/** Each step of a problem once, however many solutions share it. */
export function distinctSteps({ solutions }: LabelledProblem): LabelledStep[] {
  const steps = new Map<string, LabelledStep>();
  for (const { kind, steps: texts } of solutions) {
    texts.forEach((_, index) => {
      const path = texts.slice(0, index + 1);
      const wrong = kind !== 'right' && path.length === texts.length;
      if (!steps.has(pathKey(path))) steps.set(pathKey(path), { path, wrong });
    });
  }
  return [...steps.values()];
}

export function pathKey(path: readonly string[]): string {
  return JSON.stringify(path);
}
