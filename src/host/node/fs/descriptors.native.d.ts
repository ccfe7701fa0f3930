/** What is on the list when the thread ends is closed. */
export function createList(): object;
export function note(list: object, descriptor: number, isOpen: boolean): void;
