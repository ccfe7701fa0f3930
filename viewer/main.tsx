// The viewer: the page that src/trace/html_writer.cc writes. Its data follows it in the same file.

import { render } from 'preact';
import { useState } from 'preact/hooks';
import type { Exploration } from './exploration.ts';
import type { StepId, Trace } from './trace.ts';
import { firstToShow, Outcomes } from './ui/outcomes.tsx';
import { Shell, useSpeaker } from './ui/shell.tsx';
import { Stepper } from './ui/stepper.tsx';

const parsed = new Map<string, unknown>();

/** A trace is parsed when it is first shown. */
function data<Shape>(id: string): Shape | undefined {
  const text = parsed.has(id) ? undefined : document.getElementById(id)?.textContent;
  if (text) parsed.set(id, JSON.parse(text));
  return parsed.get(id) as Shape | undefined;
}

let addressTimer = 0;

/** `#12` is the twelfth step. Browsers limit how often an address may change. */
function putInAddress(step: StepId) {
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => history.replaceState(null, '', `#${step + 1}`), 400);
}

function Heading({ trace }: { trace: Trace }) {
  const say = useSpeaker();
  document.title = `${trace.sources[0]?.name ?? ''} · gyre`;
  return (
    <>
      <b class="file">{trace.sources[0]?.name}</b>
      <span class="tag">{say.text(`host.${trace.host}`)}</span>
      <span class="tag">{say.text(`clock.${trace.clock}`)}</span>
    </>
  );
}

function Untraced({ schedule }: { schedule: string | undefined }) {
  const command = <code>gyre explain --schedule {schedule} …</code>;
  return <p class="notice">{useSpeaker().rich('outcome.missing', { command })}</p>;
}

function Viewer() {
  const exploration = data<Exploration>('exploration');
  const [outcome, setOutcome] = useState(exploration ? firstToShow(exploration) : 0);
  const trace = data<Trace>(`trace-${outcome}`);
  const linked = exploration ? null : /^#(\d+)$/.exec(location.hash);
  return (
    <Shell header={trace && <Heading trace={trace} />}>
      {exploration && <Outcomes exploration={exploration} chosen={outcome} choose={setOutcome} />}
      {trace ? (
        <Stepper
          trace={trace}
          firstStep={linked ? Number(linked[1]) - 1 : undefined}
          onStep={exploration ? undefined : putInAddress}
        />
      ) : (
        <Untraced schedule={exploration?.outcomes[outcome]?.schedule} />
      )}
    </Shell>
  );
}

addEventListener('hashchange', () => location.reload());
render(<Viewer />, document.getElementById('app') as HTMLElement);
