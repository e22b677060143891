import { answerCalls } from '../threads/answer-calls.ts'
import { connectSqlite } from './sqlite-connection.ts'

const calls = {
  checkpoint(path: string): void {
    const connection = connectSqlite(path)
    try {
      connection.exec('PRAGMA synchronous = FULL; PRAGMA wal_checkpoint(PASSIVE)')
    } finally {
      connection.close()
    }
  },
}

export type CheckpointCalls = typeof calls

await answerCalls(calls)
