/** Null for nothing and for an empty list, so that most rows need no parsing. */
export function toJsonColumn(value: object | null | undefined): string | null {
  return !value || (Array.isArray(value) && value.length === 0) ? null : JSON.stringify(value)
}
