export const confined = ['GET /languages']

export const cases = {}
