import { expectStatus } from './client.ts'

/** A client with a new service key, as an app's server has it. */
export async function addService(server) {
  const key = await server.app.modules.feed.serviceKeys.create(undefined, 'An app')
  const service = server.as({ 'x-api-key': key.service_key })
  const actingAs = (externalId) => server.as({ ...service.headers, 'x-tokiba-act-as': externalId })
  return {
    ...service,
    key,
    actingAs,
    /** A client that acts for a new user of the app, whose external id is `ext-NAME`. */
    async addUser(username) {
      const { id } = expectStatus(await service.put(`/service/users/ext-${username}`, { username }), 201)
      return { ...actingAs(`ext-${username}`), id, username }
    },
    /** A client with tokens issued for that user. */
    async logIn(username) {
      const session = expectStatus(await service.post(`/service/users/ext-${username}/tokens`), 201)
      return { ...server.as({ authorization: `Bearer ${session.access_token}` }), id: session.user.id, session }
    },
  }
}
