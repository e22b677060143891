const SCRIPT_READERS = `let position = 0
const next = () => tokens[position++]
const nextNumber = () => Number(next())

// const n = nextNumber()
// console.log(n)
`

/** For JavaScript and TypeScript, whose usual templates would wait for an interactor to end. */
export const INTERACTIVE_SCRIPT = `const lines = require('readline').createInterface({ input: process.stdin })[Symbol.asyncIterator]()
const nextLine = async () => (await lines.next()).value

async function main() {
  // const n = Number(await nextLine())
  // console.log(n)
}

main().then(() => process.exit())
`

/**
 * Each sets up input that is fast enough for large tests, and shows in a comment how to read a number and print it.
 * As it stands it prints nothing and ends well on any input.
 */
export const TEMPLATES = {
  c: `#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    // long long n;
    // scanf("%lld", &n);
    // printf("%lld\\n", n);

    return 0;
}
`,
  cpp: `#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);

    // long long n;
    // cin >> n;
    // cout << n << '\\n';

    return 0;
}
`,
  python: `import sys

sys.setrecursionlimit(10**6)


def main():
    # n = int(input())
    # a = list(map(int, sys.stdin.readline().split()))
    # print(n)
    pass


main()
`,
  java: `import java.io.*;
import java.util.*;

public class Main {
    static BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    static PrintWriter out = new PrintWriter(System.out);
    static StringTokenizer tokens = new StringTokenizer("");

    public static void main(String[] args) throws IOException {
        // long n = Long.parseLong(next());
        // out.println(n);

        out.flush();
    }

    static String next() throws IOException {
        while (!tokens.hasMoreTokens()) tokens = new StringTokenizer(in.readLine());
        return tokens.nextToken();
    }
}
`,
  javascript: `const tokens = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/)
${SCRIPT_READERS}`,
  typescript: `import { readFileSync } from 'fs'

const tokens: string[] = readFileSync(0, 'utf8').trim().split(/\\s+/)
${SCRIPT_READERS}`,
  go: `package main

import (
\t"bufio"
\t"fmt"
\t"os"
)

var in = bufio.NewReader(os.Stdin)
var out = bufio.NewWriter(os.Stdout)

func read(values ...interface{})  { fmt.Fscan(in, values...) }
func write(values ...interface{}) { fmt.Fprintln(out, values...) }

func main() {
\tdefer out.Flush()

\t// var n int64
\t// read(&n)
\t// write(n)
}
`,
  rust: `#![allow(unused)]
use std::io::{self, BufRead, BufWriter, Write};

fn main() {
    let stdin = io::stdin();
    let mut tokens = stdin.lock().lines().flat_map(|line| {
        line.unwrap().split_whitespace().map(String::from).collect::<Vec<_>>()
    });
    let mut out = BufWriter::new(io::stdout());

    // let n: i64 = tokens.next().unwrap().parse().unwrap();
    // writeln!(out, "{}", n).unwrap();
}
`,
  kotlin: `import java.io.PrintWriter
import java.util.StringTokenizer

val input = System.\`in\`.bufferedReader()
val output = PrintWriter(System.out)
var tokens = StringTokenizer("")

fun next(): String {
    while (!tokens.hasMoreTokens()) tokens = StringTokenizer(input.readLine())
    return tokens.nextToken()
}

fun main() {
    // val n = next().toLong()
    // output.println(n)

    output.flush()
}
`,
  pascal: `{$mode objfpc}{$H+}
// var n: int64;
begin
  // read(n);
  // writeln(n);
end.
`,
}
