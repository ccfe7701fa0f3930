// Options as one line of text, quoted as in a shell. Nothing is expanded, and no shell ever sees them.

/** @throws if a quote is left open */
export function splitWords(line: string): string[] {
  const part = /'([^']*)'|"([^"]*)"|([^\s'"]+)|(\s+)|(['"])/g;
  const words: string[] = [];
  let startsWord = true;
  for (const [, single, double, bare, space, stray] of line.matchAll(part)) {
    if (stray) throw new Error(`the quote ${stray} is never closed`);
    if (!space) words.push((startsWord ? '' : words.pop()) + (single ?? double ?? bare));
    startsWord = Boolean(space);
  }
  return words;
}

export function joinWords(words: string[]): string {
  return words.map((word) => (/^[\w./:=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`)).join(' ');
}
