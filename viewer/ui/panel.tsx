import type { ComponentChildren } from 'preact';
import { Icon } from './icon.tsx';
import { useSpeaker } from './shell.tsx';

interface Props {
  name: string;
  title: string;
  hint?: ComponentChildren;
  /** Four panels form the circuit that a callback travels. Each has an arrow to the next, lit while one crosses. */
  arrow?: { isLit: boolean };
  children: ComponentChildren;
}

export function Panel({ name, title, hint, arrow, children }: Props) {
  return (
    <section class={`panel ${name}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {typeof hint === 'string' ? <span class="hint">{hint}</span> : hint}
      </header>
      {children}
      {arrow && (
        <span class="arrow" data-lit={arrow.isLit}>
          <Icon name="forward" />
        </span>
      )}
    </section>
  );
}

/** Stands for what a list leaves out. */
export function More({ count }: { count: number }) {
  const say = useSpeaker();
  return count > 0 ? <span class="more">{say.text('more', { count })}</span> : null;
}

/** Long text would make a step slow to draw. */
export const shorten = (text: string, length: number) => (text.length > length ? `${text.slice(0, length)}…` : text);
