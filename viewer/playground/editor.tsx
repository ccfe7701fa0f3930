// The source panel of the playground: CodeMirror, with the present step marked in it.

import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { html } from '@codemirror/lang-html';
import { javascript } from '@codemirror/lang-javascript';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { Compartment, EditorState, type Text } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Program } from '../protocol.ts';
import type { Site } from '../trace.ts';
import { useSpeaker } from '../ui/shell.tsx';
import { markedColumns, reveal } from '../ui/source.tsx';

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, class: 'token-comment' },
  { tag: [tags.string, tags.regexp], class: 'token-string' },
  { tag: [tags.keyword, tags.bool, tags.null], class: 'token-keyword' },
  { tag: tags.number, class: 'token-number' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: 'token-call' },
  { tag: [tags.tagName, tags.angleBracket], class: 'token-tag' },
]);
const marks = new Compartment();
const label = new Compartment();

function decorate(text: Text, site: Site) {
  const line = text.line(site[1]);
  const [from, to] = markedColumns(site).map((column) => Math.min(line.from + column, line.to));
  const wholeLine = Decoration.line({ attributes: { 'aria-current': 'true' } }).range(line.from);
  const statement = from < to ? [Decoration.mark({ tagName: 'mark' }).range(from, to)] : [];
  return EditorView.decorations.of(Decoration.set([wholeLine, ...statement], true));
}

interface Props {
  file: Program['files'][number];
  site: Site | undefined;
  onEdit: (text: string) => void;
}

/** Give it a new key to show another file. */
export function Editor({ file, site, onEdit }: Props) {
  const say = useSpeaker();
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latestOnEdit = useRef(onEdit);
  latestOnEdit.current = onEdit;

  useLayoutEffect(() => {
    const leave = () => {
      document.getElementById('forward')?.focus();
      return true;
    };
    const extensions = [
      lineNumbers(),
      history(),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(COLOURS),
      /\.html?$/i.test(file.name) ? html() : javascript(),
      // The page runs the program on Mod-Enter, which would otherwise insert a line.
      keymap.of([
        { key: 'Escape', run: leave },
        { key: 'Mod-Enter', run: () => true },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      marks.of([]),
      label.of([]),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && latestOnEdit.current(state.doc.toString())),
    ];
    const state = EditorState.create({ doc: file.text, extensions });
    view.current = new EditorView({ state, parent: parent.current as HTMLElement });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    const attributes = EditorView.contentAttributes.of({ 'aria-label': say.text('editor') });
    view.current?.dispatch({ effects: label.reconfigure(attributes) });
  }, [say]);

  useLayoutEffect(() => {
    const editor = view.current as EditorView;
    const { doc } = editor.state;
    if (!site || site[1] > doc.lines) return editor.dispatch({ effects: marks.reconfigure([]) });
    editor.dispatch({ effects: marks.reconfigure(decorate(doc, site)) });
    // CodeMirror's own scrolling would move the whole page on a narrow screen.
    const { top } = editor.lineBlockAt(doc.line(site[1]).from);
    reveal(editor.scrollDOM, top);
  }, [site]);

  return <div class="editor" ref={parent} />;
}
