import type { Speaker } from '../text/speaker.ts';
import type { JobId, StepId, Trace } from '../trace.ts';
import { useMoment } from './moment.ts';
import { shorten } from './panel.tsx';
import { useSpeaker } from './shell.tsx';

/** A job goes by its function's name, or else by its line. The detail says what asked for it. */
export function labelOf({ jobs, sites }: Trace, id: JobId, say: Speaker): { name: string; detail: string } {
  const { kind, api, name, callback, delay } = jobs[id];
  const kindName = say.text(`kind.${kind}`);
  if (kind === 'script') return { name: kindName, detail: '' };
  const call = delay === undefined ? api : `${api} ${delay}`;
  const own = name || (callback !== undefined && say.text('line', { line: sites[callback][1] }));
  if (own) return { name: shorten(own, 40), detail: shorten(call, 40) || kindName };
  return { name: kindName, detail: call === kindName ? '' : shorten(call, 40) };
}

interface Props {
  id: JobId;
  /** This is where the job is now, and not just a mention of it. */
  isHere?: boolean;
  note?: string;
  /** Where a click leads, if not to the job's start. */
  origin?: StepId;
}

export function JobCard({ id, isHere, note, origin }: Props) {
  const say = useSpeaker();
  const { replay, step, goTo } = useMoment();
  const { name, detail } = labelOf(replay.trace, id, say);
  const start = origin === undefined ? replay.startsAt.get(id) : undefined;
  const current = replay.trace.steps[step];
  return (
    <button
      type="button"
      class="job"
      data-kind={replay.trace.jobs[id].kind}
      data-job={isHere ? id : undefined}
      data-moved={isHere && current && 'job' in current && current.job === id}
      title={say.text(start === undefined ? 'job.origin' : 'job.jump')}
      onClick={() => goTo(start ?? origin ?? replay.askedAt.get(id) ?? step)}
    >
      <b>{name}</b>
      {detail && <small>{detail}</small>}
      {note && <i>{note}</i>}
    </button>
  );
}
