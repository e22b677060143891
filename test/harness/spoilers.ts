import { expectStatus } from './client.ts'

export const postAbout = async (author, problem, text, more) =>
  expectStatus(await author.post('/posts', { text, subject: `problem:${problem.id}`, ...more }), 201)

export const listAbout = async (reader, problem, query = '') =>
  expectStatus(await reader.get(`/posts?subject=problem:${problem.id}${query}`), 200)
