// The playground: the page that `gyre serve` serves.

import { render } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Exploration } from '../exploration.ts';
import type { Host, Program } from '../protocol.ts';
import type { Trace } from '../trace.ts';
import { firstToShow, Outcomes } from '../ui/outcomes.tsx';
import { Shell, useSpeaker } from '../ui/shell.tsx';
import { Stepper } from '../ui/stepper.tsx';
import { explain, explore, Unreachable } from './client.ts';
import { useDrafts } from './drafts.ts';
import { Toolbar } from './toolbar.tsx';
import { Workbench } from './workbench.tsx';

/** What the server made of a program. */
interface Result {
  program: Program;
  trace: Trace;
  exploration?: Exploration;
  outcome?: number;
}

function emptyTrace(host: Host): Trace {
  const nothing = { stdout: [], stderr: [], sources: [], sites: [], agents: [], jobs: [], reasons: [], findings: [] };
  return { version: 1, host, clock: 'virtual', exit: 0, steps: [], ...nothing };
}

function Failure({ error }: { error: Error }) {
  const say = useSpeaker();
  return (
    <p class="notice failure" role="alert">
      {error instanceof Unreachable ? say.text('unreachable') : error.message}
    </p>
  );
}

function Playground() {
  const draft = useDrafts();
  const { program } = draft;
  const [result, setResult] = useState<Result>();
  const [error, setError] = useState<Error>();
  const [request, setRequest] = useState<AbortController>();
  const noSteps = useMemo(() => emptyTrace(program.host), [program.host]);

  /** A request takes the place of the one before it. */
  async function ask(work: (signal: AbortSignal) => Promise<Result | undefined>) {
    request?.abort();
    const controller = new AbortController();
    setRequest(controller);
    setError(undefined);
    const answer = await work(controller.signal).catch((failure: Error) => failure);
    if (controller.signal.aborted) return;
    setRequest(undefined);
    if (answer instanceof Error) setError(answer);
    else setResult(answer);
  }
  const run = (program: Program) => ask(async (signal) => ({ program, trace: await explain(program, signal) }));
  async function replayOutcome(program: Program, exploration: Exploration, outcome: number, signal: AbortSignal) {
    const trace = await explain({ ...program, schedule: exploration.outcomes[outcome]?.schedule }, signal);
    return { program, trace, exploration, outcome };
  }
  const search = () =>
    ask(async (signal) => {
      const exploration = await explore(program, signal);
      return replayOutcome(program, exploration, firstToShow(exploration), signal);
    });
  const runAndStep = () => {
    // So that the arrow keys step.
    document.getElementById('forward')?.focus({ preventScroll: true });
    run(program);
  };

  // An example runs as it opens. The reader's own code runs only when they say so.
  useLayoutEffect(() => {
    setResult(undefined);
    if (draft.example && !draft.isEdited) run(program);
    else ask(async () => undefined);
  }, [draft.opening]);

  const latestRun = useRef(runAndStep);
  latestRun.current = runAndStep;
  useEffect(() => {
    addEventListener(
      'keydown',
      ({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && latestRun.current(),
    );
  }, []);

  const { exploration, outcome = 0, trace = noSteps } = result ?? {};
  return (
    <Shell header={<Toolbar draft={draft} isBusy={Boolean(request)} run={runAndStep} explore={search} />}>
      {error && <Failure error={error} />}
      {result && exploration && (
        <Outcomes
          exploration={exploration}
          chosen={outcome}
          choose={(other) => ask((signal) => replayOutcome(result.program, exploration, other, signal))}
        />
      )}
      <Stepper
        trace={trace}
        renderSource={(site) => (
          <Workbench
            key={draft.opening}
            files={program.files}
            about={draft.example?.about}
            isStale={result ? result.program !== program : !request}
            site={site}
            change={(files) => draft.change({ files })}
            reset={draft.isEdited ? draft.reset : undefined}
          />
        )}
      />
    </Shell>
  );
}

render(<Playground />, document.getElementById('app') as HTMLElement);
