import type { Outline, OutlineStep } from '../outline';
import type { Labeller } from '../outline-labels';

/** Writes one format. */
export interface Exporter {
  id: string;
  name: string;
  extension: string;
  /** It holds values as they are, where the others need labels. */
  keepsValues?: boolean;
  header?: string;
  /** The lines of the file's `number`th tree. There are none if the format can hold nothing of it. */
  write(outline: Outline, labelOf: Labeller, number: number): string;
}

/** The last steps of the solutions, each cut before its first step that `isKept` refuses. One that another covers is dropped, as are a faulty problem's. */
export function endsWhile(outline: Outline, isKept: (step: OutlineStep) => boolean): OutlineStep[] {
  if (outline.isBadProblem) return [];
  const kept = new Set([outline.root]);
  for (const step of outline.steps) if (step.parent && kept.has(step.parent) && isKept(step)) kept.add(step);
  return [...kept].filter(
    ({ parent, isLast, children }) => parent && (isLast || !children.some((child) => kept.has(child))),
  );
}
