const MATHS_SPAN = /\$\$[\s\S]*?\$\$|\\\[[\s\S]*?\\\]|\\begin\{(\w+\*?)\}[\s\S]*?\\end\{\1\}|\\\(.*?\\\)/g;
const LIST_ITEM = /^\s*(?:#+\s*)?(?:\*\*)?(?:\d+[.)](?:\*\*)?\s|step\s*\d+\b)/i;
const LIST_MARKER = /^\s*(?:\d+[.)]|[-*+•])\s+/;
const ABBREVIATION = /(?:\b(?:Mr|Mrs|Ms|Dr|St|Prof|vs|approx|e\.g|i\.e)|^\s*\d+)\.$/;

/** Cuts a pasted solution into steps: by its numbered items, or else its paragraphs, lines or sentences. */
export function splitSteps(solution: string): string[] {
  const text = joinMathsLines(solution.replace(/\r\n?/g, '\n')).trim();
  const lines = text.split('\n').filter((line) => /[^\s\-*_=]/.test(line));
  const paragraphs = text.split(/\n\s*\n/).filter((paragraph) => /[^\s\-*_=]/.test(paragraph));
  if (lines.filter((line) => LIST_ITEM.test(line)).length >= 2) return tidy(numberedItems(paragraphs));
  if (paragraphs.length >= 3) return tidy(paragraphs);
  return tidy(lines.length >= 2 ? lines : lines.flatMap(splitSentences));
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

function joinMathsLines(text: string): string {
  return text.replace(MATHS_SPAN, (span) => span.replace(/\s*\n\s*/g, ' '));
}

/** An item runs up to the next one. A closing paragraph that states the answer is a step of its own. */
function numberedItems(paragraphs: readonly string[]): string[] {
  const items: string[] = [];
  paragraphs.forEach((paragraph, index) => {
    const concludes =
      index === paragraphs.length - 1 &&
      /^\W*(?:therefore|thus|so|hence|(?:the |final )*answer)\b/i.test(paragraph);
    paragraph.split('\n').forEach((line, row) => {
      if (items.length === 0 || LIST_ITEM.test(line) || (concludes && row === 0)) items.push(line);
      else items[items.length - 1] += `\n${line}`;
    });
  });
  return items;
}

/** A heading or a line that only leads in belongs to what follows, and displayed maths to what it follows. */
function tidy(pieces: readonly string[]): string[] {
  const steps: string[] = [];
  let leadsIn = false;
  for (const piece of pieces.map((text) => text.trim())) {
    const isDisplay = /^(?:\$\$|\\\[|\\begin)/.test(piece) && !/[.\]$}]$/.test(steps.at(-1) ?? '.');
    if (leadsIn || isDisplay) steps[steps.length - 1] += `\n${piece}`;
    else steps.push(piece.replace(LIST_MARKER, ''));
    leadsIn = /^#{1,3} [^\n]*$|:\**$/.test(piece) && !LIST_ITEM.test(pieces[pieces.indexOf(piece) + 1] ?? '');
  }
  return steps;
}
