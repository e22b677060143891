import { once } from 'node:events'
import { request } from 'node:http'
import fastify from 'fastify'
import { expect, onTestFinished, test } from 'vitest'
import { acceptForms } from '../../../platform/http/forms.ts'
import { withFormFiles } from './form-files.ts'

test('an upload ends, and so frees its folder, when the sender hung up before it was read', async () => {
  const server = fastify()
  onTestFinished(() => server.close())
  await acceptForms(server)
  let outcome
  server.post('/', async (form) => {
    await new Promise((resolve) => {
      form.raw.once('close', resolve)
      sender.destroy()
    })
    outcome = await withFormFiles(form, { files: 1, bytes: 100 }, async () => 'read').catch(({ code }) => code)
  })
  const url = await server.listen({ host: '127.0.0.1', port: 0 })
  const sender = request(url, { method: 'POST', headers: { 'content-type': 'multipart/form-data; boundary=b' } })
  await once(sender.end('--b--'), 'error')
  await expect.poll(() => outcome).toBe('bad_request')
})
