// What the user of the program gets to see: its printed lines and its painted page.

import { useLayoutEffect, useRef } from 'preact/hooks';
import { countUpTo } from '../model/history.ts';
import { agentName } from './agents.tsx';
import { useMoment } from './moment.ts';
import { Panel, shorten } from './panel.tsx';
import { useSpeaker } from './shell.tsx';

/** On each side of the latest line. */
const LINES_SHOWN = 20;
const COLOUR_CODE = new RegExp(`${'\x1b'}\\[[\\d;?]*[A-Za-z]`, 'g');

export const plainLine = (text: string) => shorten(text, 400).replace(COLOUR_CODE, '');

/** Lines that are yet to come are faint, so that any line can lead to its cause. */
export function Console() {
  const say = useSpeaker();
  const { replay, step, goTo } = useMoment();
  const { lines, lineSteps, trace } = replay;
  const printed = countUpTo(lineSteps, step);
  const [from, to] = [Math.max(0, printed - LINES_SHOWN), Math.min(lines.length, printed + LINES_SHOWN)];
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const latest = list.current?.querySelector<HTMLElement>('[data-latest=true]');
    list.current?.scrollTo(0, latest ? latest.offsetTop - list.current.clientHeight * 0.6 : 0);
  }, [printed, replay]);

  const leap = (count: number, line: number) =>
    count > 0 && (
      <li>
        <button type="button" class="more" onClick={() => goTo(lineSteps[line])}>
          {say.text('more', { count })}
        </button>
      </li>
    );
  return (
    <Panel name="console" title={say.text('console')} hint={say.text('console.hint')}>
      <ol class="lines" ref={list}>
        {leap(from, from - 1)}
        {lines.slice(from, to).map(({ text, stream, agent }, offset) => {
          const line = from + offset;
          const job = replay.lanes[agent].running.at(lineSteps[line])?.start.job;
          return (
            <li key={line} data-latest={line === printed - 1}>
              <button
                type="button"
                class={`printed ${stream}`}
                data-kind={job === undefined ? 'script' : trace.jobs[job].kind}
                data-when={line >= printed ? 'later' : lineSteps[line] === step ? 'now' : 'earlier'}
                onClick={() => goTo(lineSteps[line])}
              >
                {agent > 0 && !text.startsWith('[') && <small>{agentName(trace, agent, say)}</small>}
                {plainLine(text)}
              </button>
            </li>
          );
        })}
        {leap(lines.length - to, to)}
        {lines.length === 0 && <li class="empty">{say.text('console.empty')}</li>}
      </ol>
    </Panel>
  );
}

/** A trace has a page's visible text, and none of its markup. */
export function Page() {
  const say = useSpeaker();
  const { replay, step } = useMoment();
  const tabs = [...replay.lanes.entries()].filter(([, { paint }]) => paint.steps.length > 0).slice(0, 8);
  if (tabs.length === 0) return null;
  return (
    <Panel name="page" title={say.text('page')} hint={say.text('page.hint')}>
      <div class="screens">
        {tabs.map(([agent, { paint }]) => {
          // With several tabs, each line starts with its tab's name.
          const text = tabs.length > 1 ? paint.at(step)?.replace(/^\[.*?\] /gm, '') : paint.at(step);
          return (
            <div key={agent} class="screen" data-changed={paint.changesAt(step)}>
              {tabs.length > 1 && <small>{agentName(replay.trace, agent, say)}</small>}
              {text === undefined ? <p class="empty">{say.text('page.empty')}</p> : <p>{shorten(text, 4000)}</p>}
            </div>
          );
        })}
      </div>
    </Panel>
  );
}
