/** A fault of the problem, which another try would not mend. It is JE, and its message is for the problem's managers. */
export class ProblemFault extends Error {
  override name = 'ProblemFault'
}
