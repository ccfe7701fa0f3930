// The part of `gyre explore --json` that the viewer shows.

export interface Exploration {
  runs: number;
  exhausted: boolean;
  outcomes: Outcome[];
}

export interface Outcome {
  stdout: string[];
  stderr?: string[];
  exit: number;
  count: number;
  schedule: string;
  needs?: string[];
  stopped?: string;
}
