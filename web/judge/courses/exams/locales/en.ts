export const en = {
  exams: {},
}
