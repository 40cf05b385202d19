import { z } from 'zod';
import { LESSON_FILE } from './stamps';
import { InputError } from '../run/errors';
import { checkRunFile, contentSchema, type RunFile, serialiseRunFile } from '../run/run-file';
import { parseStamped, stamped } from '../run/stamp';
import { plural } from '../run/words';

const index = z.int().nonnegative();

const questionSchema = z.discriminatedUnion('kind', [
  /** The audience picks a step of this run's path, whose scores are hidden until then. */
  z.object({ kind: z.literal('weakest'), run: index, answer: z.string().optional() }),
  z.object({ kind: z.literal('open'), text: z.string(), answer: z.string() }),
]);

const stopSchema = z.object({
  /** Which of the lesson's files it shows, and after how many events. */
  file: index,
  moment: index,
  selected: z.object({ run: index, node: index }).optional(),
  ranking: contentSchema.shape.ranking,
  /** The id of the judge whose scores it shows, if that is not the run's own PRM. */
  judge: z.string().optional(),
  showsTally: z.boolean().optional(),
  title: z.string().optional(),
  caption: z.string(),
  question: questionSchema.optional(),
  toTry: z.string().optional(),
  source: z.object({ name: z.string(), url: z.url({ protocol: /^https?$/ }) }).optional(),
});

const lessonSchema = z.object({
  title: z.string(),
  stops: z.array(stopSchema).min(1),
  /** Whole run files, each with its own version. */
  files: z.array(z.unknown()),
});

export type Stop = z.infer<typeof stopSchema>;
export type Question = z.infer<typeof questionSchema>;

export interface Lesson {
  title: string;
  stops: Stop[];
  files: RunFile[];
}

export const EMPTY_LESSON: Lesson = { title: '', stops: [], files: [] };

export function serialiseLesson({ title, stops, files }: Lesson): string {
  return stamped(LESSON_FILE, {
    title,
    stops,
    files: files.map((file) => JSON.parse(serialiseRunFile(file)) as unknown),
  });
}

export function parseLesson(text: string, name: string): Lesson {
  const { title, stops, ...rest } = parseStamped(text, LESSON_FILE, lessonSchema, name);
  const files = rest.files.map((file, at) => checkRunFile(file, `${name}, file ${at + 1}`));
  stops.forEach((stop, at) => {
    const fault = faultOf(stop, files);
    if (fault) throw new InputError(`${name}, stop ${at + 1}: ${fault}.`);
  });
  return { title, stops, files };
}

function faultOf({ file, moment, selected, question }: Stop, files: readonly RunFile[]): string | undefined {
  if (file >= files.length)
    return `it shows file ${file + 1}, but the lesson has ${plural(files.length, 'file')}`;
  const { runs } = files[file];
  const events = runs.reduce((total, run) => total + run.events.length, 0);
  if (moment > events) return `it is at event ${moment}, but its file has ${plural(events, 'event')}`;
  const run = Math.max(selected?.run ?? 0, question?.kind === 'weakest' ? question.run : 0);
  return run < runs.length
    ? undefined
    : `it names run ${run + 1}, but its file has ${plural(runs.length, 'run')}`;
}

/** Adds a stop at the end. A file that the lesson has already is not stored again. */
export function withStop(lesson: Lesson, file: RunFile, stop: Omit<Stop, 'file'>): Lesson {
  const runs = JSON.stringify(file.runs);
  const known = lesson.files.findIndex((other) => JSON.stringify(other.runs) === runs);
  const files = known < 0 ? [...lesson.files, file] : lesson.files;
  return {
    ...lesson,
    files,
    stops: [...lesson.stops, { ...stop, file: known < 0 ? files.length - 1 : known }],
  };
}

/** A run goes with its last stop, so that a saved lesson holds nothing that its author took out. */
export function withoutStop(lesson: Lesson, at: number): Lesson {
  return withStopsOf(
    { ...EMPTY_LESSON, title: lesson.title },
    { ...lesson, stops: lesson.stops.toSpliced(at, 1) },
  );
}

export function withStopsOf(lesson: Lesson, { stops, files }: Lesson): Lesson {
  return stops.reduce((longer, stop) => withStop(longer, files[stop.file], stop), lesson);
}
