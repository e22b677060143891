import type { Person } from '../../contracts/accounts.ts'
import { type Directory, toPerson } from '../accounts/index.ts'

/** Loads them in one query, and gives the function that names each. Null stands for nobody. */
export async function loadPeople(
  directory: Directory,
  ids: (string | null)[],
): Promise<(id: string | null) => Person | null> {
  const users = await directory.load(ids.filter((id) => id !== null))
  return (id) => {
    const user = users.get(id ?? '')
    return user ? toPerson(user) : null
  }
}
