export const VERDICTS = ['AC', 'WA', 'TLE', 'MLE', 'OLE', 'RE', 'CE', 'PE', 'JE'] as const
export type Verdict = (typeof VERDICTS)[number]

/** What a package says of its own solution: a verdict, some of the points, any failure, or no one thing. */
export const EXPECTATIONS = [...VERDICTS, 'partial', 'rejected', 'any'] as const
export type Expectation = (typeof EXPECTATIONS)[number]
