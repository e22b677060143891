import { test } from '../harness/server.ts'
import { testCases } from './cases.ts'

testCases(test, 1)
