export function createEnvironment(): Record<string, string | undefined>;
