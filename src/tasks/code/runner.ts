import pLimit from 'p-limit';
import { type TestOutcome, type TestReport, testReportSchema } from '../../run/test-report';

export interface Request {
  program: string;
  tests: string;
  seconds: number;
}

/** A Python interpreter that can reach nothing of ours. What it answers is not trusted. */
export interface Sandbox {
  /** Rejects if the interpreter dies. */
  run(request: Request): Promise<unknown>;
  close(): void;
}

/** Python on wasm is a few times slower than usual. */
const DEFAULT_SECONDS = 10;
/** How long after its time is up a program that cannot be interrupted is killed. */
const GRACE_SECONDS = 1;
/** After these, the interpreter may be broken or hold a large heap. */
const SPOILING: readonly TestOutcome[] = ['memory', 'exit', 'crash'];

/** Runs programs against their tests, one at a time. Python starts when it is first needed, and again after a bad end. */
export class PythonRunner {
  private sandbox?: Sandbox;
  private readonly inTurn = pLimit(1);

  constructor(private readonly start: () => Promise<Sandbox>) {}

  test(program: string, tests: string, seconds: number = DEFAULT_SECONDS): Promise<TestReport> {
    return this.inTurn(async () => {
      const sandbox = (this.sandbox ??= await this.start());
      let timer: ReturnType<typeof setTimeout> | undefined;
      const overdue = new Promise<'overdue'>((resolve) => {
        timer = setTimeout(resolve, 1000 * (seconds + GRACE_SECONDS), 'overdue');
      });
      const reply = await Promise.race([sandbox.run({ program, tests, seconds }).catch(() => null), overdue]);
      clearTimeout(timer);
      const report = testReportSchema.safeParse(reply).data;
      if (!report || SPOILING.includes(report.outcome)) this.close();
      return report ?? { outcome: reply === 'overdue' ? 'timeout' : 'crash', tests: [] };
    });
  }

  close(): void {
    this.sandbox?.close();
    this.sandbox = undefined;
  }
}
