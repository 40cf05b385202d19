import type { Outline, OutlineStep, WrittenStep } from '../outline';
import { tidy } from './importer';

type Scores = readonly (number | undefined)[];

/**
 * Adds a solution that a file gives as one text and a list of scores. A tool's search and its PRM may cut steps in
 * different places, so the cut is taken that gives as many pieces as there are scores. If none does, no step gets one.
 */
export function addScoredText(outline: Outline, written: string, scores: Scores): OutlineStep {
  const text = written.replace(/\r\n?/g, '\n');
  const cuts = [text.split('\n\n'), text.split('\n')].flatMap((pieces) => [pieces, pieces.filter(tidy)]);
  const tagged = text.includes('ки') ? [text.split('ки').filter(tidy)] : [];
  const fitting = [...tagged, ...cuts].find(({ length }) => length === scores.length);
  if (!fitting && scores.length > 0)
    outline.warning = 'Where a solution has more or fewer scores than steps, its scores are left out.';
  const steps = (fitting ?? tagged.at(0) ?? cuts[0]).map((piece, index): WrittenStep => ({
    text: tidy(piece),
    value: fitting && scores[index],
  }));
  return outline.addSolution(steps);
}
