import type { Speaker } from '../text/speaker.ts';
import type { JobId, StepId, Trace } from '../trace.ts';
import { useMoment } from './moment.ts';
import { shorten } from './panel.tsx';
import { useSpeaker } from './shell.tsx';

/** A job goes by its function's name, its line, or else its kind. The detail says what asked for it. */
export function labelOf({ jobs, sites }: Trace, id: JobId, say: Speaker) {
  const { kind, api, name, callback, delay = 0 } = jobs[id];
  const kindName = say.text(`kind.${kind}`);
  // Node makes 1 of a delay of 0, so that number may not be the one in the source.
  const call = shorten(delay > 1 ? `${api} ${delay}` : api, 40);
  const own = name || (callback !== undefined && say.text('line', { line: sites[callback][1] }));
  if (kind === 'script') return { name: kindName, detail: '', isNamed: true };
  // One input can pass through many listeners, so it goes by its event.
  if (call && kind === 'input') return { name: call, detail: kindName, isNamed: true };
  if (own) return { name: shorten(own, 40), detail: call || kindName, isNamed: Boolean(name) };
  if (call && (kind === 'listener' || kind === 'handle')) return { name: call, detail: kindName, isNamed: false };
  return { name: kindName, detail: call === kindName ? '' : call, isNamed: false };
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
  const { name, detail, isNamed } = labelOf(replay.trace, id, say);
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
      {detail && (isHere || !isNamed) && <small>{detail}</small>}
      {note && <i>{note}</i>}
    </button>
  );
}
