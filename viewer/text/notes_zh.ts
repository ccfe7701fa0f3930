// The Chinese for each note in src/trace/notes.cc, by its code.

export const notesZh: Record<string, string> = {};
