import { HOSTS, type Host } from '../protocol.ts';
import { Icon } from '../ui/icon.tsx';
import { useSpeaker } from '../ui/shell.tsx';
import { BLANKS, type Draft, examples } from './drafts.ts';

interface Props {
  draft: Draft;
  isBusy: boolean;
  run: () => void;
  explore: () => void;
}

export function Toolbar({ draft: { start, program, open, change }, isBusy, run, explore }: Props) {
  const say = useSpeaker();
  const isPage = /\.html?$/i.test(program.files[0].name);
  const submit = (event: Event) => {
    event.preventDefault();
    run();
  };
  return (
    <form class="toolbar" onSubmit={submit}>
      <select
        id="example"
        aria-label={say.text('example')}
        value={start}
        onChange={(event) => open(event.currentTarget.value)}
      >
        {[...Map.groupBy(examples, ({ group }) => group[say.language])].map(([group, members]) => (
          <optgroup key={group} label={group}>
            {members.map(({ path, title }) => (
              <option key={path} value={path}>
                {title[say.language]}
              </option>
            ))}
          </optgroup>
        ))}
        <optgroup label={say.text('example.blank')}>
          {(Object.keys(BLANKS) as (keyof typeof BLANKS)[]).map((name) => (
            <option key={name} value={name}>
              {say.text(`example.${name}`)}
            </option>
          ))}
        </optgroup>
      </select>
      <select
        id="host"
        aria-label={say.text('host')}
        value={program.host}
        onChange={(event) => change({ host: event.currentTarget.value as Host })}
      >
        {HOSTS.map((host) => (
          <option key={host} value={host} disabled={isPage && host !== 'browser'}>
            {say.text(`host.${host}`)}
          </option>
        ))}
      </select>
      <select
        id="clock"
        aria-label={say.text('clock')}
        value={program.live ? 'live' : 'virtual'}
        onChange={(event) => change({ live: event.currentTarget.value === 'live' })}
      >
        <option value="virtual">{say.text('clock.virtual')}</option>
        <option value="live">{say.text('clock.live')}</option>
      </select>
      <input
        id="options"
        aria-label={say.text('options')}
        placeholder={`${say.text('options')}: ${program.host === 'browser' ? '--click button' : '--legacy-await'}`}
        spellcheck={false}
        value={program.options}
        onInput={(event) => change({ options: event.currentTarget.value })}
      />
      <button type="submit" id="run" class="primary" aria-busy={isBusy} aria-keyshortcuts="Control+Enter">
        <Icon name="play" />
        {say.text(isBusy ? 'running' : 'run')}
      </button>
      <button type="button" id="explore" onClick={explore}>
        {say.text('explore')}
      </button>
    </form>
  );
}
