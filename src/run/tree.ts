import { InputError } from './errors';
import type { Cost, EditAction, EventOf, Given, Label, Remark, Rollout, Verdict } from './events';

/** A step in the tree, or the problem at its root. */
export interface StepNode {
  readonly id: number;
  readonly parent: StepNode | undefined;
  readonly children: StepNode[];
  readonly depth: number;
  readonly text: string;
  readonly ends: boolean;
  cutOff?: boolean;
  /** It is part of a reasoning model's trace, and not of its reply. */
  thinking?: boolean;
  /** How many times the generator wrote it. */
  samples: number;
  cost: Cost;
  /** Of the PRM that steers the run. Missing until the step is scored, which is not a score of zero. */
  verdict?: Verdict;
  /** Of the judges that scored it afterwards, by their ids. */
  verdicts?: Map<string, Verdict>;
  /** Why a judge gave it no score, by the judge's id. The PRM that steers the run has none. */
  unscored?: Map<string | undefined, string>;
  given?: Given;
  /** The method's latest reason, and all its numbers. */
  remark?: Remark;
  /** Why the search gave up on it. */
  dead?: EventOf<'pruned'>['why'] | 'exhausted';
  /** Set where a solution ends. Null when it ends without an answer. */
  answer?: string | null;
  edit?: { action: EditAction; original: StepNode };
  copyOf?: StepNode;
  /** Its edit, or an ancestor's, has been undone. */
  hidden: boolean;
  undone?: boolean;
  userLabel?: Label;
  /** The solutions that were sampled on from it, to estimate its value. */
  rollouts?: Rollout[];
  isFirstError?: boolean;
}

/** Where a search stands. */
export interface Standing {
  current: StepNode;
  /** The solutions from which the answer is taken, where there are several. */
  nominees: EventOf<'nominated'>[];
  finished?: EventOf<'finished'>;
  /** Missing while the search is under way. */
  stopped?: EventOf<'stopped'>;
}

export interface Ending extends Standing {
  /** How many times a search had been resumed by then. */
  search: number;
  undone?: boolean;
}

/** The state of a run after some of its events. */
export interface Tree extends Standing {
  /** By id. */
  readonly nodes: StepNode[];
  /** How each search so far ended. Undoing the edit that one started from brings back the one before. */
  readonly endings: Ending[];
  /** How many times a search has been resumed. */
  resumptions: number;
  /** The nodes that have rollouts. */
  readonly states: StepNode[];
  /** The rollouts that were chosen to be labelled. */
  readonly taken: EventOf<'taken'>[];
  /** While a binary search is under way, the stretch that holds the first error. */
  suspects?: { after: StepNode; upTo: StepNode };
  /** The step that each try gave, since the last estimate. */
  recentTries: StepNode[];
  rollouts: number;
  backtracks: number;
  /** These two are the method's, without the scores of a user's edits. */
  prmCalls: number;
  cost: Cost;
}

export function nodeOf(tree: Tree, id: number): StepNode {
  if (id >= tree.nodes.length) throw new InputError(`there is no node ${id}`);
  return tree.nodes[id];
}

/**
 * The steps from the first one down to `node`. The root is not a step.
 * @example const scores = pathTo(tree.current).map(({ verdict }) => verdict?.score);
 */
export function pathTo(node: StepNode): StepNode[] {
  const path: StepNode[] = [];
  for (let step = node; step.parent; step = step.parent) path.push(step);
  return path.reverse();
}

/**
 * The texts of the steps from the first one down to `node`.
 * @example const solution = textsTo(tree.current).join('\n');
 */
export function textsTo(node: StepNode): string[] {
  return pathTo(node).map(({ text }) => text);
}

/**
 * How many steps the generator has written after `node`, repeats included.
 * @example if (timesSampled(node) < bandwidth) yield* search.expand(node, 1);
 */
export function timesSampled(node: StepNode): number {
  return node.children.reduce((total, { samples }) => total + samples, 0);
}

/**
 * The node whose own step scores highest.
 * @example const best = bestScored(yield* search.expand(node, 4));
 */
export function bestScored(nodes: readonly StepNode[]): StepNode | undefined {
  const scoreOf = (node: StepNode): number => node.verdict?.score ?? -1;
  return nodes.reduce<StepNode | undefined>(
    (best, node) => (best && scoreOf(best) >= scoreOf(node) ? best : node),
    undefined,
  );
}

/**
 * Without those whose edit was undone.
 * @example const best = bestScored(shownChildren(node));
 */
export function shownChildren(node: StepNode): StepNode[] {
  return node.children.filter((child) => !child.hidden);
}

/** The last step of each complete solution. */
export function solutionEnds({ nodes }: Tree): StepNode[] {
  return nodes.filter(({ ends, hidden }) => ends && !hidden);
}

/** Parents before children, without recursion: a chain can be deeper than the stack. */
export function* walk(start: StepNode, childrenOf = shownChildren): Generator<StepNode> {
  const stack = [start];
  for (let node = stack.pop(); node; node = stack.pop()) {
    yield node;
    const children = childrenOf(node);
    for (let i = children.length - 1; i >= 0; i--) stack.push(children[i]);
  }
}

/** Whether a judge has had its say on the step, with a score or without. By default, the PRM that steers the run. */
export function hasAsked({ verdict, verdicts, unscored }: StepNode, judge?: string): boolean {
  return Boolean(judge === undefined ? verdict : verdicts?.has(judge)) || Boolean(unscored?.has(judge));
}
