// tools/node_facts.js reads these from the pinned Node at build time.

type Numbers = Record<string, number>;

export const asyncWrap: { constants: Numbers; providers: Numbers };
export const bufferLimits: Numbers;
export const cryptoBindingConstants: Numbers;
export const cryptoConstants: Record<string, number | string>;
export const exitCodes: Numbers;
export const fsConstants: Numbers;
export const hashNames: string[];
export const optionValues: Record<string, unknown>;
export const osConstants: Record<string, Numbers>;
export const otherConstants: Record<string, Numbers>;
export const performanceConstants: Numbers;
export const privateSymbolNames: string[];
export const processConfig: string;
export const processFields: Record<string, unknown>;
export const symbolNames: string[];
export const utilConstants: Numbers;
export const uvErrors: [errno: number, [name: string, message: string]][];
export const v8BindingConstants: Numbers;
