export const VERDICTS = ['AC', 'WA', 'TLE', 'MLE', 'OLE', 'RE', 'CE', 'PE', 'JE'] as const
export type Verdict = (typeof VERDICTS)[number]
