import { Person } from '../../contracts/accounts.ts'
import { Refusal } from '../../contracts/errors.ts'
import { ProfileParams } from '../../contracts/profile.ts'
import type { Api } from '../../platform/http/api.ts'
import { type Directory, requireUser, toPerson } from '../accounts/index.ts'

/** The part of a profile that needs no module. A suspended or temporary account is refused as a missing one. */
export function profileRoute(api: Api, directory: Directory): void {
  api.get(
    '/people/:username',
    {
      config: { access: 'user' },
      schema: { summary: "Read a person's names", params: ProfileParams, response: { 200: Person } },
    },
    async (request) => {
      const { username } = request.params
      const user = username === 'me' ? requireUser(request) : await directory.findByName(username)
      if (!user || user.isSuspended) throw new Refusal('user_not_found')
      return toPerson(user)
    },
  )
}
