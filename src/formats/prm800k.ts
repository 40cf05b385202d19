import { z } from 'zod';
import type { Label } from '../run/events';
import type { LabelledSolution } from '../supervise/labels';
import { type Candidate, hasError, type Rating } from '../supervise/rating';
import { maths } from '../tasks/maths';
import { toJsonLines } from './records';

// The step ratings of Lightman et al. 2023.

const RATINGS: Record<Label, number> = { positive: 1, neutral: 0, negative: -1 };

const problem = z.string().trim().min(1, 'it is empty');
const text = z.string().trim();
export const ratingSchema = z
  .literal([1, 0, -1], 'expected 1, 0 or -1')
  .transform((rating): Label => (rating > 0 ? 'positive' : rating < 0 ? 'negative' : 'neutral'));

const stepSchema = z
  .object({
    completions: z
      .array(z.object({ text, rating: ratingSchema.nullish() }))
      .nullish()
      .transform((list) => list ?? []),
    human_completion: z.union([text, z.object({ text }).transform(({ text }) => text)]).nullish(),
    chosen_completion: z.int().nonnegative().nullish(),
  })
  .refine(
    ({ completions, chosen_completion }) => (chosen_completion ?? -1) < completions.length,
    '"chosen_completion" is past the last completion',
  );

const questionSchema = z.object({
  problem,
  ground_truth_answer: text.nullish(),
  pre_generated_steps: z.array(text).nullish(),
  pre_generated_answer: text.nullish(),
  pre_generated_verifier_score: z.number().nullish(),
});

const recordSchema = z.object({
  question: questionSchema,
  label: z.object({ steps: z.array(stepSchema), finish_reason: z.string().nullish() }),
});
type Rated = z.infer<typeof stepSchema>;

/** A record of either phase: one solution for each rated try at each step, and one for the outcome. */
export const prm800kSchema = recordSchema.transform(({ question, label }): LabelledSolution[] => {
  if (label.finish_reason === 'bad_problem') return [];
  const path = chosenPath(label.steps);
  const tries = label.steps
    .slice(0, path.length + 1)
    .flatMap(({ completions, human_completion: own }, depth) =>
      [...completions, { text: own ?? '', rating: 'positive' as const }].flatMap(({ text, rating }) =>
        endingIn(question.problem, path.slice(0, depth), text, rating),
      ),
    );
  const { steps, right } = candidateOf(question);
  const outcome = { problem: question.problem, steps, labels: steps.map(() => null), right };
  return steps.length > 0 && right !== undefined ? [...tries, outcome] : tries;
});

/** The copy that has one row for each rated step. A step that a person wrote has no rating, and is right. */
export const stepwiseSchema = z
  .object({
    instruction: problem,
    responses: z.array(text),
    next_response: text,
    rating: ratingSchema.nullable(),
    is_human_response: z.boolean().optional(),
  })
  .transform((row) =>
    endingIn(
      row.instruction,
      row.responses,
      row.next_response,
      row.is_human_response ? 'positive' : row.rating,
    ),
  );

/** The solution that a record was made to rate. In the first phase, that is the path which its labeller chose. */
export const prm800kCandidateSchema = recordSchema
  .partial({ label: true })
  .transform(({ question, label }): Candidate => {
    if (question.pre_generated_steps) return candidateOf(question);
    const steps = chosenPath(label?.steps ?? []);
    return candidateOf({
      ...question,
      pre_generated_steps: steps,
      pre_generated_answer: maths.readAnswer(steps),
    });
  });

/** JSON Lines in the second phase's form, of the solutions that have any mark. */
export function toPrm800k(ratings: readonly Rating[], labeler: string): string {
  return toJsonLines(
    ratings.filter(({ times }) => times.length > 0).map((rating) => recordOf(rating, labeler)),
  );
}

function recordOf(rating: Rating, labeler: string): object {
  const { candidate, labels, alternatives, own, finish, times } = rating;
  const completion = (text: string, label?: Label): object => ({
    text,
    rating: label ? RATINGS[label] : null,
    flagged: null,
  });
  const last = times[times.length - 1];
  return {
    labeler,
    timestamp: new Date(last).toISOString().replace('Z', '000'),
    generation: null,
    is_quality_control_question: false,
    is_initial_screening_question: false,
    question: {
      problem: candidate.problem,
      ground_truth_solution: null,
      ground_truth_answer: candidate.gold ?? null,
      pre_generated_steps: candidate.steps,
      pre_generated_answer: candidate.answer ?? null,
      pre_generated_verifier_score: candidate.score ?? null,
    },
    label: {
      steps: labels.map((label, index) => {
        const isError = label === 'negative';
        return {
          completions: [
            completion(candidate.steps[index], label),
            ...(isError ? alternatives.map((other) => completion(other.text, other.label)) : []),
          ],
          human_completion:
            isError && own ? { text: own, rating: null, source: 'human', flagged: false } : null,
          chosen_completion: isError ? null : 0,
        };
      }),
      total_time: Math.round(last - times[0]),
      finish_reason: finish ?? (hasError(rating) ? 'found_error' : 'give_up'),
    },
  };
}

/** Up to the first step that is wrong, or from which the labeller did not go on. */
function chosenPath(steps: readonly Rated[]): string[] {
  const texts = steps.map(({ completions, human_completion: own, chosen_completion: chosen }) => {
    if (typeof chosen !== 'number') return own ?? '';
    return completions[chosen].rating === 'negative' ? '' : completions[chosen].text;
  });
  return texts.includes('') ? texts.slice(0, texts.indexOf('')) : texts;
}

function candidateOf(question: z.infer<typeof questionSchema>): Candidate {
  const [gold, answer] = [
    question.ground_truth_answer || undefined,
    question.pre_generated_answer || undefined,
  ];
  return {
    problem: question.problem,
    gold,
    steps: question.pre_generated_steps?.filter(Boolean) ?? [],
    answer,
    right: gold === undefined ? undefined : answer !== undefined && maths.sameAnswer(gold, answer),
    score: question.pre_generated_verifier_score ?? undefined,
  };
}

function endingIn(
  problem: string,
  path: readonly string[],
  text: string,
  label: Label | null | undefined,
): LabelledSolution[] {
  return label && text !== ''
    ? [{ problem, steps: [...path, text], labels: [...path.map(() => null), label] }]
    : [];
}
