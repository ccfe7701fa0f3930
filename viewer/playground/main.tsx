// The playground: the page that `gyre serve` serves.

import { render } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Exploration } from '../exploration.ts';
import type { Program } from '../protocol.ts';
import type { Trace } from '../trace.ts';
import { firstToShow, Outcomes } from '../ui/outcomes.tsx';
import { Shell, useSpeaker } from '../ui/shell.tsx';
import { Stepper } from '../ui/stepper.tsx';
import { explain, explore, Unreachable } from './client.ts';
import { BLANKS, examples, Toolbar } from './toolbar.tsx';
import { Workbench } from './workbench.tsx';

const DRAFT_KEY = 'gyre.draft';

/** What is being edited. It outlasts a reload. */
interface Draft {
  start: string;
  program: Program;
}

/** What the server made of a program. */
interface Result {
  program: Program;
  trace: Trace;
  exploration?: Exploration;
  outcome?: number;
}

const exampleAt = (start: string) => examples.find(({ path }) => path === start);
const draftOf = (start: string): Draft => ({
  start,
  program: exampleAt(start)?.program ?? BLANKS[start as keyof typeof BLANKS],
});

function notRun(program: Program): Result {
  const nothing = { stdout: [], stderr: [], sources: [], sites: [], agents: [], jobs: [], reasons: [], findings: [] };
  return { program, trace: { version: 1, host: program.host, clock: 'virtual', exit: 0, steps: [], ...nothing } };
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
  const [draft, setDraft] = useState<Draft>(
    () => JSON.parse(sessionStorage.getItem(DRAFT_KEY) ?? 'null') ?? draftOf(examples[0].path),
  );
  const { start, program } = draft;
  const [result, setResult] = useState(() => notRun(program));
  const [error, setError] = useState<Error>();
  const [request, setRequest] = useState<AbortController>();
  useEffect(() => sessionStorage.setItem(DRAFT_KEY, JSON.stringify(draft)), [draft]);

  /** A request takes the place of the one before it. */
  async function ask(work: (signal: AbortSignal) => Promise<Result>) {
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

  function open(next: string) {
    const opened = draftOf(next);
    setDraft(opened);
    setResult(notRun(opened.program));
    run(opened.program);
  }
  const change = (part: Partial<Program>) => setDraft({ start, program: { ...program, ...part } });

  // The reader's own code runs only when they say so.
  useEffect(() => {
    if (JSON.stringify(program) === JSON.stringify(exampleAt(start)?.program)) run(program);
    else change({});
  }, []);
  const latestRun = useRef(runAndStep);
  latestRun.current = runAndStep;
  useEffect(() => {
    addEventListener(
      'keydown',
      ({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && latestRun.current(),
    );
  }, []);

  const { exploration, outcome = 0 } = result;
  const toolbar = (
    <Toolbar {...draft} isBusy={Boolean(request)} open={open} change={change} run={runAndStep} explore={search} />
  );
  return (
    <Shell header={toolbar}>
      {error && <Failure error={error} />}
      {exploration && (
        <Outcomes
          exploration={exploration}
          chosen={outcome}
          choose={(other) => ask((signal) => replayOutcome(result.program, exploration, other, signal))}
        />
      )}
      <Stepper
        trace={result.trace}
        renderSource={(site) => (
          <Workbench
            key={start}
            files={program.files}
            about={exampleAt(start)?.about}
            isStale={result.program !== program}
            site={site}
            change={(files) => change({ files })}
          />
        )}
      />
    </Shell>
  );
}

render(<Playground />, document.getElementById('app') as HTMLElement);
