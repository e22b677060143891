import { beforeEach, inject } from 'vitest'
import { needs } from '../needs.ts'

const redis = inject('services').redisProgram
const database = inject('services').isCitus ? [] : ['postgres']
// Without an S3 server the instances share a folder instead, which CI does not accept.
beforeEach(({ skip }) => needs(skip, ...database, redis, ...(process.env.TOKIBA_TEST_NO_SKIPS ? ['weed'] : [])))
