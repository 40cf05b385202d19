import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { InputError, messageOf } from '../run/errors';
import { benchCommand } from './commands/bench';
import { convertCommand } from './commands/convert';
import { examineCommand } from './commands/examine';
import { gradeCommand } from './commands/grade';
import { inspectCommand } from './commands/inspect';
import { judgeCommand } from './commands/judge';
import { misreadCommand } from './commands/misread';
import { modelsCommand } from './commands/models';
import { mutateCommand } from './commands/mutate';
import { omegaCommand } from './commands/omega';
import { reportCommand } from './commands/report';
import { scoreCommand } from './commands/score';
import { serveCommand } from './commands/serve';
import { solveCommand } from './commands/solve';
import { withOrderedHelp } from './help';
import { adviceOn } from './input';
import { note } from './terminal';
import { trainCommand } from './commands/train';

const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };

const program = new Command('stepscope')
  .description("See how a step-level reward model (PRM) steers a language model's reasoning.")
  .version(version, '--version', 'print the version')
  .exitOverride();
for (const command of [
  solveCommand,
  scoreCommand,
  benchCommand,
  reportCommand,
  examineCommand,
  judgeCommand,
  gradeCommand,
  inspectCommand,
  convertCommand,
  omegaCommand,
  mutateCommand,
  misreadCommand,
  trainCommand,
  modelsCommand,
  serveCommand,
])
  program.addCommand(withOrderedHelp(command).exitOverride());

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    note(`error: ${messageOf(error)}${adviceOn(error)}`);
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
}
