import { once } from 'node:events'
import PostalMime from 'postal-mime'
import { SMTPServer } from 'smtp-server'
import { onTestFinished } from 'vitest'

const LOGIN = { username: 'tokiba', password: 'p@ss: word' }

/**
 * A real SMTP server on loopback that wants a login, until the current test ends. With `tls`, a `{key, cert}`, it offers
 * STARTTLS, or with `secure` in it speaks TLS from the start.
 */
export async function startMailServer(tls = undefined) {
  const received = []
  const smtp = new SMTPServer({
    ...(tls ?? { disabledCommands: ['STARTTLS'] }),
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth({ username, password }, { secure }, done) {
      mail.logins.push({ isEncrypted: secure })
      if (username === LOGIN.username && password === LOGIN.password) done(null, { user: username })
      else done(new Error('Wrong login'))
    },
    onRcptTo: ({ address }, _, done) =>
      done(mail.isBusy ? Object.assign(new Error(`<${address}> is busy`), { responseCode: 451 }) : undefined),
    async onData(stream, { envelope }, done) {
      const { from, subject, text } = await PostalMime.parse(Buffer.concat(await stream.toArray()))
      const [url, token] = /http\S+#(\S+)/.exec(text) ?? []
      received.push({ to: envelope.rcptTo.map(({ address }) => address).join(), from, subject, text, url, token })
      done()
    },
  })
  smtp.on('error', () => {})
  await once(smtp.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => new Promise((resolve) => smtp.close(resolve)))
  const login = `${LOGIN.username}:${encodeURIComponent(LOGIN.password)}`
  const mail = {
    /** While set, every recipient is refused for now. */
    isBusy: false,
    /** Each time that a password arrived. */
    logins: [],
    received,
    env: {
      TOKIBA_SMTP_URL: `${tls?.secure ? 'smtps' : 'smtp'}://${login}@127.0.0.1:${smtp.server.address().port}`,
      TOKIBA_MAIL_FROM: 'tokiba@school.example',
    },
    /** What has arrived since the last call, once the server's jobs have run. */
    async take(server) {
      await server.drain()
      return received.splice(0)
    },
  }
  return mail
}
