import { beforeEach } from 'vitest'
import { needs } from '../needs.ts'

// Without an S3 server the instances share a folder instead, which CI does not accept.
beforeEach(({ skip }) => needs(skip, 'postgres', 'redis-server', ...(process.env.TOKIBA_TEST_NO_SKIPS ? ['weed'] : [])))
