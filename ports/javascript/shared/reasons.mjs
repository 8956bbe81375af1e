/** The codes whose condition is true, in the order written. */
export const thoseThatHold = (conditions) => Object.keys(conditions).filter((code) => conditions[code]);
