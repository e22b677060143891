export { type Inference, inferTimeLimit, timedSolutions, withTimeLimit } from './time-limit.ts'
export type { Control, SolutionProgress } from './trial.ts'
export { type SolutionReport, verifySolutions } from './verify.ts'
