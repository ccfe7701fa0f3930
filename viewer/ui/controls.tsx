// Moving through the steps, by button, key or play.

import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { BEGINNING, type Replay } from '../model/replay.ts';
import type { StepId } from '../trace.ts';
import { Icon } from './icon.tsx';
import { useMoment } from './moment.ts';
import { useSpeaker } from './shell.tsx';

const STEP_MILLISECONDS = 1100;
const SPEEDS = [0.5, 1, 2, 4, 16];

interface Move {
  key: string;
  to(step: StepId, replay: Replay): StepId;
}

const MOVES = {
  first: { key: 'Home', to: () => BEGINNING },
  previousTask: { key: 'Shift+ArrowLeft', to: (step, replay) => replay.previousTask(step) },
  back: { key: 'ArrowLeft', to: (step) => step - 1 },
  forward: { key: 'ArrowRight', to: (step) => step + 1 },
  nextTask: { key: 'Shift+ArrowRight', to: (step, replay) => replay.nextTask(step) },
  last: { key: 'End', to: (_, replay) => replay.end },
} satisfies Record<string, Move>;

function MoveButton({ name, hasLabel }: { name: keyof typeof MOVES; hasLabel?: boolean }) {
  const say = useSpeaker();
  const { replay, step, goTo } = useMoment();
  const { key, to }: Move = MOVES[name];
  return (
    <button
      type="button"
      id={name}
      aria-label={say.text(name)}
      aria-keyshortcuts={key}
      title={`${say.text(name)} (${key.replace('ArrowLeft', '←').replace('ArrowRight', '→')})`}
      onClick={() => goTo(to(step, replay))}
    >
      {hasLabel && <span>{say.text(name)}</span>}
      <Icon name={name} />
    </button>
  );
}

export function Controls({ children }: { children: ComponentChildren }) {
  const say = useSpeaker();
  const { replay, step, goTo } = useMoment();
  const [isPlaying, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const togglePlay = () => {
    if (!isPlaying) goTo(step === replay.end ? BEGINNING : step + 1);
    setPlaying(!isPlaying);
  };
  useEffect(() => {
    if (!isPlaying) return;
    if (step === replay.end) return setPlaying(false);
    const timer = setTimeout(() => goTo(step + 1), STEP_MILLISECONDS / speed);
    return () => clearTimeout(timer);
  }, [isPlaying, step, speed, replay]);

  const onKey = useRef((_: KeyboardEvent) => {});
  onKey.current = (event) => {
    const target = event.target as HTMLElement;
    // A menu that has just been used keeps the focus, and needs only the up and down arrows.
    const isSideways = event.key === 'ArrowLeft' || event.key === 'ArrowRight';
    const isTaken =
      target.closest('input:not([type]), [contenteditable=true]') || (target.closest('select') && !isSideways);
    if (isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    const pressed = (event.shiftKey ? 'Shift+' : '') + event.key;
    const move: Move | undefined = Object.values(MOVES).find(({ key }) => key === pressed);
    if (move) {
      setPlaying(false);
      goTo(move.to(step, replay));
    } else if (pressed === ' ' && !target.closest('button, [type=checkbox]')) togglePlay();
    else return;
    event.preventDefault();
  };
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => onKey.current(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);

  const play = isPlaying ? 'pause' : 'play';
  const position = say.text('position', { step: Math.min(step + 1, replay.end), count: replay.end });
  return (
    <section class="controls" aria-label={say.text('controls')}>
      <div class="buttons">
        <MoveButton name="first" />
        <MoveButton name="previousTask" />
        <MoveButton name="back" />
        <MoveButton name="forward" hasLabel />
        <MoveButton name="nextTask" hasLabel />
        <MoveButton name="last" />
      </div>
      <div class="buttons">
        <button type="button" id="play" aria-label={say.text(play)} aria-keyshortcuts="Space" onClick={togglePlay}>
          <Icon name={play} />
          <span>{say.text(play)}</span>
        </button>
        <select
          aria-label={say.text('speed')}
          value={speed}
          onChange={(event) => setSpeed(Number(event.currentTarget.value))}
        >
          {SPEEDS.map((option) => (
            <option key={option} value={option}>
              {option}×
            </option>
          ))}
        </select>
      </div>
      <input
        type="range"
        id="scrubber"
        min={BEGINNING}
        max={replay.end}
        value={step}
        aria-label={say.text('controls')}
        aria-valuetext={position}
        onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
      />
      <span class="position">{position}</span>
      {children}
    </section>
  );
}
