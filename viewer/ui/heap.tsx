import { FEW_ENTRIES, isFunction } from '../model/memory.ts';
import { useMoment } from './moment.ts';
import { Panel, shorten } from './panel.tsx';
import { useSpeaker } from './shell.tsx';
import { topFrames } from './stack.tsx';
import { ObjectPill, Slot } from './value.tsx';

const OBJECTS_SHOWN = 24;

export function Heap() {
  const say = useSpeaker();
  const { replay, lane, step } = useMoment();
  const { memory } = replay;
  const frames = topFrames(lane.stack.at(step));
  const scopes = new Set(
    [...frames.map(({ scope }) => scope), lane.topScope.at(step)].flatMap((id) => memory.chain(id)),
  );
  const variables = [...scopes].flatMap((scope) => memory.bindings(scope, step).map(({ value }) => value));
  const objects = memory.reachable([...variables, ...frames.map((frame) => frame.this)], step, OBJECTS_SHOWN);
  // Data comes first, since a function has little to show.
  objects.sort((first, second) => Number(isFunction(first)) - Number(isFunction(second)));
  return (
    <Panel name="heap" title={say.text('heap')} hint={say.text('heap.hint')}>
      <ul class="objects">
        {objects.map((object) => {
          const { id, label, entries = [], more } = object;
          return (
            <li key={id} class="object" data-changed={memory.objectChangesAt(id, step)}>
              <ObjectPill object={object} />
              {label && !isFunction(object) && <em>{shorten(label, 60)}</em>}
              {memory
                .entries(object, step)
                .slice(0, FEW_ENTRIES)
                .map(([key, value]) => (
                  <Slot name={key} value={value} />
                ))}
              {(more || entries.length > FEW_ENTRIES) && <span class="more">…</span>}
            </li>
          );
        })}
        {objects.length === 0 && <li class="empty">{say.text('heap.empty')}</li>}
      </ul>
    </Panel>
  );
}
