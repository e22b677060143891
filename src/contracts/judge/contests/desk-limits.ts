/* Apart from the schemas, so that pages can read them without loading Zod. */

export const MAX_CLARIFICATION_LENGTH = 4000
export const MAX_OPEN_QUESTIONS = 10
