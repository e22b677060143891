import { expect } from 'vitest'
import { addVerifiedDomain, HOST, share } from '../../../../test/harness/domains.ts'
import { addLinks, shorten } from '../../../../test/harness/links.ts'
import { scanQr } from '../../../../test/harness/qr.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'

async function scan(server, person, { short_key }, query = {}) {
  const url = `${server.url}/api/v1/links/${encodeURIComponent(short_key)}/qr?${new URLSearchParams(query)}`
  const response = await fetch(url, { headers: person.headers })
  expect(response.status).toBe(200)
  return { type: response.headers.get('content-type'), ...(await scanQr(Buffer.from(await response.arrayBuffer()))) }
}

test('a QR code decodes to the short link, in both formats and at every level', async () => {
  const server = await startTestServer({ TOKIBA_PUBLIC_URL: 'https://go.example.org' })
  const ann = await server.signUp('ann')
  const link = await shorten(ann, { custom_alias: '勉強会場' })
  const text = 'https://go.example.org/%E5%8B%89%E5%BC%B7%E4%BC%9A%E5%A0%B4'
  expect(await scan(server, ann, link)).toEqual({ type: 'image/svg+xml', text, size: [512, 512] })
  for (const [format, type] of Object.entries({ svg: 'image/svg+xml', png: 'image/png' })) {
    for (const error_correction of 'LMQH') {
      const code = await scan(server, ann, link, { format, error_correction, size: 301 })
      expect(code).toEqual({ type, text, size: [301, 301] })
    }
  }
})

test('a PNG grows beyond a size at which a long link could not be read', async ({ server }) => {
  const ann = await server.signUp('ann')
  const link = await shorten(ann, { custom_alias: '𠮷'.repeat(30) })
  const { text, size } = await scan(server, ann, link, { format: 'png', size: 128, error_correction: 'H' })
  expect(new URL(text).pathname).toBe(new URL(link.short_url).pathname)
  expect(size[0]).toBeGreaterThan(128)
})

test('a colleague gets the code of a link on a shared domain', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  await share(ann, await addVerifiedDomain(ann, await server.signUp('eve', 'admin')), ben)
  const link = await shorten(ann, { domain: HOST, custom_alias: 'sale' })
  expect((await scan(server, ben, link, { domain: HOST })).text).toBe(`https://${HOST}/sale`)
})

test('a bad choice is refused by name, and a deleted link has no code', async ({ server }) => {
  const ann = await server.signUp('ann')
  await shorten(ann, { custom_alias: 'sale' })
  for (const [field, value] of Object.entries({ format: 'gif', size: 2049, error_correction: 'X' })) {
    expect(await ann.get(`/links/sale/qr?${field}=${value}`)).toMatchObject({
      status: 422,
      body: { errors: [{ field }] },
    })
  }
  const [{ short_key }] = await addLinks(server, ann, [{ short_key: '道'.repeat(150) }])
  const tooLong = await ann.get(`/links/${short_key}/qr?error_correction=H`)
  expect(tooLong).toMatchObject({ status: 422, body: { errors: [{ field: 'error_correction' }] } })
  await ann.delete('/links/sale')
  expect((await ann.get('/links/sale/qr')).status).toBe(404)
})
