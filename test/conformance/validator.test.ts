import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { findMismatch } from '../../src/modules/judge/grading/token-checker.ts'
import { parseValidatorFlags } from '../../src/modules/judge/grading/validator-flags.ts'
import { fileSource } from '../../src/modules/judge/sandbox/index.ts'
import { conformancePath } from '../harness/needs.ts'

const ACCEPTED = 42
const REJECTED = 43

async function validate(folder) {
  const flagsPath = join(folder, 'args.txt')
  const flags = existsSync(flagsPath) ? readFileSync(flagsPath, 'utf8').split(/\s+/).filter(Boolean) : []
  const files = await Promise.all(['judge.ans', 'user.out'].map((name) => open(join(folder, name))))
  try {
    return (await findMismatch(parseValidatorFlags(flags), ...files.map(fileSource))) ? REJECTED : ACCEPTED
  } finally {
    await Promise.all(files.map((file) => file.close()))
  }
}

test("the default validator agrees with all 24 cases of Kattis's problemtools", async ({ skip }) => {
  const root = conformancePath(skip, 'validator')
  const names = readdirSync(root)
  expect(names).toHaveLength(24)
  for (const name of names) {
    const expected = Number(readFileSync(join(root, name, 'expected_exit_code.txt'), 'utf8'))
    expect.soft(await validate(join(root, name)), name).toBe(expected)
  }
})
