import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { tempDir } from '../../../test/harness/temp-dir.ts'
import { HOUR_MS } from '../clock.ts'
import { withDraft } from './disk.ts'
import { checkBucket, openBucket } from './s3-bucket.ts'
import { bucketUrl } from './s3-request.ts'

const PATIENT = { silenceMs: HOUR_MS, retryDelaysMs: [1, 1] }
const HASTY = { silenceMs: 20, retryDelaysMs: [1] }

/** Faults that a real store does not make on demand. Each request gets the next answer, and the last one repeats. */
async function faultyStore(...answers) {
  const seen = []
  const server = createServer(async (request, response) => {
    const answer = answers[seen.length] ?? answers.at(-1)
    const entry = { range: request.headers.range, closed: once(response, 'close') }
    seen.push(entry)
    entry.body = await text(request).catch(() => undefined)
    answer(response)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const endpoint = `http://127.0.0.1:${server.address().port}`
  const settings = { endpoint, bucket: 'files', region: 'here', prefix: '', accessKeyId: 'ann', secretAccessKey: 's' }
  return { settings, seen, bucket: openBucket(settings, PATIENT) }
}

const reply = (status, body, headers) => (response) => response.writeHead(status, headers).end(body)
const refuse = (status, code) =>
  reply(status, `<Error><Code>${code}</Code><AWSAccessKeyId>ann</AWSAccessKeyId></Error>`)
const hangUp = (response) => response.destroy()
const stall = (response) => response.writeHead(200, { 'content-length': 6 }).write('abc')
const upload = (bucket) => withDraft(tempDir(), Buffer.from('abc'), (draft) => bucket.put('name', draft))

test('an upload is sent again, whole, after a passing fault', async () => {
  const { bucket, seen } = await faultyStore(refuse(503, 'SlowDown'), hangUp, reply(200))
  await upload(bucket)
  expect(seen.map(({ body }) => body)).toEqual(['abc', 'abc', 'abc'])
})

test.for([
  [500, 'InternalError', 3],
  [403, 'AccessDenied', 1],
  [404, 'NoSuchBucket', 1],
])('a lasting %i %s is an error after %i tries', async ([status, code, tries]) => {
  const { bucket, seen } = await faultyStore(refuse(status, code))
  await expect(bucket.get('name')).rejects.toThrow(
    new Error(`The object store did not send name: it answered ${status} ${code}`),
  )
  expect(seen).toHaveLength(tries)
})

function cutAfter(part, status = 200) {
  return (response) => {
    response.writeHead(status, { 'content-length': 6 }).flushHeaders()
    response.socket.end(part)
  }
}

test('a download that is cut off goes on from where it stopped', async () => {
  const rest = (response) => reply(206, 'abcdef'.slice(/\d+/.exec(seen.at(-1).range)[0]))(response)
  const { bucket, seen } = await faultyStore(cutAfter('abc'), rest)
  expect(await text(await bucket.get('name'))).toBe('abcdef')
  expect(seen).toHaveLength(2)
})

test('a download that cannot go on fails, and never ends short or repeats itself', async () => {
  for (const next of [cutAfter('', 206), cutAfter('abc')]) {
    const { bucket } = await faultyStore(cutAfter('abc'), next)
    await expect(text(await bucket.get('name'))).rejects.toThrow('did not send name')
  }
})

test.for([0, 1])('a reader that leaves after %i chunks frees its connection', async (chunks) => {
  const { bucket, seen } = await faultyStore(stall)
  const stream = await bucket.get('name')
  if (chunks > 0) await once(stream, 'data')
  stream.destroy()
  await seen[0].closed
  expect(seen).toHaveLength(1)
})

test('every call gives up on a silent store', async () => {
  const { settings } = await faultyStore(() => {})
  const bucket = openBucket(settings, HASTY)
  const calls = [
    () => upload(bucket),
    () => bucket.get('a'),
    () => bucket.delete('a'),
    () => checkBucket(settings, HASTY),
  ]
  for (const call of calls) await expect(call()).rejects.toThrow('silent for 20 ms')
})

test('a download gives up on a store that falls silent in the middle', async () => {
  const { settings } = await faultyStore(stall, () => {})
  await expect(openBucket(settings, HASTY).get('name').then(text)).rejects.toThrow('silent for 20 ms')
})

test.for([
  ['a web page', reply(200, '<html>'), 'does not answer as S3 does. Check TOKIBA_S3_ENDPOINT'],
  ['a redirect', reply(301, '', { location: '/moved' }), '301. Check TOKIBA_S3_ENDPOINT and TOKIBA_S3_REGION'],
])('an endpoint that answers with %s is refused', async ([, answer, message]) => {
  const { settings, seen } = await faultyStore(answer)
  await expect(checkBucket(settings, PATIENT)).rejects.toThrow(message)
  expect(seen).toHaveLength(1)
})

test("with no endpoint, the address is Amazon's for the region", () => {
  expect(['files', 'my.files'].map((bucket) => bucketUrl({ bucket, region: 'eu-west-1' }))).toEqual([
    'https://files.s3.eu-west-1.amazonaws.com',
    'https://s3.eu-west-1.amazonaws.com/my.files',
  ])
})
