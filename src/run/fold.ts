import { InputError } from './errors';
import { type Cost, type EventOf, type Rollout, ROOT, type RunEvent } from './events';
import { addRemark, remarkIn } from './remarks';
import { nodeOf, pathTo, type Standing, type StepNode, type Tree, walk } from './tree';

const NO_COST: Cost = { generated: 0, scored: 0, ms: 0 };

/**
 * The tree that a run's first `count` events make.
 * @example const { nodes, current } = foldEvents(run.events);
 */
export function foldEvents(events: readonly RunEvent[], count: number = events.length): Tree {
  const root = makeNode(ROOT, undefined, '', false);
  const tree: Tree = {
    nodes: [root],
    endings: [],
    resumptions: 0,
    current: root,
    nominees: [],
    states: [],
    taken: [],
    recentTries: [],
    rollouts: 0,
    backtracks: 0,
    prmCalls: 0,
    cost: NO_COST,
  };
  for (let i = 0; i < count; i++) applyEvent(tree, events[i]);
  return tree;
}

/** One step of the fold, in place. */
export function applyEvent(tree: Tree, event: RunEvent): void {
  // A later judge has no part in the search, or in what that cost.
  if (event.type === 'scored' && event.judge !== undefined)
    return void (nodeOf(tree, event.node).verdicts ??= new Map()).set(event.judge, event.verdict);

  const node = changeTree(tree, event);
  const remark = remarkIn(event);
  if (remark) addRemark(nodeOf(tree, remark.node), remark);
  if (node && (event.type === 'added' || event.type === 'repeated')) tree.recentTries.push(node);
  if (node && event.cost) node.cost = addCosts(node.cost, event.cost);
  // Scoring a user's edit is no part of what the method cost.
  if ((event.type === 'scored' || event.type === 'unscored') && (node?.edit ?? node?.copyOf)) return;
  if (event.type === 'scored') tree.prmCalls++;
  if (event.cost) tree.cost = addCosts(tree.cost, event.cost);
}

/** Returns the node that bears the event's cost. */
function changeTree(tree: Tree, event: RunEvent): StepNode | undefined {
  switch (event.type) {
    case 'added': {
      const node = addNode(tree, event, nodeOf(tree, event.parent));
      if (event.thinking) markThinking(node);
      return Object.assign(node, { samples: 1, cutOff: event.cutOff });
    }
    case 'repeated':
      nodeOf(tree, event.node).samples++;
      return nodeOf(tree, event.node);
    case 'scored':
      return Object.assign(nodeOf(tree, event.node), { verdict: event.verdict });
    case 'unscored':
      (nodeOf(tree, event.node).unscored ??= new Map()).set(event.judge, event.note);
      return nodeOf(tree, event.node);
    case 'given': {
      const { label, value, right } = event;
      return Object.assign(nodeOf(tree, event.node), { given: { label, value, right } });
    }
    case 'moved':
      if (event.why === 'resumed' && tree.nominees.length > 0 && !isRecorded(tree)) recordEnding(tree);
      tree.current = nodeOf(tree, event.node);
      tree.stopped = undefined;
      if (event.why === 'resumed') resume(tree);
      if (event.why === 'given') recordEnding(tree);
      if (event.why === 'ranked' || (event.why === 'unguided' && tree.current.dead === 'too-deep'))
        tree.current.dead = undefined;
      return;
    case 'pruned':
      nodeOf(tree, event.node).dead = event.why;
      return;
    case 'backtracked':
      nodeOf(tree, event.from).dead = 'exhausted';
      tree.current = nodeOf(tree, event.to);
      tree.backtracks++;
      return;
    case 'noted':
    case 'widened':
    case 'tested':
      return nodeOf(tree, event.node);
    case 'nominated':
      tree.nominees.push(event);
      return Object.assign(nodeOf(tree, event.node), { answer: event.answer });
    case 'finished':
      tree.current = Object.assign(nodeOf(tree, event.node), { answer: event.answer });
      tree.finished = event;
      return;
    case 'estimated':
      return addRollouts(tree, nodeOf(tree, event.node), event.rollouts);
    case 'taken':
      tree.taken.push(event);
      tree.current = nodeOf(tree, event.node);
      tree.suspects = event.priority && stretchOf(tree, event.state, event.node);
      return nodeOf(tree, event.state);
    case 'narrowed':
      tree.suspects = stretchOf(tree, event.after, event.upTo);
      return nodeOf(tree, event.node);
    case 'located':
      tree.suspects = undefined;
      return Object.assign(nodeOf(tree, event.node), { isFirstError: true });
    case 'edited':
      return addEdit(tree, event);
    case 'undone':
    case 'redone':
      if (event.search === undefined) setUndone(nodeOf(tree, event.node), event.type === 'undone');
      else setSearchUndone(tree, event);
      restoreStanding(tree);
      return;
    case 'labelled':
      nodeOf(tree, event.node).userLabel = event.label ?? undefined;
      return;
    case 'switched':
      return;
    case 'stopped':
      tree.stopped = event;
      recordEnding(tree);
      return;
  }
}

function makeNode(id: number, parent: StepNode | undefined, text: string, ends: boolean): StepNode {
  const depth = parent ? parent.depth + 1 : 0;
  return {
    id,
    parent,
    children: [],
    depth,
    text,
    ends,
    samples: 0,
    cost: NO_COST,
    hidden: parent?.hidden ?? false,
  };
}

function addNode(
  tree: Tree,
  step: { node: number; text: string; ends: boolean },
  parent: StepNode,
): StepNode {
  if (step.node !== tree.nodes.length) {
    throw new InputError(`the next new node must be ${tree.nodes.length}, not ${step.node}`);
  }
  const node = makeNode(step.node, parent, step.text, step.ends);
  tree.nodes.push(node);
  parent.children.push(node);
  return node;
}

/** A trace with no opening tag is known for one only when it closes. */
function markThinking(last: StepNode): void {
  for (let node = last; node.parent && !node.thinking; node = node.parent) node.thinking = true;
}

function addEdit(tree: Tree, { action, original, parent, steps }: EventOf<'edited'>): StepNode {
  const edit = { action, original: nodeOf(tree, original) };
  let last = nodeOf(tree, parent);
  for (const step of steps) {
    const copyOf = step.copyOf === undefined ? undefined : nodeOf(tree, step.copyOf);
    last = Object.assign(addNode(tree, step, last), { copyOf });
    if ((copyOf ?? edit.original).thinking) markThinking(last);
    if (action !== 'paste' && (!copyOf || step === steps[0])) last.edit = edit;
  }
  if (action === 'paste') recordEnding(Object.assign(tree, { current: last }));
  return tree.nodes[steps[0].node];
}

function addRollouts(tree: Tree, state: StepNode, rollouts: readonly Rollout[]): StepNode {
  for (const { node, answer } of rollouts) nodeOf(tree, node).answer = answer;
  tree.recentTries = [];
  if (!state.rollouts) tree.states.push(state);
  state.rollouts = [...(state.rollouts ?? []), ...rollouts];
  tree.rollouts += rollouts.filter(({ node }) => node !== state.id).length;
  return state;
}

function stretchOf(tree: Tree, after: number, upTo: number): Tree['suspects'] {
  if (!pathTo(nodeOf(tree, upTo)).some(({ parent }) => parent?.id === after))
    throw new InputError(`node ${upTo} does not come after node ${after}`);
  return { after: tree.nodes[after], upTo: tree.nodes[upTo] };
}

function setUndone(start: StepNode, undone: boolean): void {
  if (!start.parent) throw new InputError('the problem itself cannot be undone');
  start.undone = undone;
  for (const node of walk(start, ({ children }) => children))
    node.hidden = Boolean(node.undone || node.parent?.hidden);
}

function setSearchUndone(tree: Tree, { type, node, search = 0 }: EventOf<'undone' | 'redone'>): void {
  nodeOf(tree, node);
  // A search that a reload cut short has no ending yet.
  if (!isRecorded(tree)) recordEnding(tree);
  for (const ending of tree.endings) if (ending.search === search) ending.undone = type === 'undone';
}

function resume(tree: Tree): void {
  tree.resumptions++;
  tree.finished = undefined;
  tree.nominees = [];
  for (const node of [tree.nodes[ROOT], ...pathTo(tree.current)]) node.dead = undefined;
}

function standingOf({ current, nominees, finished, stopped }: Standing): Standing {
  return { current, nominees, finished, stopped };
}

function recordEnding(tree: Tree): void {
  tree.endings.push({ ...standingOf(tree), search: tree.resumptions });
}

function isRecorded(tree: Tree): boolean {
  return tree.endings.some(
    ({ current, nominees, stopped }) =>
      current === tree.current && nominees === tree.nominees && stopped === tree.stopped,
  );
}

function restoreStanding(tree: Tree): void {
  if (!isRecorded(tree) && !tree.current.hidden) return;
  const latest = tree.endings.findLast(({ current, undone }) => !current.hidden && !undone);
  Object.assign(tree, standingOf(latest ?? { current: tree.nodes[ROOT], nominees: [] }));
}

function addCosts(a: Cost, b: Cost): Cost {
  return { generated: a.generated + b.generated, scored: a.scored + b.scored, ms: a.ms + b.ms };
}
