/**
 * All that grading needs to know about a problem. `File` is how a file is named: a local path while
 * grading, a key in the file store when the task is stored as a version of a problem.
 *
 * It is stored as JSON, so it holds no infinity, and a part that a problem does not use is left out.
 */
export interface Task<File = string> {
  limits: Limits
  /** Every test, once. Samples come first. Without `scoring`, this is the judging order. */
  groups: TestGroup<File>[]
  /** What a checker of the kind `program` runs. */
  checkerProgram?: JuryProgram<File>
  /** Makes the problem interactive: the submission talks to this program and never sees the test's input. */
  interactor?: JuryProgram<File>
  /** Not for an interactive problem. */
  namedFiles?: NamedFiles
  /** Makes the problem scored, and sets the judging order. It names every test at least once. */
  scoring?: ScoreGroup
  /** For a problem without `scoring`. Left out, it is `stop`. */
  onFailure?: OnFailure
}

export type OnFailure = 'stop' | 'continue'

export interface Limits {
  timeLimitMs: number
  memoryLimitKb: number
  outputLimitKb: number
}

/** Plain file names in the submission's working folder. Null keeps the standard stream. */
export interface NamedFiles {
  input: string | null
  output: string | null
}

/** Tests that are shown and checked alike. It says nothing about scores. */
export interface TestGroup<File = string> {
  /** Such as `sample`, `secret` or `secret/small`. */
  name: string
  /** Anyone who can see the problem may see a sample's input and answer. */
  isSample: boolean
  checker: Checker
  tests: TestCase<File>[]
}

export interface TestCase<File = string> {
  /** Unique in the task, such as `secret/01`. */
  name: string
  input: File
  /** An empty file where the format has none. */
  answer: File
  /** In place of the task's. */
  limits?: Partial<Limits>
  /** In place of the group's. */
  checker?: Checker
}

/**
 * With a testlib interactor, any kind but `interactor` checks the file that the interactor wrote, once it has accepted,
 * as Polygon does. An ICPC interactor writes no such file, so it always decides alone.
 */
export type Checker = TokenChecker | ExactChecker | ProgramChecker | InteractorChecker

/** The ICPC default output validator. */
export interface TokenChecker {
  kind: 'tokens'
  caseSensitive: boolean
  spaceSensitive: boolean
  absoluteTolerance: number | null
  relativeTolerance: number | null
  /** PE instead of WA when only white space is wrong, which takes `spaceSensitive`. */
  presentationError?: boolean
}

export interface ExactChecker {
  kind: 'exact'
  /** Ignores white space at the end of each line and blank lines at the end, as Hydro and HUSTOJ do. Else every byte counts. */
  ignoreTrailingSpace: boolean
  /** PE instead of WA when the tokens are right. */
  presentationError: boolean
}

/** The task's `checkerProgram` decides. */
export interface ProgramChecker {
  kind: 'program'
  /** They follow the protocol's own arguments. */
  args: string[]
}

/** The task's `interactor` decides alone. */
export interface InteractorChecker {
  kind: 'interactor'
  args: string[]
}

/** A checker or an interactor, as source. */
export interface JuryProgram<File = string> {
  /**
   * - `icpc`: `input answer feedback/ args < output`. 42 accepts and 43 rejects. It may write score.txt or score_multiplier.txt.
   * - `testlib`: `input output answer args`. 0 accepts, 1 is WA, 2 is PE and 7 gives points.
   *
   * The others are for checkers only:
   *
   * - `hustoj`: `input answer output`, and `qduoj`: `input output`. 0 accepts, and any other exit code rejects.
   * - `lemon`: `input output answer worth score message`, where `worth` is the checker's one argument. It writes the last two files.
   * - `syzoj`: it opens `input`, `user_out` and `answer`, and prints a score out of 100.
   * - `heng`: it reads the output on its standard input, opens `input` and `answer`, and prints AC, PE or anything else.
   */
  protocol: 'icpc' | 'testlib' | 'hustoj' | 'qduoj' | 'lemon' | 'syzoj' | 'heng'
  /** The id of one of the judge's languages, such as `cpp`. */
  language: string
  /** Headers and modules too, testlib.h among them. A name is a relative path with `/`. */
  files: { name: string; file: File }[]
  /** The name of the file to start from. In C and C++, every other source file is compiled with it. */
  main: string
  /** What testlib's points are: the test's score (Polygon; the default), or a share of it out of 1 (Hydro) or 100. */
  points?: 'absolute' | 'fraction' | 'percent'
  /**
   * Left out, an ICPC validator may write score.txt when it accepts. The legacy format says whether it must or must not.
   * Hydro reads the file only when the validator rejects, as partial points.
   */
  scoreFile?: 'required' | 'forbidden' | 'on_reject'
  /** In place of the judge's own allowance for one run. */
  limits?: Partial<Limits>
}

/**
 * A node in the tree of scores. The root's score is the submission's.
 *
 * - ICPC pass-fail groups and Hydro's `min` subtasks: `min`, with each test worth the whole group.
 * - Polygon's complete-group: `sum` with `zeroOnFailure`. Its each-test: `sum`.
 */
export interface ScoreGroup {
  /** Unique among the score groups. Solvers see it. */
  name: string
  /** In judging order. A test that several groups name runs once. */
  members: (ScoreGroup | ScoredTest)[]
  /** Of the members' scores. A member that `stop` leaves out counts as 0. */
  aggregate: 'sum' | 'avg' | 'min' | 'max'
  /** Whether the members after one that is not accepted are judged. */
  onFailure: OnFailure
  /** The best score there is, or null if there is no bound. A score above it is JE. */
  maxScore: number | null
  /** A score below it is JE. Left out, there is no bound. */
  minScore?: number
  /** Left out, it is `first_error`. */
  verdict?: 'first_error' | 'worst_error' | 'always_accept'
  acceptIfAnyAccepted?: boolean
  /** The group scores 0 unless its verdict is AC. */
  zeroOnFailure?: boolean
  /** Groups that end earlier in the order. Unless every test of each was accepted, this one is not run and scores 0. */
  requires?: string[]
  /** It is judged and shown, but its parent takes neither its verdict nor its score: ICPC's `ignore_sample`. */
  isIgnored?: boolean
}

export interface ScoredTest {
  /** The name of a test. */
  test: string
  /** For an accepted run, unless the checker gives a score. A share is a share of this. Null if the checker must give one. */
  acceptScore: number | null
  /** For any other run. Left out, it is 0. */
  rejectScore?: number
  /** A checker that gives more is at fault. Left out, there is no bound. */
  maxScore?: number
}
