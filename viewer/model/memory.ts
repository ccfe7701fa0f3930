// The scopes and the heap, at every step.

import type { BindingKind, HeapObject, ObjectId, Scope, ScopeId, Step, StepId, Value } from '../trace.ts';
import { entryOf, History } from './history.ts';

export interface ScopeRecord extends Omit<Scope, 'bindings'> {
  bindings: Map<string, { kind: BindingKind; values: History<Value> }>;
}

export interface Binding {
  name: string;
  kind: BindingKind;
  value: Value;
  changed: boolean;
}

export const FEW_ENTRIES = 12;

export const isFunction = (object: HeapObject | undefined) => object?.class.endsWith('Function') ?? false;
const refOf = (value: Value) => (value && typeof value === 'object' && 'ref' in value ? value.ref : undefined);

export class Memory {
  readonly #scopes = new Map<ScopeId, ScopeRecord>();
  readonly #objects = new Map<ObjectId, History<HeapObject>>();

  record({ scopes, set, heap }: Step, step: StepId) {
    for (const scope of scopes ?? []) {
      const { bindings } = entryOf(this.#scopes, scope.id, () => ({ ...scope, bindings: new Map() }));
      for (const [name, kind, value] of scope.bindings) {
        entryOf(bindings, name, () => ({ kind, values: new History<Value>() })).values.set(step, value);
      }
    }
    for (const [scope, name, value] of set ?? []) this.#scopes.get(scope)?.bindings.get(name)?.values.set(step, value);
    for (const object of heap ?? []) entryOf(this.#objects, object.id, () => new History()).set(step, object);
  }

  /** From the innermost scope outwards. */
  chain(innermost: ScopeId | undefined): ScopeRecord[] {
    const chain: ScopeRecord[] = [];
    for (let scope = this.#scope(innermost); scope; scope = this.#scope(scope.parent)) chain.push(scope);
    return chain;
  }

  #scope(id: ScopeId | undefined) {
    return id === undefined ? undefined : this.#scopes.get(id);
  }

  bindings(scope: ScopeRecord, step: StepId): Binding[] {
    return [...scope.bindings].flatMap(([name, { kind, values }]) => {
      const value = values.at(step);
      return value === undefined ? [] : { name, kind, value, changed: values.changesAt(step) };
    });
  }

  object(id: ObjectId, step: StepId): HeapObject | undefined {
    return this.#objects.get(id)?.at(step);
  }

  objectChangesAt(id: ObjectId, step: StepId): boolean {
    return this.#objects.get(id)?.changesAt(step) ?? false;
  }

  /** Of a large object, such as a library's exports, the methods are left out. */
  entries({ entries = [], more }: HeapObject, step: StepId) {
    if (!more && entries.length <= FEW_ENTRIES) return entries;
    return entries.filter(([, value]) => !isFunction(this.object(refOf(value) ?? -1, step)));
  }

  /** The objects that `roots` lead to, the nearest first. */
  reachable(roots: Value[], step: StepId, limit: number): HeapObject[] {
    const found = new Map<ObjectId, HeapObject>();
    const visit = (value: Value) => {
      const id = refOf(value);
      const object = id === undefined || found.size >= limit ? undefined : this.object(id, step);
      if (object) found.set(object.id, object);
    };
    roots.forEach(visit);
    for (const object of found.values()) for (const [, value] of this.entries(object, step)) visit(value);
    return [...found.values()];
  }
}
