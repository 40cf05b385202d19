import { judgementSchema, type PrmJudgement } from '../evaluate/judgement';
import { parseStamped, stamped } from '../run/stamp';
import { JUDGEMENT_FILE } from './stamps';

export function serialiseJudgement(judgement: PrmJudgement): string {
  return stamped(JUDGEMENT_FILE, judgement);
}

export function parseJudgement(text: string, name: string): PrmJudgement {
  return parseStamped(text, JUDGEMENT_FILE, judgementSchema, name);
}
