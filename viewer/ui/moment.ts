import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Lane } from '../model/lane.ts';
import type { Replay } from '../model/replay.ts';
import type { AgentId, StepId } from '../trace.ts';

/** What is on show: one agent, just after one step. */
export interface Moment {
  replay: Replay;
  step: StepId;
  agent: AgentId;
  lane: Lane;
  goTo: (step: StepId) => void;
}

export const MomentContext = createContext<Moment | undefined>(undefined);
export const useMoment = () => useContext(MomentContext) as Moment;
