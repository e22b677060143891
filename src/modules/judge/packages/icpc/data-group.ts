import type { TestYaml } from './schemas.ts'

/** A folder under data/, or data/ itself, that has tests in it or below it. */
export interface DataGroup {
  /** Such as `secret/small`. Empty for data/. */
  name: string
  /** Of its settings file, or else of the folder. */
  path: string
  /** Undefined if it has no settings file. */
  yaml: TestYaml | undefined
  /** Its tests' names and its subgroups, in judging order. */
  members: (string | DataGroup)[]
}

/** What the root of the scores is called. No group under data/ can have this name. */
export const TOTAL = 'total'

export function groupsUnder(group: DataGroup): DataGroup[] {
  return [group, ...group.members.flatMap((member) => (typeof member === 'string' ? [] : groupsUnder(member)))]
}

export function testsUnder({ members }: DataGroup): string[] {
  return members.flatMap((member) => (typeof member === 'string' ? member : testsUnder(member)))
}
