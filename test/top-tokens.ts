export const argmax = (values) =>
  values.reduce((best, value, index) => (value > values[best] ? index : best), 0);

/** For each reference solution, the share of its positions at which the backbone has the same top token. */
export async function topTokenAgreement(backbone, { cases }) {
  const shares = [];
  for (const { tokens, topTokens } of cases) {
    const start = tokens.length - topTokens.length;
    const logits = await Promise.all(
      topTokens.map((_, index) => backbone.nextLogits(tokens.slice(0, start + index))),
    );
    shares.push(logits.filter((row, index) => argmax(row) === topTokens[index]).length / topTokens.length);
  }
  return shares;
}
