// tools/pack_library.js takes these from the pinned Node at build time.

export const certificates: string[];
