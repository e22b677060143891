/** First halves of advisory lock keys. The second half is the schema, so that installations can share a database. */
export const LOCKS = { instance: 0x746b_0001, schema: 0x746b_0002 }
