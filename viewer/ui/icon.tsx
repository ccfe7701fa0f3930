const PATHS = {
  first: 'M4 3v10M12 3 7 8l5 5',
  previousTask: 'M8 3 3 8l5 5M13 3 8 8l5 5',
  back: 'M13 8H3m4-4L3 8l4 4',
  play: 'M5 3v10l8-5z',
  pause: 'M5.5 3v10m5-10v10',
  forward: 'M3 8h10M9 4l4 4-4 4',
  nextTask: 'm3 3 5 5-5 5M8 3l5 5-5 5',
  last: 'M12 3v10M4 3l5 5-5 5',
  theme: 'M13.5 9.5A6 6 0 1 1 6.5 2.5a5 5 0 0 0 7 7z',
  add: 'M8 3v10M3 8h10',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
