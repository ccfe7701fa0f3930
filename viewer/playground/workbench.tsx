import { useLayoutEffect, useState } from 'preact/hooks';
import { type Bilingual, FILE_NAME, type Program } from '../protocol.ts';
import type { Site } from '../trace.ts';
import { Icon } from '../ui/icon.tsx';
import { useMoment } from '../ui/moment.ts';
import { Panel } from '../ui/panel.tsx';
import { useSpeaker } from '../ui/shell.tsx';
import { Source } from '../ui/source.tsx';
import { Editor } from './editor.tsx';

interface Props {
  files: Program['files'];
  about: Bilingual | undefined;
  /** The steps are of an earlier version. */
  isStale: boolean;
  site: Site | undefined;
  change: (files: Program['files']) => void;
  /** Given if there are edits to discard. */
  reset?: () => void;
}

/** The program's files. The one that a step is in comes to the front. */
export function Workbench({ files, about, isStale, site, change, reset }: Props) {
  const say = useSpeaker();
  const { sources } = useMoment().replay.trace;
  const [chosen, choose] = useState(0);
  const stepped = site && !isStale ? files.findIndex(({ name }) => name === sources[site[0]].name) : undefined;
  useLayoutEffect(() => {
    if (stepped !== undefined && stepped >= 0) choose(stepped);
  }, [site]);

  const add = () => {
    let name = prompt(say.text('fileName'))?.trim();
    while (name && (!FILE_NAME.test(name) || files.some((file) => file.name === name))) {
      name = prompt(say.text('fileName.again'), name)?.trim();
    }
    if (!name) return;
    change([...files, { name, text: '' }]);
    choose(files.length);
  };
  const tabs = (
    <div class="files">
      {files.map(({ name }, index) => (
        <button key={name} type="button" class="quiet" aria-pressed={index === chosen} onClick={() => choose(index)}>
          {name}
        </button>
      ))}
      <button type="button" class="quiet" aria-label={say.text('addFile')} title={say.text('addFile')} onClick={add}>
        <Icon name="add" />
      </button>
      {reset && (
        <button type="button" id="reset" class="quiet" onClick={reset}>
          {say.text('reset')}
        </button>
      )}
    </div>
  );
  // Code that is in no file, such as that of an eval, can be read but not edited.
  if (stepped === -1) return <Source site={site} />;
  return (
    <Panel name="source" title={say.text('source')} hint={tabs}>
      {about && <p class="about">{about[say.language]}</p>}
      <Editor
        key={files[chosen].name}
        file={files[chosen]}
        site={stepped === chosen ? site : undefined}
        onEdit={(text) => change(files.with(chosen, { ...files[chosen], text }))}
      />
      {isStale && <p class="stale">{say.text('edited')}</p>}
    </Panel>
  );
}
