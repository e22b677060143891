import { execFile, execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { startMailServer } from '../../../test/harness/mail.ts'
import { findProgram, needs } from '../../../test/harness/needs.ts'
import { tempDir } from '../../../test/harness/temp-dir.ts'
import { readSettings } from '../config/settings.ts'
import { packagePath } from '../package.ts'
import { inspectSmtp, sendMail } from './smtp.ts'

const MAIL = { to: 'ann@school.example', senderName: 'North High', subject: '確認', text: 'Hello', language: 'ja' }

const settingsOf = ({ env }) => readSettings({ ...env, TOKIBA_SMTP_STARTTLS: 'on' }).mail

function makeCertificate(name) {
  const cwd = tempDir()
  const key = '-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem'
  const request = `req -x509 ${key} -out cert.pem -subj /CN=mail -addext subjectAltName=${name}`
  execFileSync(findProgram('openssl'), request.split(' '), { cwd, stdio: 'ignore' })
  const path = join(cwd, 'cert.pem')
  return { path, tls: { key: readFileSync(join(cwd, 'key.pem')), cert: readFileSync(path) } }
}

/** In a process of its own, since Node reads NODE_EXTRA_CA_CERTS only as it starts. */
function sendTrusting({ path }, smtp) {
  const script = `import { sendMail } from '${pathToFileURL(packagePath('dist/platform/mail/smtp.js'))}'
    await sendMail(...JSON.parse(process.argv[1]))`
  const args = ['--input-type=module', '-e', script, JSON.stringify([settingsOf(smtp), MAIL])]
  return promisify(execFile)(process.execPath, args, { env: { NODE_EXTRA_CA_CERTS: path } })
}

test.for([
  ['smtps', true],
  ['STARTTLS', false],
])(
  'over %s, the password and the mail go only to a trusted certificate for that host',
  async ([, secure], { skip }) => {
    needs(skip, 'openssl')
    const [own, others] = [makeCertificate('IP:127.0.0.1'), makeCertificate('DNS:mail.example.org')]
    const smtp = await startMailServer({ ...own.tls, secure })
    await expect(sendMail(settingsOf(smtp), MAIL)).rejects.toThrow(/not sent: self.signed certificate/)
    await expect(inspectSmtp(settingsOf(smtp))).rejects.toThrow(/self.signed certificate/)
    const misnamed = await startMailServer({ ...others.tls, secure })
    await expect(sendTrusting(others, misnamed)).rejects.toThrow(/not sent: Hostname\/IP does not match/)
    expect([...smtp.logins, ...misnamed.logins]).toEqual([])

    await sendTrusting(own, smtp)
    expect(smtp.logins).toEqual([{ isEncrypted: true }])
    expect(smtp.received).toMatchObject([{ to: MAIL.to, subject: MAIL.subject }])
  },
)

test('where STARTTLS is required, a server that lacks it gets no password', async () => {
  const smtp = await startMailServer()
  await expect(sendMail(settingsOf(smtp), MAIL)).rejects.toThrow(/not sent: .*STARTTLS/)
  expect(smtp.logins).toEqual([])
})
