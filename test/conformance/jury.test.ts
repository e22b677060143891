import { expect, test } from 'vitest'
import { checkedBy, juryProgram } from '../harness/jury.ts'
import { needs } from '../harness/needs.ts'
import { ANY_SETUP, sandboxBench } from '../harness/sandbox.ts'

const bench = await sandboxBench()

const CHECKER = {
  'Check.java': `import java.nio.file.*;
public class Check {
  public static void main(String[] args) throws Exception {
    int found = new java.util.Scanner(System.in).nextInt();
    Files.writeString(Path.of(args[2], "judgemessage.txt"), "found " + found);
    System.exit(Codes.of(found == Integer.parseInt(Files.readString(Path.of(args[1])))));
  }
}`,
  'Codes.java': 'class Codes { static int of(boolean isRight) { return isRight ? 42 : 43; } }',
}

const SOLUTION = `import java.io.*;
public class Twice {
  public static void main(String[] args) throws Exception {
    try (PrintWriter out = new PrintWriter("out.txt")) {
      out.println(2 * new java.util.Scanner(new File("in.txt")).nextInt());
    }
  }
}`

test('Java can use files, as a submission and as a checker of several classes', async ({ skip }) => {
  needs(skip, 'javac')
  const task = checkedBy(
    bench.task([
      ['21', '42'],
      ['1', '3'],
    ]),
    { kind: 'program', args: [] },
    { checkerProgram: juryProgram(bench, 'icpc', 'java', CHECKER), namedFiles: { input: 'in.txt', output: 'out.txt' } },
  )
  const judge = await bench.judgeFor(ANY_SETUP, skip)
  expect(await judge.grade({ task, languageId: 'java', source: SOLUTION })).toMatchObject({
    fault: null,
    tests: [
      { verdict: 'AC', checkerMessage: 'found 42' },
      { verdict: 'WA', checkerMessage: 'found 2' },
    ],
  })
})
