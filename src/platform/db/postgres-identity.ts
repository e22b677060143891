import pg from 'pg'

/** What a server says of itself. */
export interface Identity {
  /** The same on a primary and all its standbys. Empty where the server will not tell. */
  cluster: string
  /** Each promotion begins a later one. 0 on a standby, and where the server will not tell. */
  timeline: number
  isWritable: boolean
}

const WRITABLE = `current_setting('transaction_read_only') = 'off' as "isWritable"`
/** The name of a WAL file begins with its timeline. The control file learns of it only at the next checkpoint. */
const TIMELINE = `case when pg_is_in_recovery() then 0
  else ('x' || left(pg_walfile_name(pg_current_wal_lsn()), 8))::bit(32)::integer end as timeline`
const CLUSTER = '(select system_identifier::text from pg_control_system()) as cluster'
/** Managed services may withhold these functions: no privilege, no such function, not supported, not in this state. */
const WITHHELD = ['42501', '42883', '0A000', '55000']

export async function readIdentity(client: pg.Client): Promise<Identity> {
  try {
    return (await client.query(`select ${CLUSTER}, ${TIMELINE}, ${WRITABLE}`)).rows[0]
  } catch (error) {
    if (!(error instanceof pg.DatabaseError) || !WITHHELD.includes(error.code ?? '')) throw error
    return { cluster: '', timeline: 0, isWritable: await readIsWritable(client) }
  }
}

/** Takes no lock and reads no file, so a server that is merely busy answers it. Only a promotion changes the rest. */
export async function readIsWritable(client: pg.Client): Promise<boolean> {
  return (await client.query(`select ${WRITABLE}`)).rows[0].isWritable
}

export function isSameHistory(one: Identity, other: Identity): boolean {
  return one.cluster === other.cluster && one.timeline === other.timeline
}

/** The first that is writable, unless one of its cluster is on a later timeline. */
export function latestWritable<Server extends Identity>(servers: Server[]): Server | undefined {
  const writable = servers.filter(({ isWritable }) => isWritable)
  return writable.filter(({ cluster }) => cluster === writable[0]?.cluster).sort((a, b) => b.timeline - a.timeline)[0]
}
