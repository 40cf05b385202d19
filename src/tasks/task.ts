import type { Finding } from '../run/events';

export interface Message {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

/** A kind of problem: how to ask for a solution, where its steps end, and how to judge it. */
export interface Task {
  readonly id: string;
  /** Names the prompt and the step rule together. A head fits only the framing that it was trained on. */
  readonly framing: string;
  /** Follows every step in the text that the models read. */
  readonly separator: string;
  prompt(problem: string): Message[];
  /** Whether text that the model has written so far holds a whole step. */
  isWholeStep(text: string): boolean;
  endsSolution(step: string): boolean;
  /** The answer of a finished solution, or null if it gives none. */
  readAnswer(steps: readonly string[]): string | null;
  sameAnswer(gold: string, answer: string): boolean;
  /** Equal answers share it, so votes can be counted by it. */
  answerKey(answer: string): string;
  /** What can be verified about a step without a model. */
  check(step: string): Finding[];
}
