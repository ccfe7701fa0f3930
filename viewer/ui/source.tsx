import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { sliceTokens, type Token, tokenize } from '../model/tokens.ts';
import type { Site, Source as SourceFile } from '../trace.ts';
import { useMoment } from './moment.ts';
import { Panel } from './panel.tsx';
import { useSpeaker } from './shell.tsx';
import { topFrames } from './stack.tsx';

/** In pixels, as in the style sheet. Only the lines near the top of the view are drawn. */
const LINE_HEIGHT = 21;
const LINES_SHOWN = 110;
const SCROLL_GRAIN = 10;
const COLUMNS_SHOWN = 400;

const tokenized = new WeakMap<SourceFile, Token[][]>();

export function linesOf(source: SourceFile | undefined): Token[][] {
  if (!source) return [];
  if (!tokenized.has(source)) tokenized.set(source, tokenize(source.text, /\.html?$/i.test(source.name)));
  return tokenized.get(source) as Token[][];
}

export const Tokens = ({ tokens }: { tokens: Token[] }) => (
  <>{tokens.map(([kind, text]) => (kind === 'plain' ? text : <span class={`token-${kind}`}>{text}</span>))}</>
);

/** Of a site that spans lines, only the first is marked. */
export const markedColumns = ([, line, column, endLine, endColumn]: Site) =>
  [column, endLine === line ? Math.max(endColumn, column + 1) : Infinity] as const;

/** Scrolls only if the line whose top is at `top` is out of view, or nearly. */
export function reveal(view: HTMLElement, top: number) {
  const { scrollTop, clientHeight } = view;
  if (top < scrollTop + LINE_HEIGHT || top > scrollTop + clientHeight - 3 * LINE_HEIGHT) {
    view.scrollTop = top - clientHeight / 3;
  }
}

function MarkedLine({ tokens, site }: { tokens: Token[]; site: Site }) {
  const [from, to] = markedColumns(site);
  const left = from > COLUMNS_SHOWN / 2 ? from - 20 : 0;
  const right = left + COLUMNS_SHOWN;
  return (
    <>
      {left > 0 && '…'}
      <Tokens tokens={sliceTokens(tokens, left, from)} />
      <mark>
        <Tokens tokens={sliceTokens(tokens, from, Math.min(to, right))} />
      </mark>
      <Tokens tokens={sliceTokens(tokens, Math.min(to, right), right)} />
    </>
  );
}

/** @param site what to point at */
export function Source({ site }: { site: Site | undefined }) {
  const say = useSpeaker();
  const { replay, lane, step } = useMoment();
  const { sources, sites } = replay.trace;
  const focus = site ?? replay.siteNear(step);
  const shown = focus?.[0] ?? 0;
  const lines = linesOf(sources[shown]);
  const callers = topFrames(lane.stack.at(step)).flatMap(({ at }) =>
    at !== undefined && sites[at][0] === shown ? sites[at][1] : [],
  );

  const view = useRef<HTMLDivElement>(null);
  const [topLine, setTopLine] = useState(0);
  const followScroll = () =>
    setTopLine(Math.floor((view.current?.scrollTop ?? 0) / LINE_HEIGHT / SCROLL_GRAIN) * SCROLL_GRAIN);
  useLayoutEffect(() => {
    if (!focus || !view.current) return;
    reveal(view.current, (focus[1] - 1) * LINE_HEIGHT);
    const start = view.current.querySelector('mark')?.offsetLeft ?? 0;
    const { clientWidth } = view.current;
    view.current.scrollLeft = start > clientWidth - 3 * LINE_HEIGHT ? start - clientWidth / 2 : 0;
    followScroll();
  }, [focus]);

  const first = Math.max(0, topLine - SCROLL_GRAIN);
  return (
    <Panel name="source" title={say.text('source')} hint={sources[shown]?.name}>
      <div class="code" ref={view} onScroll={followScroll}>
        <div style={{ height: `${lines.length * LINE_HEIGHT}px`, paddingTop: `${first * LINE_HEIGHT}px` }}>
          {lines.slice(first, first + LINES_SHOWN).map((tokens, offset) => {
            const line = first + offset + 1;
            const isCurrent = site?.[1] === line;
            return (
              <div key={line} class="code-line" aria-current={isCurrent} data-caller={callers.includes(line)}>
                <span class="line-number">{line}</span>
                {isCurrent ? <MarkedLine tokens={tokens} site={site} /> : <PlainLine tokens={tokens} />}
              </div>
            );
          })}
        </div>
      </div>
    </Panel>
  );
}

function PlainLine({ tokens }: { tokens: Token[] }) {
  return useMemo(() => {
    const isCut = sliceTokens(tokens, COLUMNS_SHOWN, COLUMNS_SHOWN + 1).length > 0;
    return <Tokens tokens={[...sliceTokens(tokens, 0, COLUMNS_SHOWN), ['plain', isCut ? '…' : '']]} />;
  }, [tokens]);
}
