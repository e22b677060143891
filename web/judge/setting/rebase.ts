export interface Draft<Value> {
  /** What the server held when the draft was begun. */
  base: Value
  value: Value
}

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b)
}

/** Takes in what others have saved since, unless they changed a field that the draft changes in another way. */
export function rebase<Value extends object>(draft: Draft<Value>, saved: Value): Draft<Value> {
  const { base, value } = draft
  const edited = (Object.keys(value) as (keyof Value)[]).filter((field) => !isSame(value[field], base[field]))
  const clashes = edited.some((field) => !isSame(saved[field], base[field]) && !isSame(saved[field], value[field]))
  if (clashes) return draft
  return { base: saved, value: { ...saved, ...Object.fromEntries(edited.map((field) => [field, value[field]])) } }
}
