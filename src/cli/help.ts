import { type Command, Help } from 'commander';

// The layout of --help. A command's own flags come first, and those that it shares follow under headings.

const HEADINGS = {
  own: 'Options:',
  input: 'Reading the file:',
  generator: 'The model:',
  judge: 'The judge:',
  search: 'The search:',
};
const ORDER = Object.values(HEADINGS);

/** The flags that `add` gives the command are listed under that heading. */
export function underHeading(command: Command, heading: keyof typeof HEADINGS, add: () => unknown): Command {
  const outer = command.optionsGroup();
  command.optionsGroup(HEADINGS[heading]);
  add();
  return command.optionsGroup(outer);
}

export function withOrderedHelp(command: Command): Command {
  return command.configureHelp({
    groupItems: (...items) =>
      new Map([...new Help().groupItems(...items)].sort(([a], [b]) => ORDER.indexOf(a) - ORDER.indexOf(b))),
  });
}
