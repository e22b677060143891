import { expect, test } from 'vitest'
import { assessAddress } from './doctor-address.ts'
import { assessDisk } from './doctor-disk.ts'

const SITE = 'https://tokiba.example.org'

test.for([
  [{}, 'ok', 'ok'],
  [{ host: '::1', publicUrl: 'http://localhost:8080' }, 'ok', 'ok'],
  [{ host: '0.0.0.0' }, 'warning', 'ok'],
  [{ trustedProxies: ['127.0.0.1'] }, 'warning', 'ok'],
  [{ host: '::', publicUrl: 'http://[::1]:8080' }, 'warning', 'ok'],
  [{ publicUrl: 'http://0.0.0.0:8080' }, 'failed', 'ok'],
  [{ publicUrl: 'http://teacher-pc.local:8080' }, 'warning', 'ok'],
  [{ publicUrl: SITE }, 'ok', 'warning'],
  [{ publicUrl: SITE, trustedProxies: ['10.0.0.0/8', 'fc00::/7', 'fe80::/10', '2001:db8::/32'] }, 'ok', 'ok'],
  [{ publicUrl: SITE, trustedProxies: ['127.0.0.1', '128.0.0.0/1'] }, 'ok', 'failed'],
  [{ publicUrl: SITE, trustedProxies: ['2000::/3'] }, 'ok', 'failed'],
])('with %j the public URL is %s and proxy trust is %s', ([settings, ...expected]) => {
  const checks = assessAddress({ host: '127.0.0.1', publicUrl: undefined, trustedProxies: [], ...settings })
  expect(checks.map(({ status }) => status)).toEqual(expected)
})

test.for([
  [{ blocks: 10_240, bavail: 2048 }, 'ok', '2.0 GiB free of 10.0 GiB'],
  [{ blocks: 10_240, bavail: 1023 }, 'warning', '1023 MiB free'],
  [{ blocks: 102_400, bavail: 4096 }, 'warning', '4.0 GiB free'],
  [{ blocks: 10_240_000, bavail: 30_720 }, 'ok', '30.0 GiB free'],
  [{ blocks: 10_240, bavail: 99 }, 'failed', '99 MiB free'],
  [{ blocks: 10_240, bavail: 9000, files: 50_000, ffree: 3 }, 'failed', 'only 3 more files'],
  [{ blocks: 0, bavail: 0 }, 'ok', 'no size'],
])('a disk with %j in MiB is %s', ([disk, status, words]) => {
  const found = assessDisk({ bsize: 1024 ** 2, files: 0, ffree: 0, ...disk })
  expect(found).toEqual({ status, detail: expect.stringContaining(words) })
})
