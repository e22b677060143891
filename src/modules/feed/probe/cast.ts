import type { Directory, User } from '../../accounts/index.ts'

/** An id begins with its time, and this one is 3,000 years away. So these ids are the probe's alone. */
export const PROBE_IDS = { from: 'zzzzprobe', below: 'zzzzprobf' }

export interface Cast {
  author: User
  reader: User
  /** Knows these two and nobody else, as the real one knows everybody else. Neither side is shown the other's posts. */
  directory: Directory
}

/** People with no account. They are new each time, so that no cache remembers what was deleted under it. */
export function newCast(newId: () => string): Cast {
  function newPerson(username: string): User {
    const id = PROBE_IDS.from + newId().slice(PROBE_IDS.from.length)
    return {
      id,
      username,
      displayName: username,
      role: 'user',
      isSuspended: false,
      confinement: null,
      isTemporary: false,
    }
  }
  const [author, reader] = [newPerson('probe-author'), newPerson('probe-reader')]
  const people = [author, reader]
  const directory: Directory = {
    findById: async (id) => people.find((person) => person.id === id),
    findByName: async () => undefined,
    load: async (ids) => new Map(people.filter(({ id }) => ids.includes(id)).map((person) => [person.id, person])),
    search: async () => ({ items: [], next_cursor: null }),
    schoolDetails: () => Promise.reject(new Error('The probe reads no school details')),
    adminIds: async () => [],
    deletedAmong: async () => new Set(),
  }
  return { author, reader, directory }
}
