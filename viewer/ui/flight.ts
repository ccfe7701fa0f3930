// Flies a job's card from where it was to where a step has put it.

import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Replay } from '../model/replay.ts';
import type { StepId } from '../trace.ts';

const DURATION = 480;

/** `scrollIntoView` would also move the page. */
function scrollWithinPanel(card: HTMLElement) {
  const list = card.closest('.rows');
  if (!list) return;
  const [inner, outer] = [card.getBoundingClientRect(), list.getBoundingClientRect()];
  list.scrollBy(0, Math.max(0, inner.bottom - outer.bottom) + Math.min(0, inner.top - outer.top));
}

export function useFlight(root: RefObject<HTMLElement | null>, replay: Replay, step: StepId) {
  const previous = useRef(step);
  const find = (selector: string) => root.current?.querySelector<HTMLElement>(selector);

  // This runs before the page changes, so the card is still in its old place. A new one comes out of the stack.
  const departure = useMemo(() => {
    const moved = replay.trace.steps[Math.max(step, previous.current)];
    const isNeighbour = Math.abs(step - previous.current) === 1;
    previous.current = step;
    if (!isNeighbour || (moved?.op !== 'queue' && moved?.op !== 'start')) return undefined;
    const card = `[data-job="${moved.job}"]`;
    return { card, from: (find(card) ?? find('.frame'))?.getBoundingClientRect() };
  }, [replay, step]);

  useLayoutEffect(() => {
    const card = departure && find(departure.card);
    if (card) scrollWithinPanel(card);
    if (!card || !departure.from || matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    // The card's own panel would clip it on the way, so a copy flies above them all.
    const ghost = card.cloneNode(true) as HTMLElement;
    ghost.removeAttribute('data-job');
    ghost.classList.add('ghost');
    ghost.inert = true;
    document.body.append(ghost);
    const path = [departure.from, card.getBoundingClientRect()].map(({ x, y }) => ({ translate: `${x}px ${y}px` }));
    const flight = ghost.animate(path, { duration: DURATION, easing: 'cubic-bezier(.5, 0, .2, 1)' });
    const absence = card.animate({ opacity: [0.2, 0.2] }, DURATION);
    const land = () => {
      ghost.remove();
      absence.cancel();
    };
    flight.onfinish = land;
    return land;
  }, [departure]);
}
