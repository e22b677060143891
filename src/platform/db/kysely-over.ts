import { type DatabaseConnection, type Dialect, type Driver, Kysely } from 'kysely'

const nothing = async (): Promise<void> => {}
const refuse = (): Promise<void> => Promise.reject(new Error('Use Database.transaction'))

/** Kysely as a query builder only: connections and transactions are the caller's. */
export function kyselyOver<Tables>(
  executeQuery: DatabaseConnection['executeQuery'],
  dialect: Omit<Dialect, 'createDriver'>,
): Kysely<Tables> {
  const connection: DatabaseConnection = {
    executeQuery,
    streamQuery: () => {
      throw new Error('Read in pages instead of streaming')
    },
  }
  const driver: Driver = {
    init: nothing,
    acquireConnection: async () => connection,
    releaseConnection: nothing,
    beginTransaction: refuse,
    commitTransaction: refuse,
    rollbackTransaction: refuse,
    destroy: nothing,
  }
  return new Kysely({ dialect: { ...dialect, createDriver: () => driver } })
}
