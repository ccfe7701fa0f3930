import type { ComponentChild } from 'preact';
import type { Note } from '../trace.ts';
import { en, type Phrase } from './en.ts';
import { notesZh } from './notes_zh.ts';
import { zh } from './zh.ts';

export type Language = 'en' | 'zh';

const NUMBER = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });
const SMALL_NUMBER = new Intl.NumberFormat('en', { maximumFractionDigits: 2 });

function fill<Part>(template: string, parts: Record<string, Part>): (Part | string)[] {
  return template.split(/\{(\w+)\}/).map((piece, index) => {
    const part = index % 2 ? parts[piece] : piece;
    return typeof part === 'number' ? (Math.abs(part) < 1 ? SMALL_NUMBER : NUMBER).format(part) : part;
  });
}

/** Puts the viewer's phrases and a trace's notes into one language. */
export class Speaker {
  readonly language: Language;
  readonly #phrases: Record<string, string>;

  constructor(language: Language) {
    this.language = language;
    this.#phrases = { en, zh }[language];
  }

  text(phrase: Phrase, parts: Record<string, string | number> = {}): string {
    return this.rich(phrase, parts).join('');
  }

  /** A later version's trace can hold a kind or a queue that has no phrase here. Its own name stands in. */
  rich(phrase: Phrase, parts: Record<string, ComponentChild>): ComponentChild[] {
    return fill(this.#phrases[phrase] ?? phrase.slice(phrase.indexOf('.') + 1), parts);
  }

  duration(milliseconds: number): string {
    return this.text('milliseconds', { count: milliseconds });
  }

  note({ code, params = {}, text }: Note): string {
    if (this.language === 'zh' && Object.hasOwn(notesZh, code)) return `${fill(notesZh[code], params).join('')}。`;
    // A piece of code keeps its case, and so does the name of a phase.
    const opensWithName = /^\w+ phase:/.test(text) || Object.values(params).some((part) => text.startsWith(`${part}`));
    const sentence = opensWithName ? text : text.charAt(0).toUpperCase() + text.slice(1);
    return /[.?!]$/.test(sentence) ? sentence : `${sentence}.`;
  }
}
