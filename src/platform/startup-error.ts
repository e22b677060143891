/** A cause that the operator can mend. Commands print its message as one line, with no stack. */
export class StartupError extends Error {}
