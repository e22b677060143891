export { SandboxError } from '../sandbox/index.ts'
export type { GradeRequest, Grader, GraderOptions, Grading, Progress, TestResult } from './grader-types.ts'
export { openGrader } from './open-grader.ts'
export type * from './task.ts'
