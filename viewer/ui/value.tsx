import { isFunction } from '../model/memory.ts';
import type { HeapObject, Value } from '../trace.ts';
import { useMoment } from './moment.ts';
import { shorten } from './panel.tsx';
import { useSpeaker } from './shell.tsx';

/** The same pill stands in a variable and heads the object in the heap. Its number ties the two together. */
export function ObjectPill({ object, variable }: { object: HeapObject; variable?: string }) {
  const { id, label = '' } = object;
  return (
    <span class="pill">
      {isFunction(object) ? `ƒ ${label === variable ? '' : shorten(label, 24)}`.trim() : shorten(object.class, 24)}
      <sub>#{id}</sub>
    </span>
  );
}

/** A function does not repeat the name of the `variable` that holds it. */
export function ValueView({ value, variable }: { value: Value; variable?: string }) {
  const say = useSpeaker();
  const { replay, step } = useMoment();
  if (typeof value === 'string') return <span class="token-string">{JSON.stringify(shorten(value, 60))}</span>;
  if (typeof value === 'number') return <span class="token-number">{value}</span>;
  if (value === null || typeof value === 'boolean') return <span class="token-keyword">{String(value)}</span>;
  if ('raw' in value) return <span class="token-keyword">{shorten(value.raw, 60)}</span>;
  const object = 'ref' in value && replay.memory.object(value.ref, step);
  if (object) return <ObjectPill object={object} variable={variable} />;
  return <span class="absent">{say.text(`value.${'none' in value ? value.none : 'unknown'}`)}</span>;
}

interface SlotProps {
  name: string;
  value: Value;
  /** `let`, `const` and so on. */
  keyword?: string;
  changed?: boolean;
}

/** A variable or a property. */
export function Slot({ name, value, keyword, changed }: SlotProps) {
  return (
    <span class="slot" data-changed={changed}>
      {keyword && <small>{keyword}</small>}
      <span class="slot-name">{shorten(name, 40)}</span>
      <ValueView value={value} variable={name} />
    </span>
  );
}
