// Enough of JavaScript and HTML to colour them. A wrong guess costs only a colour.

export type TokenKind = 'plain' | 'comment' | 'string' | 'keyword' | 'number' | 'call' | 'tag';
export type Token = [kind: TokenKind, text: string];

const KEYWORDS =
  'async|await|break|case|catch|class|const|continue|default|delete|do|else|export|extends|false|finally|for|function|' +
  'if|import|in|instanceof|let|new|null|of|return|static|super|switch|this|throw|true|try|typeof|undefined|var|void|' +
  'while|yield';
const either = (...patterns: string[]) => new RegExp(patterns.join('|'), 'g');
const SCRIPT = either(
  String.raw`(?<comment>//.*|/\*[^]*?(?:\*/|$))`,
  String.raw`(?<string>'(?:\\.|[^\\'\n]){0,4000}'?|"(?:\\.|[^\\"\n]){0,4000}"?|\`(?:\\.|[^\\\`]){0,4000}\`?)`,
  String.raw`(?<keyword>(?<!\.)(?:${KEYWORDS})(?![\w$]))`,
  String.raw`(?<number>\d[\w.]*)`,
  String.raw`(?<call>[\w$]+(?=\())`,
  String.raw`[\w$]+`,
);
const MARKUP = either('(?<comment><!--[^]*?(?:-->|$))', '(?<tag></?[\\w!-]+|>)', '(?<string>(?<==)"[^"\\n]*"?)');
const INLINE_SCRIPT = /(?<=<script(?:\s[^<>]{0,200})?>)([\s\S]*?)(?=<\/script|$)/i;
const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;

/** @returns the tokens of each line */
export function tokenize(text: string, isMarkup: boolean): Token[][] {
  const lines: Token[][] = [[]];
  const add = (kind: TokenKind, piece: string) =>
    piece.split(LINE_BREAK).forEach((part, index) => {
      if (index > 0) lines.push([]);
      if (part) lines[lines.length - 1].push([kind, part]);
    });
  const scan = (piece: string, pattern: RegExp) => {
    let done = 0;
    for (const { 0: token, index, groups = {} } of piece.matchAll(pattern)) {
      const kind = Object.keys(groups).find((name) => groups[name]);
      if (!kind) continue;
      add('plain', piece.slice(done, index));
      add(kind as TokenKind, token);
      done = index + token.length;
    }
    add('plain', piece.slice(done));
  };
  const plain = text.replaceAll('\r\n', '\n');
  for (const [index, piece] of (isMarkup ? plain.split(INLINE_SCRIPT) : ['', plain]).entries()) {
    scan(piece, index % 2 ? SCRIPT : MARKUP);
  }
  return lines;
}

/** The part of a line between two columns. */
export function sliceTokens(line: Token[], from: number, to: number): Token[] {
  const slice: Token[] = [];
  let column = 0;
  for (const [kind, text] of line) {
    if (column >= to) break;
    const part = text.slice(Math.max(0, from - column), to - column);
    if (part) slice.push([kind, part]);
    column += text.length;
  }
  return slice;
}
