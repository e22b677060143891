import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tempDir } from '../../../test/harness/temp-dir.ts'
import { readSettings } from './settings.ts'

const WHOLE = {
  TOKIBA_S3_BUCKET: 'files',
  TOKIBA_S3_ENDPOINT: 'HTTPS://S3.Example.org/',
  TOKIBA_S3_ACCESS_KEY_ID: 'ann',
  TOKIBA_S3_SECRET_ACCESS_KEY: 'hunter2',
}

test('S3 is off by default, and its secret key can come from a file', () => {
  expect(readSettings({}).s3).toBeUndefined()
  const path = join(tempDir(), 'key')
  writeFileSync(path, 'from-file\n')
  const fromFile = { TOKIBA_S3_SECRET_ACCESS_KEY: '', TOKIBA_S3_SECRET_ACCESS_KEY_FILE: path }
  expect(readSettings({ ...WHOLE, ...fromFile, TOKIBA_S3_PREFIX: 'sites/club' }).s3).toEqual({
    bucket: 'files',
    endpoint: 'https://s3.example.org',
    region: 'us-east-1',
    prefix: 'sites/club/',
    accessKeyId: 'ann',
    secretAccessKey: 'from-file',
  })
})

test.for(Object.keys(WHOLE))('a set without %s is refused, whatever AWS variables there are', (name) => {
  const ambient = { AWS_ACCESS_KEY_ID: 'a', AWS_SECRET_ACCESS_KEY: 'b', AWS_REGION: 'eu-west-1' }
  expect(() => readSettings({ ...ambient, ...WHOLE, [name]: '' })).toThrow(`also needs ${name}`)
})

test.for([
  ['TOKIBA_S3_BUCKET', 's3://files'],
  ['TOKIBA_S3_ENDPOINT', 'store:9000'],
  ['TOKIBA_S3_ENDPOINT', 'https://ann:hunter2@store'],
  ['TOKIBA_S3_ENDPOINT', 'https://store/files'],
  ['TOKIBA_S3_REGION', 'elsewhere.example/'],
  ['TOKIBA_S3_PREFIX', 'a/../b'],
  ['TOKIBA_S3_ACCESS_KEY_ID', 'two\nlines'],
])('%s=%j is refused by name, without repeating the value', ([name, value]) => {
  const read = () => readSettings({ ...WHOLE, [name]: value })
  expect(read).toThrow(new RegExp(`^${name} must`))
  expect(read).not.toThrow(value)
})
