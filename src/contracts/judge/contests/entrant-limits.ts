/* Apart from the schemas, so that pages can read them without loading Zod. */

export const MAX_ENTRANT_NAME = 200
export const MAX_PLACE_NAME = 50
export const MAX_INVITED_AT_ONCE = 100
/** The files are read in one go, which must stay short. */
export const ENTRANT_IMPORT_LIMITS = { files: 3, bytes: 4 * 1024 * 1024, items: 1000 }
