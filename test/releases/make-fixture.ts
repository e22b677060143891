import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { backUp } from '../../src/app/backup/back-up.ts'
import { VERSION } from '../../src/platform/package.ts'
import { NEVER } from '../harness/backups.ts'
import { startMailServer } from '../harness/mail.ts'
import { startTestServer } from '../harness/server.ts'
import { tempDir } from '../harness/temp-dir.ts'
import { addContent, logInAll } from './content.ts'
import { ask, FIXTURES, refuseIfReleased } from './fixtures.ts'

/** One line for each path, so that a diff names the routes that changed. */
function byLine({ paths, ...rest }) {
  const lines = Object.entries(paths).map(([path, item]) => `${JSON.stringify(path)}:${JSON.stringify(item)}`)
  return `${JSON.stringify(rest).slice(0, -1)},"paths":{\n${lines.join(',\n')}\n}}\n`
}

test(`make the fixture of ${VERSION}`, async () => {
  mkdirSync(FIXTURES, { recursive: true })
  refuseIfReleased(VERSION)
  const draft = tempDir()
  const mail = await startMailServer()
  const server = await startTestServer(mail.env)
  const { questions, ...callers } = await addContent(server, mail)
  const people = await logInAll(server, callers)
  writeFileSync(join(draft, 'openapi.json'), byLine((await server.guest.get('/openapi.json')).body))

  // Before the questions, since a visit adds a click.
  await server.stop()
  const nowMs = server.clock.now()
  const { dataDir } = server
  execFileSync('tar', ['-czf', join(draft, 'data.tar.gz'), '--exclude=./cache', '--exclude=*-shm', '-C', dataDir, '.'])
  expect((await backUp({ dataDir, path: join(draft, 'backup.tar.gz'), nowMs }, NEVER)).warnings).toEqual([])
  // Without mail, as the tests open it.
  await server.restart({ TOKIBA_SMTP_URL: undefined, TOKIBA_MAIL_FROM: undefined })
  const answers = {}
  for (const question of questions) answers[question] = await ask(server, people, question)
  const content = { made_at: new Date(nowMs).toISOString(), callers, answers }
  writeFileSync(join(draft, 'content.json'), `${JSON.stringify(content, null, 1)}\n`)

  rmSync(join(FIXTURES, VERSION), { recursive: true, force: true })
  cpSync(draft, join(FIXTURES, VERSION), { recursive: true })
})
