export const ANYONE = (status) => ({ guest: status, stranger: status, owner: status })
export const LOGGED_IN = (status) => ({ guest: 401, stranger: status, owner: status })
export const OWNER_ONLY = (status) => ({ guest: 401, stranger: 404, owner: status })
export const BY_ROLE = (status) => ({ guest: 401, stranger: 403, owner: status })
