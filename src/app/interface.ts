import { create } from 'zustand';
import { messageOf } from '../run/errors';

export const PAGES = [
  'explore',
  'check',
  'benchmark',
  'judge',
  'label',
  'rollouts',
  'train',
  'self-test',
] as const;
export type Page = (typeof PAGES)[number];
export type DialogName = 'examples' | 'settings' | 'models' | 'open' | 'share' | 'help';

export type EditorMode = 'rewrite' | 'insert' | 'split';

export interface Notice {
  text: string;
  actions?: { label: string; run: () => unknown }[];
  /** It offers the only way to keep or find something, so new work does not clear it. */
  stays?: boolean;
}

export interface NodeAddress {
  run: number;
  node: number;
}

interface InterfaceState {
  page: Page;
  dialog?: DialogName;
  notice?: Notice;
  /** What is in the problem box. `goldIsGiven` when the answer came with the problem, and goes when it changes. */
  form: { problem: string; gold: string; goldIsGiven: boolean };
  /** Without one, the selection follows the search. */
  selected?: NodeAddress;
  /** The text is kept here, so that it survives scrubbing to a moment before its step. */
  editing?: { mode: EditorMode; text: string };
  presenting: boolean;
  /** "Guess the weakest step". */
  guess?: 'asking' | 'revealed';
}

export const useInterface = create<InterfaceState>(() => ({
  page: 'explore',
  form: { problem: '', gold: '', goldIsGiven: false },
  presenting: false,
}));

export function notify(notice: Notice | undefined): void {
  useInterface.setState({ notice });
}

/** Before new work. */
export function clearError(): void {
  if (!useInterface.getState().notice?.stays) notify(undefined);
}

/** Runs a command, and shows its error. Being stopped by the user is no error. */
export async function attempt(command: () => unknown): Promise<void> {
  try {
    await command();
  } catch (error) {
    if (!(error instanceof DOMException && error.name === 'AbortError')) notify({ text: messageOf(error) });
  }
}

export function showDialog(dialog: DialogName | undefined): void {
  useInterface.setState({ dialog });
}

export function select(selected: NodeAddress | undefined): void {
  useInterface.setState({ selected, editing: undefined });
}

export function fillForm(problem: string, gold = ''): void {
  useInterface.setState({ form: { problem, gold, goldIsGiven: true } });
}

export function typeProblem(problem: string): void {
  useInterface.setState(({ form }) => ({
    form: { problem, gold: form.goldIsGiven ? '' : form.gold, goldIsGiven: false },
  }));
}

export function typeGold(gold: string): void {
  useInterface.setState(({ form }) => ({ form: { ...form, gold, goldIsGiven: false } }));
}

export function useScoresHidden(): boolean {
  return useInterface(({ guess }) => guess === 'asking');
}
