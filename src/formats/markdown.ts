import { formatScore, plural, STOP_DESCRIPTIONS } from '../run/describe';
import type { Run } from '../run/run';
import { pathTo, shownChildren, type StepNode, type Tree, walk } from '../run/tree';
import { methodName } from '../search/methods';

/** A report of runs on one problem: each one's chosen path, with the steps that it passed over. */
export function toMarkdown(sides: readonly { run: Run; tree: Tree }[]): string {
  const { problem, models } = sides[0].run;
  const blocks = [
    '# Stepscope run',
    `> ${escape(problem.text)}`,
    `Generator: ${escape(models.generator)}. PRM: ${escape(models.prm ?? 'none')}.` +
      (problem.gold === undefined ? '' : ` Right answer: ${escape(problem.gold)}.`),
    ...sides.flatMap(({ run, tree }) => [
      `## ${escape(methodName(run.settings.method))}`,
      summary(tree),
      table(tree),
    ]),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function summary({ finished, stopped, cost, backtracks }: Tree): string {
  const stop = stopped ? ` Stopped because ${STOP_DESCRIPTIONS[stopped.reason]}.` : '';
  return `Answer: ${escape(finished?.answer ?? 'none')}. ${plural(cost.generated, 'token')}, ${plural(backtracks, 'backtrack')}.${stop}`;
}

function table(tree: Tree): string {
  const chosen = new Set(pathTo(tree.current));
  const chosenLast = (node: StepNode): StepNode[] =>
    shownChildren(node).sort((a, b) => Number(chosen.has(a)) - Number(chosen.has(b)));
  const rows = [...walk(tree.nodes[0], chosenLast)].slice(1).map((node) => {
    const fate = chosen.has(node)
      ? 'chosen'
      : node.edit || node.copyOf
        ? 'edited'
        : node.dead
          ? 'rejected'
          : 'not taken';
    return [
      node.depth,
      escape(node.text),
      formatScore(node.verdict?.score),
      node.verdict?.label ?? 'unscored',
      fate,
    ];
  });
  const header = ['Step', 'Text', 'Score', 'Label', 'Path'];
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function escape(text: string): string {
  return text.replace(/[\\`*_[\]<>|$&~#]/g, '\\$&').replace(/\s*[\r\n]\s*/g, ' ');
}
