import { expect, test } from 'vitest'
import { pair, read, yaml } from '../../../../../test/harness/icpc.ts'

test.each([
  [yaml('type: scoring\ngrading: {objective: min}'), 'objective: min'],
  [{ 'output_validator/build': '', 'output_validator/a.c': '' }, 'build: output validators with build or run scripts'],
  [{ 'output_validators/a.c': '', 'output_validators/b/b.c': '' }, 'several output validators'],
  [{ 'output_validator/Check.hs': '' }, 'languages other than'],
  [{ 'output_validator/a.c': '', 'output_validator/b.py': '' }, 'mix languages'],
  [{ 'output_validator/a.py': '#!/usr/bin/python2' }, 'Python 2'],
  [yaml('type: multi-pass'), 'multi-pass problems'],
  [yaml('type: submit-answer'), 'submit-answer problems'],
  [yaml('problem_format_version: 2031-01\nlimits: other'), 'version 2031-01'],
  [yaml('languages: [python3]'), 'limits on languages'],
  [yaml('allow_file_writing: true'), 'write files'],
  [{ 'include/cpp/grader.cpp': '' }, 'include: files included'],
  [{ 'static_validator/check.py': '' }, 'static validators'],
  [{ 'domjudge-problem.ini': 'special_compare = float' }, 'special_compare'],
  [{ 'data/secret/1.files/extra.txt': '' }, 'extra input files'],
  [{ 'data/secret/1.yaml': 'args: [fast]' }, 'command-line arguments'],
  [{ 'data/testdata.yaml': 'grader_flags: accept_if_any_accepted' }, 'accept_if_any_accepted'],
])('%j is refused, since it would be judged wrongly', async (changes, feature) => {
  await expect(read(changes)).rejects.toMatchObject({
    code: 'package_unsupported',
    message: expect.stringContaining(feature),
  })
})

test.each([
  [{ 'data/secret/2.ans': null }, /^data\/secret\/2.ans: the answer file for 2.in is missing/],
  [{ 'data/secret/2.in': null }, /^data\/secret\/2.in: the input file for 2.ans is missing/],
  [pair('secrets/3'), /^data\/secrets\/3.in: a test must be in/],
  [{ 'data/secret/2.in': 'version https://git-lfs.github.com/spec/v1\n' }, /2.in: .*Git LFS/],
  [{ 'data/secret/2.in': '../sample/1.in' }, /2.in: this was a link/],
  [yaml('name: a\nname: b'), /^problem.yaml: this is not valid YAML .*line 2/],
  [yaml('name：全角'), /^problem.yaml: expected lines/],
  [yaml('limits: {time_limit: 2000}'), /^problem.yaml: limits.time_limit: expected a number of seconds/],
  [yaml('limits: {memory: 256MB}'), /^problem.yaml: limits.memory: expected a number of MiB/],
  [yaml('validation: custom'), /^problem.yaml: it needs an output validator/],
  [yaml('type: interactive'), /^problem.yaml: it needs an output validator/],
  [{ ...yaml(''), 'output_validators/a.c': '' }, /^problem.yaml: say "validation: custom"/],
  [{ 'data/sample/1.interaction': '' }, /1.interaction: .*does not say that the problem is interactive/],
  [{ 'data/secret/test_group.yaml': 'max_score: 5' }, /test_group.yaml: .*does not say "type: scoring"/],
  [yaml('type: pass'), /^problem.yaml: "pass" is not a type/],
  [yaml('validator_flags: float_tolerance'), /^problem.yaml: .*float_tolerance/],
  [{ 'data/secret/testdata.yaml': 'output_validator_flags: loose' }, /^data\/secret\/testdata.yaml: .*loose/],
  [{ '.timelimit': '' }, /^.timelimit: expected a number of seconds/],
  [{ 'statement/problem.sv.tex': '\\def\\a{\\a}\\a' }, /^statement\/problem.sv.tex: .*nested/],
])('%j is refused with the file and the cause', async (changes, message) => {
  await expect(read(changes)).rejects.toMatchObject({
    code: 'package_invalid',
    message: expect.stringMatching(message),
  })
})

test.each([
  ['nested maps', `a: ${'{'.repeat(30_000)}`, 'nested more than'],
  ['nested lists', '- '.repeat(15_000), 'nested more than'],
  ['thousands of keys', Array.from({ length: 3000 }, (_, n) => `k${n}:`).join('\n'), 'tokens'],
  ['a map merged into itself', 'a: &a {<<: *a}', 'merge keys'],
  ['a list that holds itself', 'name: &a [*a]', 'name: expected'],
])('YAML with %s is refused before it can exhaust the stack or the processor', async (_, text, cause) => {
  await expect(read(yaml(text))).rejects.toMatchObject({
    code: 'package_invalid',
    message: expect.stringContaining(cause),
  })
})
