import { PASSWORD } from '../../../harness/client.ts'
import { isAcknowledged } from '../history.ts'
import { headersOf } from '../population.ts'

/** Everyone logs in by turns and goes on with the new token, so no token expires, and a lost login would show as a 401. */
export function accountLoad({ call }, { people, stranger, star }) {
  const everyone = [...people, stranger, star]
  let turn = 0

  async function logIn({ region }) {
    const person = everyone[turn++ % everyone.length]
    const body = { username: person.name, password: PASSWORD }
    const login = await call('log-in', region, undefined, 'POST', '/auth/login', body)
    if (isAcknowledged(login)) person.headers = headersOf(login.answer)
  }

  return { streams: { logins: { perSecond: 0.5, mostAtOnce: 2, step: logIn } } }
}
