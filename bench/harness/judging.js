import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'

const NUMBERS_EACH = 100
const POLL_MS = 100
export const VERDICT_LIMIT_MS = 300_000

/** Small tests of the problem "print the sum of these numbers". No two have the same answer. */
export function sumTests(count) {
  return Array.from({ length: count }, (_, index) => {
    const numbers = Array.from({ length: NUMBERS_EACH }, (_, place) => ((place * 7919) % 1000) + index)
    const sum = numbers.reduce((total, number) => total + number)
    return { name: `secret/${index + 1}`, input: `${numbers.length}\n${numbers.join(' ')}\n`, answer: `${sum}\n` }
  })
}

/** Each adds `error` to the sum. `mark` is in the code, so that a cache which ignores comments is no help either. */
const SOLUTIONS = {
  cpp: (mark, error) => `#include <bits/stdc++.h>
using namespace std;
int main() {
  int n;
  if (!(cin >> n)) return puts("${mark}");
  vector<long long> a(n);
  for (auto &x : a) cin >> x;
  sort(a.begin(), a.end());
  cout << accumulate(a.begin(), a.end(), ${error}LL) << "\\n";
}
`,
  c: (mark, error) => `#include <stdio.h>
int main(void) {
  long long n, x, sum = ${error};
  if (scanf("%lld", &n) != 1) return puts("${mark}");
  while (n-- > 0 && scanf("%lld", &x) == 1) sum += x;
  printf("%lld\\n", sum);
}
`,
  python: (mark, error) => `mark = "${mark}"\ninput()\nprint(sum(map(int, input().split()), ${error}))\n`,
}

/** The `{language, source}` of a solution in cpp, c or python, which is never the same twice. */
export function sumSolution(language, { isRight = true } = {}) {
  return { language, source: SOLUTIONS[language](randomUUID(), isRight ? 0 : 1) }
}

/** Makes a public problem of these tests, and resolves to its id. `api(method, path, body)` must be a setter's. */
export async function createProblem(api, tests, title = 'Sum') {
  const { id, revision } = await api('POST', '/problems', { title })
  await api('PATCH', `/problems/${id}/tests`, { revision, put: tests })
  await api('PATCH', `/problems/${id}`, { visibility: 'public' })
  return id
}

/** Resolves once the server has tested its sandbox and this language. */
export async function requireLanguage(api, language) {
  const { items } = await api('GET', '/languages')
  if (!items.some(({ id }) => id === language))
    throw new Error(`The server cannot judge ${language}: run tokiba doctor`)
}

/** Polls a submission until it is judged, and resolves to it. Any other verdict than `expected` is thrown. */
export async function untilJudged(api, id, expected = 'AC') {
  const limitAt = performance.now() + VERDICT_LIMIT_MS
  let submission = await api('GET', `/submissions/${id}`)
  while (submission.status !== 'done') {
    if (performance.now() > limitAt) throw new Error(`The submission ${id} is still ${submission.status}`)
    await sleep(POLL_MS)
    submission = await api('GET', `/submissions/${id}`)
  }
  const { verdict, fault, compile_output } = submission
  if (verdict !== expected) throw new Error(`A submission got ${verdict}, not ${expected}. ${fault ?? compile_output}`)
  return submission
}

/** Submits `{problem_id, language, source}`, and waits as `untilJudged` does. */
export async function submitAndWait(api, submission, expected) {
  return untilJudged(api, (await api('POST', '/submissions', submission)).id, expected)
}
