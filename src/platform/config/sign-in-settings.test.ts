import { expect, test } from 'vitest'
import { readSettings } from './settings.ts'

const from = { TOKIBA_MAIL_FROM: 'tokiba@school.example' }
const client = { TOKIBA_OIDC_CLIENT_ID: 'tokiba' }

test.for([
  ['smtp://mail.example', { port: 587, encryption: 'starttls', login: undefined }],
  ['smtps://a%40b:c%2Fd@mail.example', { port: 465, encryption: 'tls', login: { user: 'a@b', pass: 'c/d' } }],
  ['smtp://[::1]:25', { host: '::1', port: 25, encryption: 'none' }],
  ['smtp://127.0.0.1.example', { encryption: 'starttls' }],
])('%s means %j', ([TOKIBA_SMTP_URL, expected]) => {
  expect(readSettings({ TOKIBA_SMTP_URL, ...from }).mail).toMatchObject(expected)
})

test.for([
  [{ TOKIBA_SMTP_URL: 'smtp://mail.example' }, 'TOKIBA_MAIL_FROM'],
  [{ TOKIBA_SMTP_URL: 'smtp://a:100%@mail.example', ...from }, 'percent-encoded'],
  [{ TOKIBA_SMTP_URL: 'smtp://mail.example?ignoreTLS=true', ...from }, 'TOKIBA_SMTP_URL'],
  [client, 'TOKIBA_OIDC_ISSUER'],
  [{ TOKIBA_OIDC_ISSUER: 'http://id.example', ...client }, 'https'],
  [{ TOKIBA_OIDC_ISSUER: 'https://id.example/.well-known/openid-configuration', ...client }, '.well-known'],
])('%j is refused', ([environment, words]) => {
  expect(() => readSettings(environment)).toThrow(words)
})
