// Why the running job is the one that runs, and what in the whole run deserves attention.

import { useState } from 'preact/hooks';
import { BEGINNING, isFatal } from '../model/replay.ts';
import type { Finding } from '../trace.ts';
import { JobCard } from './job.tsx';
import { useMoment } from './moment.ts';
import { More, shorten } from './panel.tsx';
import { useSpeaker } from './shell.tsx';

const FINDINGS_SHOWN = 50;
const OVERTAKEN_SHOWN = 2;

export function Why() {
  const say = useSpeaker();
  const { replay, lane, step } = useMoment();
  const { jobs, reasons, sites, steps } = replay.trace;
  const start = lane.running.at(steps[step]?.op === 'end' ? step - 1 : step)?.start;
  if (!start) {
    return (
      <section class="why unused">
        {step === BEGINNING ? <p>{say.text('why.guide')}</p> : <p class="empty">{say.text('why.none')}</p>}
      </section>
    );
  }
  const { kind, by, at } = jobs[start.job];
  const { overtook = [] } = start;
  const line = at === undefined ? undefined : say.text('line', { line: sites[at][1] });
  return (
    <section class="why">
      <header>
        <h2>{say.rich('why', { job: <JobCard id={start.job} /> })}</h2>
        <span class="verdict" data-guaranteed={start.guaranteed}>
          {say.text(start.guaranteed ? 'why.guaranteed' : 'why.depends')}
        </span>
      </header>
      <p class="because">
        <span>{say.note(reasons[start.why])}</span>
        {start.unless !== undefined && <span class="unless">{say.note(reasons[start.unless])}</span>}
        {start.late !== undefined && <span class="late">{say.note(reasons[start.late])}</span>}
      </p>
      <p class="relations">
        {by !== undefined && kind !== 'input' && (
          <span class="asked-by">
            <span class="label">{say.text('why.askedBy')}</span>
            <JobCard id={by} note={line} origin={replay.askedAt.get(start.job) ?? replay.startsAt.get(by)} />
          </span>
        )}
        {overtook.length > 0 && (
          <span class="overtook">
            <span class="label">{say.text('why.overtook')}</span>
            {overtook.slice(0, OVERTAKEN_SHOWN).map((job) => (
              <JobCard key={job} id={job} />
            ))}
            <More count={overtook.length - OVERTAKEN_SHOWN} />
          </span>
        )}
      </p>
    </section>
  );
}

/** One line, until the reader asks for the rest. */
export function Findings({ choose }: { choose: (finding: Finding) => void }) {
  const say = useSpeaker();
  const { findings, sites } = useMoment().replay.trace;
  const [isOpen, setOpen] = useState(false);
  if (findings.length === 0) return null;
  // What ended the program matters most, and then what cost the most time.
  const weigh = (finding: Finding) => (isFatal(finding) ? Number.MAX_VALUE : Number(finding.params?.ms ?? 0));
  const ordered = findings.toSorted((first, second) => weigh(second) - weigh(first));
  return (
    <section class="findings" data-fatal={isFatal(ordered[0])}>
      <h2>{say.text('findings')}</h2>
      <ul>
        {ordered.slice(0, isOpen ? FINDINGS_SHOWN : 1).map((finding) => (
          <li>
            <button type="button" onClick={() => choose(finding)}>
              {shorten(say.note(finding), 400)}
              {finding.at !== undefined && <small>{say.text('line', { line: sites[finding.at][1] })}</small>}
            </button>
          </li>
        ))}
        {isOpen && <More count={findings.length - FINDINGS_SHOWN} />}
      </ul>
      {findings.length > 1 && (
        <button type="button" class="rest" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? say.text('fewer') : say.text('more', { count: findings.length - 1 })}
        </button>
      )}
    </section>
  );
}
