/** Runs V8's tasks, and returns those that must first wait, with their delays in milliseconds. */
export function runPostedTasks(): [task: object, delay: number][];
export function runTask(task: object): void;
