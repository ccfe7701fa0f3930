import type { Speaker } from '../text/speaker.ts';
import type { AgentId, Trace } from '../trace.ts';
import { labelOf } from './job.tsx';
import { useMoment } from './moment.ts';
import { shorten } from './panel.tsx';
import { useSpeaker } from './shell.tsx';

export function agentName({ agents }: Trace, agent: AgentId, say: Speaker): string {
  const name = agents[agent]?.name ?? 'main';
  return name === 'main' ? say.text('agent.main') : shorten(name.replace(/^the renderer process of /, ''), 40);
}

/** The panels follow whichever agent takes a step. These tabs say what the others are doing, and lead to them. */
export function Agents({ choose }: { choose: (agent: AgentId) => void }) {
  const say = useSpeaker();
  const { replay, step, agent: shown } = useMoment();
  if (replay.busyAgents.length < 2) return null;
  return (
    <nav class="agents" aria-label={say.text('agents')}>
      <span class="label">{say.text('agents')}</span>
      {replay.busyAgents.map((agent) => {
        const lane = replay.lanes[agent];
        const run = lane.running.at(step);
        const isOver = step >= Math.min(lane.ends, replay.end);
        const state = say.text(step < lane.begins ? 'loop.before' : isOver ? 'loop.ended' : 'agent.idle');
        return (
          <button key={agent} type="button" aria-pressed={agent === shown} onClick={() => choose(agent)}>
            <b>{agentName(replay.trace, agent, say)}</b>
            <small>{run && !isOver ? labelOf(replay.trace, run.start.job, say).name : state}</small>
          </button>
        );
      })}
    </nav>
  );
}
