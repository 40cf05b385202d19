import { judgementSchema, type PrmJudgement } from '../evaluate/judgement';
import { parseJson, validate } from '../run/errors';
import { checkStamp, stamped } from '../run/stamp';
import { JUDGEMENT_FILE } from './stamps';

export function serialiseJudgement(judgement: PrmJudgement): string {
  return stamped(JUDGEMENT_FILE, judgement);
}

export function parseJudgement(text: string, name: string): PrmJudgement {
  const json = parseJson(text, name);
  checkStamp(json, JUDGEMENT_FILE, name);
  return validate(judgementSchema, json, name);
}
