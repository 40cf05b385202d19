const MATHS_SPAN = /\$\$[\s\S]*?\$\$|\\\[[\s\S]*?\\\]|\\begin\{(\w+\*?)\}[\s\S]*?\\end\{\1\}|\\\(.*?\\\)/g;
const LIST_ITEM = /^\s*(?:#+\s*)?(?:\*\*)?(?:\d+[.)](?:\*\*)?\s|step\s*\d+\b)/i;
const LIST_MARKER = /^\s*(?:\d+[.)]|[-*+•])\s+/;
const CONCLUSION = /^\W*(?:therefore|thus|so|hence|(?:the |final )*answer)\b/i;
const ABBREVIATION = /(?:\b(?:Mr|Mrs|Ms|Dr|St|Prof|vs|approx|e\.g|i\.e)|^\s*\d+)\.$/;

/** Cuts a pasted solution into steps: by its numbered items, or else its paragraphs, lines or sentences. */
export function splitSteps(solution: string): string[] {
  const text = breakInlineList(joinMathsLines(solution.replace(/\r\n?/g, '\n')).trim());
  // A closing line is a step whatever the layout, and says nothing about the layout of the rest.
  const lastLine = text.lastIndexOf('\n');
  const concludes = lastLine > 0 && CONCLUSION.test(text.slice(lastLine + 1));
  return tidy(
    concludes ? [...pieces(text.slice(0, lastLine).trim(), 2), text.slice(lastLine + 1)] : pieces(text, 3),
  );
}

function pieces(text: string, enoughParagraphs: number): string[] {
  const hasContent = (piece: string): boolean => /[^\s\-*_=]/.test(piece);
  const lines = text.split('\n').filter(hasContent);
  const paragraphs = text.split(/\n\s*\n/).filter(hasContent);
  const count = (pattern: RegExp): number => lines.filter((line) => pattern.test(line)).length;
  if (count(LIST_ITEM) >= 2) return numberedItems(lines);
  if (paragraphs.length >= enoughParagraphs && count(LIST_MARKER) < 2) return paragraphs;
  return lines.length >= 2 ? lines : lines.flatMap(splitSentences);
}

/** `1. Add them. 2. Double it.` on one line. Only a number that continues the count starts an item. */
function breakInlineList(text: string): string {
  if (text.includes('\n') || !/^1[.)] /.test(text)) return text;
  let next = 2;
  return text.replace(/(?<=[.!?]) +(?=(\d+)[.)] )/g, (gap, number: string) =>
    Number(number) === next && next++ ? '\n' : gap,
  );
}

/** Cuts at line ends and at full stops, but not inside maths, after `Mr.` or at the factorial in `5! is`. */
export function splitSentences(text: string): string[] {
  return joinMathsLines(text)
    .split('\n')
    .flatMap((line) => {
      const masked = line.replace(MATHS_SPAN, (span) => 'M'.repeat(span.length));
      const sentences: string[] = [];
      let start = 0;
      for (const { 0: stop, index } of masked.matchAll(/(?:[.?]|(?<![\d)])!)["”)]?(?=\s+[^\sa-z=*/+-])/g)) {
        const sentence = line.slice(start, index + stop.length);
        if (start === 0 ? ABBREVIATION.test(sentence) : ABBREVIATION.test(`.${sentence}`)) continue;
        sentences.push(sentence);
        start = index + stop.length;
      }
      return [...sentences, line.slice(start)];
    })
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

export function joinMathsLines(text: string): string {
  return text.replace(MATHS_SPAN, (span) => span.replace(/\s*\n\s*/g, ' '));
}

/** An item runs up to the next one. */
function numberedItems(lines: readonly string[]): string[] {
  const items: string[] = [];
  for (const line of lines) {
    if (items.length === 0 || LIST_ITEM.test(line)) items.push(line);
    else items[items.length - 1] += `\n${line}`;
  }
  return items;
}

/** A heading or a line that only leads in belongs to what follows, and displayed maths to what it follows. */
function tidy(texts: readonly string[]): string[] {
  const steps: string[] = [];
  let leadsIn = false;
  for (const [index, piece] of texts.map((text) => text.trim()).entries()) {
    const isDisplay = /^(?:\$\$|\\\[|\\begin)/.test(piece) && !/[.\]$}]$/.test(steps.at(-1) ?? '.');
    if (leadsIn || isDisplay) steps[steps.length - 1] += `\n${piece}`;
    else steps.push(piece.replace(LIST_MARKER, ''));
    leadsIn =
      /^#{1,3} [^\n]*$|:\**$/.test(piece) &&
      ![LIST_ITEM, LIST_MARKER].some((item) => item.test(texts[index + 1] ?? ''));
  }
  return steps;
}
