import { parser } from '@lezer/python';
import { InputError } from '../../run/errors';
import { INDENT, splitStatements, tidyCode, withoutComments } from './statements';

/** A function to write, in HumanEval's form. */
export interface CodeProblem {
  /** All that comes before the body: imports, helpers, the signature and the docstring. */
  text: string;
  tests: string;
  /** A body that should pass the tests. */
  reference?: string;
}

/** What may follow the function and still be needed by it. Anything else there is a demonstration. */
const DEFINITION = /^(?:def|class|import|from|@)\b|^[\w, ]+=(?!=)/;
const TAB_STOP = 8;

/**
 * Parts a whole program into the problem and the body of the function that its tests call. The layout becomes the one
 * that models write: four spaces a level, and no comments. A `description` becomes the docstring.
 */
export function splitProgram(source: string, tests: string, description?: string): Required<CodeProblem> {
  const parts = topLevelParts(reindented(source));
  const nameOf = (part: string): string | undefined => /^(?:@.*\n)*def\s+([\p{L}\d_]+)/u.exec(part)?.[1];
  // HumanEval's tests name helpers too, and give `check` the function itself.
  const checked = /^check\((.+)\)/m.exec(tests)?.[1] ?? '';
  const called = [...`${checked} ${tests}`.matchAll(/[\p{L}\d_]+/gu)].map(([name]) => name);
  const entry = called.find((name) => parts.some((part) => nameOf(part) === name));
  const index = parts.findLastIndex((part) => entry !== undefined && nameOf(part) === entry);
  if (index < 0) throw new InputError('The tests call no function that the program defines with "def".');

  const { signature, steps } = splitFunction(parts[index]);
  const hasDocstring = /^\s*[ru]?["']/i.test(steps.at(0) ?? '');
  const docstring = description === undefined ? (hasDocstring ? [steps[0]] : []) : [docstringOf(description)];
  const later = parts
    .slice(index + 1)
    .filter((part) => DEFINITION.test(part) && (nameOf(part) !== undefined || !part.includes(`${entry}(`)));
  return {
    text: [...parts.slice(0, index), ...later, [signature, ...docstring].join('\n')]
      .map((part) => (/^(?:def|class|@)/.test(part) ? `\n${part}` : part))
      .join('\n')
      .trimStart(),
    tests,
    reference: steps.slice(Number(hasDocstring)).join('\n'),
  };
}

function reindented(source: string): string[] {
  const widths = [0];
  const lines = splitStatements(withoutComments(source.replace(/\r\n?/g, '\n')));
  return lines.map((statement) => {
    const text = statement.trimStart();
    const width = [...statement.slice(0, -text.length)].reduce(
      (column, space) => (space === '\t' ? column + TAB_STOP - (column % TAB_STOP) : column + 1),
      0,
    );
    while (width < widths[widths.length - 1]) widths.pop();
    if (width > widths[widths.length - 1]) widths.push(width);
    return tidyCode(INDENT.repeat(widths.length - 1) + text);
  });
}

/** Each statement at the margin, with what is indented under it and the decorators above it. */
function topLevelParts(statements: readonly string[]): string[] {
  const parts: string[][] = [];
  for (const statement of statements) {
    const last = parts.at(-1);
    const goesOn = /^(?:\s|(?:else|elif|except|finally)\b)/.test(statement) || last?.at(-1)?.startsWith('@');
    if (last && goesOn) last.push(statement);
    else parts.push([statement]);
  }
  return parts.map((part) => part.join('\n'));
}

function splitFunction(source: string): { signature: string; steps: string[] } {
  const top = parser.parse(`${source}\n`).topNode;
  const body = (top.getChild('DecoratedStatement') ?? top).getChild('FunctionDefinition')?.getChild('Body');
  if (!body || source[body.from] !== ':')
    throw new InputError('The function’s signature has a syntax error.');
  // A short body may stand on the signature's line.
  const rest = source.slice(body.from + 1).replace(/^ *(?=\S)/, INDENT);
  return { signature: source.slice(0, body.from + 1), steps: splitStatements(rest) };
}

function docstringOf(description: string): string {
  const escaped = description.trim().replace(/\\|"(?=""|$)/g, '\\$&');
  return `${INDENT}"""${escaped.replace(/\s*\n\s*/g, `\n${INDENT}`)}"""`;
}
